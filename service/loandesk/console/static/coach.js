// The coach's chat (templates/coach/chat.html). It only ever receives answers that passed compliance.

import { addMessage, element } from "./console.js";

const AUTHOR = "Coach (AI)";

/**
 * `token` is an applicant's. Without one, the signed-in person asks.
 * `linkTo(question)` may give the address of a page about an answer.
 */
export function mountCoach(root, { token, linkTo } = {}) {
  const address = token ? "/coach/questions" : "/console/coach/questions";
  const credentials = token
    ? { Authorization: `Bearer ${token}` }
    : { "X-CSRF-Token": document.querySelector("meta[name=csrf-token]").content };
  const [transcript, form, examples, trouble] = [".transcript", "form", "[data-examples]", "[role=alert]"].map(
    (selector) => root.querySelector(selector),
  );
  let unanswered = null; // asking the same again after a failure must not pay for it twice

  async function call(url, options = {}) {
    const headers = { ...credentials, "Content-Type": "application/json", Prefer: "wait=25", ...options.headers };
    const response = await fetch(url, { ...options, headers }).catch(() => {
      throw new Error("The coach can't be reached. Check the connection and ask again.");
    });
    const body = await response.json().catch(() => ({}));
    if (response.ok) return body;
    if (token && response.status === 401) throw new Error("This link is no longer valid. Ask your lender for a new one.");
    throw new Error(body.errors?.[0]?.detail ?? body.detail ?? `The request failed with status ${response.status}.`);
  }

  async function ask(text) {
    if (unanswered?.text !== text) unanswered = { text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const headers = { "Idempotency-Key": unanswered.key };
    let question = await call(address, { method: "POST", body: JSON.stringify({ text }), headers });
    while (!question.finished_at) question = await call(`${address}/${question.id}`);
    unanswered = null;
    if (!question.answer) throw new Error("The coach couldn't answer this time. Please ask again.");
    return question;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const box = form.elements.text;
    const text = box.value.trim();
    if (!text || form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    trouble.hidden = examples.hidden = true;
    box.value = "";
    const asked = addMessage(transcript, "You", text, true);
    const waiting = addMessage(transcript, AUTHOR, "Writing and checking an answer…");
    waiting.classList.add("provisional");
    try {
      const question = await ask(text);
      addMessage(transcript, AUTHOR, question.answer).after(...footnote(question, linkTo));
    } catch (error) {
      asked.parentElement.remove();
      box.value = box.value ? `${text}\n${box.value}` : text;
      trouble.textContent = error.message;
      trouble.hidden = false;
    }
    waiting.parentElement.remove();
    form.ariaBusy = null;
    form.scrollIntoView({ block: "nearest" });
  });

  examples.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    form.elements.text.value = target.textContent;
    form.requestSubmit();
    form.elements.text.focus();
  });
}

function footnote(question, linkTo) {
  const parts = question.sources.map(({ title, url }) => element("span", "", "Source: ", url ? link(title, url) : title));
  if (linkTo) parts.push(link("How this was checked", linkTo(question)));
  return parts.length ? [element("p", "footnote row muted small", ...parts)] : [];
}

function link(text, href) {
  return Object.assign(element("a", "", text), { href, target: "_blank", rel: "noreferrer" });
}
