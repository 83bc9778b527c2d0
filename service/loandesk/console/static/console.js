// What pages' scripts share.

import { element } from "./element.js";
import { fetchSignedIn } from "./session.js";

export { element };

/** A GET, or with a body a POST, as the signed-in person. A refusal is thrown with its explanation. */
export async function request(url, body) {
  const response = await fetchSignedIn(url, { method: body ? "POST" : "GET", body }).catch(() => {
    throw new Error("Loandesk can't be reached. Check the connection and try again.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The request failed with status ${response.status}.`);
}

/** Follows a job's events until it ends. `onText` gets all the provisional text of an attempt so far. */
export function watchJob(url, { onStep, onText, onStatus, onEnd, onTrouble }) {
  const source = new EventSource(url);
  const drafts = new Map();
  const on = (name, handle) => source.addEventListener(name, (event) => handle(JSON.parse(event.data)));

  on("step", (step) => onStep?.(step));
  on("token", ({ agent, attempt, offset, text }) => {
    const key = `${agent}/${attempt}`;
    const before = (drafts.get(key) ?? []).slice(0, offset); // offsets count code points
    const missed = offset - before.length; // after a reload or a reconnect; the step will bring it all
    if (missed) before.push(" … ", ...Array(missed - 1).fill(""));
    drafts.set(key, [...before, ...text]);
    onText?.(agent, drafts.get(key).join(""));
  });
  on("status", ({ status }) => {
    onStatus?.(status);
    if (status === "queued" || status === "running") return;
    source.close();
    onEnd?.(status);
  });
  source.addEventListener("error", () => onTrouble?.({ retrying: source.readyState !== EventSource.CLOSED }));
  return source;
}

/** Adds a turn to a transcript, like the `message` macro. Gives its paragraph. */
export function addMessage(transcript, author, text, own = false) {
  const paragraph = element("p", "prose", text);
  transcript.append(element("li", own ? "message own" : "message", element("span", "author", author), paragraph));
  paragraph.scrollIntoView({ block: "nearest" });
  return paragraph;
}
