// Sends documents one at a time, so that each gets its own answer.

import { element } from "./element.js";

/** A line of a `.sent` list. */
export function sentLine({ name, text, isRefused }) {
  return element("li", isRefused ? "field-error" : "muted", element("bdi", "", name), `: ${text}`);
}

/** `send` gives what to say of a file that was taken, or throws. Gives an outcome for each file. */
export async function sendEach(files, list, limit, send) {
  const outcomes = [];
  const lines = files.map(({ name }) => list.appendChild(sentLine({ name, text: "Sending…" })));
  for (const [at, file] of files.entries()) {
    const outcome = { name: file.name };
    try {
      if (file.size > limit) throw new Error(`The file is over the limit of ${limit / 2 ** 20} MB.`);
      outcome.text = await send(file);
    } catch (error) {
      Object.assign(outcome, { text: `Not added. ${error.message}`, isRefused: true });
    }
    lines[at].replaceWith(...(outcome.text ? [sentLine(outcome)] : []));
    outcomes.push(outcome);
  }
  return outcomes;
}
