// The coach's chat (templates/coach/chat.html). It only ever receives answers that passed compliance.

import { addMessage, element } from "./console.js";
import { prefix } from "./prefix.js";
import { fetchSignedIn } from "./session.js";

const AUTHOR = "Coach (AI)";
const NO_ANSWER = "The coach couldn't answer this time. Please ask again.";

/**
 * `token` is an applicant's. Without one, the signed-in person asks.
 * `linkTo(question)` may give the address of a page about an answer.
 */
export function mountCoach(root, { token, linkTo } = {}) {
  const base = prefix + (token ? "/coach" : "/console/coach");
  const credentials = token ? { Authorization: `Bearer ${token}` } : {};
  const [transcript, form, examples, trouble] = [".transcript", "form", "[data-examples]", "[role=alert]"].map(
    (selector) => root.querySelector(selector),
  );
  const box = form.elements.text;
  let unanswered = null; // asking the same again after a failure must not pay for it twice

  async function call(url, options = {}) {
    const headers = { ...credentials, "Content-Type": "application/json", Prefer: "wait=25", ...options.headers };
    const response = await fetchSignedIn(url, { ...options, headers }).catch(() => {
      throw new Error("The coach can't be reached. Check the connection and ask again.");
    });
    const body = await response.json().catch(() => ({}));
    if (response.ok) return body;
    if (token && response.status === 401) throw new Error("This link is no longer valid. Ask your lender for a new one.");
    throw new Error(body.errors?.[0]?.detail ?? body.detail ?? `The request failed with status ${response.status}.`);
  }

  async function ended(question) {
    while (!question.finished_at) question = await call(`${base}/questions/${question.id}`);
    return question;
  }

  async function ask(text) {
    if (unanswered?.text !== text) unanswered = { text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const headers = { "Idempotency-Key": unanswered.key };
    const body = JSON.stringify({ text });
    const question = await ended(await call(`${base}/questions`, { method: "POST", body, headers }));
    unanswered = null;
    if (!question.answer) throw new Error(NO_ANSWER);
    return question;
  }

  /** Shows a question, and its answer once `answered` gives it. If that fails, the question is taken away. */
  async function showTurn(text, answered) {
    examples.hidden = true;
    const asked = addMessage(transcript, "You", text, true);
    const waiting = addMessage(transcript, AUTHOR, "Writing and checking an answer…");
    waiting.classList.add("provisional");
    try {
      const question = await answered;
      const said = addMessage(transcript, AUTHOR, wording(question));
      said.after(...topicButtons(question), ...footnote(question, linkTo));
    } catch (error) {
      asked.parentElement.remove();
      throw error;
    } finally {
      waiting.parentElement.remove();
    }
  }

  function showTrouble(error) {
    trouble.textContent = error.message;
    trouble.hidden = false;
  }

  async function restore() {
    const { questions } = await call(`${base}/conversation`);
    for (const question of questions) await showTurn(question.text, ended(question));
    if (questions.length) form.scrollIntoView({ block: "nearest" });
  }

  async function send(text) {
    form.ariaBusy = "true";
    await restored; // so that the turns stay in order
    trouble.hidden = true;
    try {
      await showTurn(text, ask(text));
    } catch (error) {
      box.value = box.value ? `${text}\n${box.value}` : text;
      showTrouble(error);
    }
    form.ariaBusy = null;
    form.scrollIntoView({ block: "nearest" });
  }

  const restored = restore().catch(showTrouble);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (!text || form.ariaBusy === "true") return;
    box.value = "";
    send(text);
  });

  root.addEventListener("click", ({ target }) => {
    if (!target.matches(":is([data-examples], .topics) button") || form.ariaBusy === "true") return;
    send(target.textContent);
    box.focus();
  });
}

/** The answer lists the nearest topics for those who have only its text. Here they are buttons. */
function wording({ answer, topics }) {
  if (!topics?.length) return answer ?? NO_ANSWER;
  return answer.replace(`${topics.map(({ title }) => `- ${title}`).join("\n")}\n\n`, "");
}

function topicButtons(question) {
  const buttons = (question.topics ?? []).map(({ title }) => Object.assign(element("button", "", title), { type: "button" }));
  return buttons.length ? [element("div", "topics row", ...buttons)] : [];
}

function footnote(question, linkTo) {
  const parts = (question.sources ?? []).map(({ title, url }) => element("span", "", "Source: ", url ? link(title, url) : title));
  if (linkTo) parts.push(link("How this was checked", linkTo(question)));
  return parts.length ? [element("p", "footnote row muted small", ...parts)] : [];
}

function link(text, href) {
  return Object.assign(element("a", "", text), { href, target: "_blank", rel: "noreferrer" });
}
