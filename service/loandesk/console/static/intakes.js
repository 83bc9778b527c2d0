// The intake chat (templates/intakes/chat.html). The service holds all of its state, so a reload loses nothing.

import { element } from "./console.js";

const AUTHOR = "Assistant (AI)";

/** A JSON request. A refusal is thrown with its explanation and its `status`. */
export async function call(url, credentials, options = {}) {
  const headers = { ...credentials, "Content-Type": "application/json", ...options.headers };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error("The service can't be reached. Check the connection and try again.");
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok) return body;
  const detail = body.errors?.[0]?.detail ?? body.detail ?? `The request failed with status ${response.status}.`;
  throw Object.assign(new Error(detail), { status: response.status });
}

/** `address` answers like /intakes/{id}. `intake` is its present state, if that has been read already. */
export function mountIntake(root, { address, credentials, intake, onSubmitted, onRefused }) {
  const part = (selector) => root.querySelector(selector);
  const [composer, confirmation, trouble] = [".composer", "[data-confirmation]", "[data-trouble]"].map(part);
  let unsent = null; // sending the same words again after a failure must not count them twice
  let requests = Promise.resolve(); // in order, so that an older state never replaces a newer one

  function attempt(work) {
    const failed = (error) => {
      trouble.textContent = error.message;
      trouble.hidden = false;
      if (error.status === 401) onRefused?.();
    };
    return work().catch(failed);
  }

  function inTurn(work) {
    const done = requests.then(work);
    requests = done.catch(() => {});
    return done;
  }

  async function refresh(known) {
    const state = await inTurn(async () => show(root, known ?? (await call(address, credentials))));
    const pending = state.transcript.find(isPending);
    if (!pending) return;
    await call(`${address}/messages/${pending.id}`, credentials, { headers: { Prefer: "wait=25" } });
    await refresh();
  }

  async function send(text) {
    if (unsent?.text !== text) unsent = { text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const headers = { "Idempotency-Key": unsent.key };
    await call(`${address}/messages`, credentials, { method: "POST", body: JSON.stringify({ text }), headers });
    unsent = null;
  }

  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    const box = composer.elements.text;
    const text = box.value.trim();
    if (!text) return;
    box.value = "";
    trouble.hidden = confirmation.hidden = true;
    attempt(async () => {
      await inTurn(() => send(text)).catch(async (error) => {
        box.value = box.value ? `${text}\n${box.value}` : text;
        if (error.status === 409) await refresh();
        throw error;
      });
      await refresh();
    });
  });

  confirmation.addEventListener("submit", (event) => {
    event.preventDefault();
    trouble.hidden = true;
    attempt(async () => {
      const submitted = await inTurn(() => call(`${address}/submit`, credentials, { method: "POST" }));
      show(root, submitted);
      onSubmitted?.(submitted);
    });
  });

  root.hidden = false;
  attempt(() => refresh(intake));
}

function isPending({ status }) {
  return status === "queued" || status === "running";
}

function show(root, intake) {
  const part = (selector) => root.querySelector(selector);
  const isOpen = intake.status === "open";
  const left = intake.missing.length;
  showTranscript(part(".transcript"), intake);
  part("progress").value = intake.progress;
  part("[data-count]").textContent = left ? `${left} question${left === 1 ? "" : "s"} to go` : "All answered";
  part(".details").replaceChildren(
    ...intake.details.flatMap(({ label, text }) => [element("dt", "", label), element("dd", text ? "" : "muted", text ?? "–")]),
  );
  const confirmation = part("[data-confirmation]");
  const wasHidden = confirmation.hidden;
  confirmation.hidden = !isOpen || left > 0 || intake.transcript.some(isPending);
  if (confirmation.hidden) confirmation.reset();
  else if (wasHidden) confirmation.scrollIntoView({ block: "nearest" });
  part(".composer").hidden = part("[data-open]").hidden = !isOpen;
  part("[data-submitted]").hidden = isOpen;
  return intake;
}

/** Touches only the turns that changed, so that a screen reader hears each once. */
function showTranscript(list, { greeting, transcript }) {
  const turns = [[AUTHOR, greeting]];
  for (const exchange of transcript) {
    const otherwise = isPending(exchange) ? "Reading…" : "I couldn't read that message. Please send it again.";
    turns.push(["You", exchange.text], [AUTHOR, exchange.answer ?? otherwise, isPending(exchange)]);
  }
  turns.forEach(([author, text, provisional], at) => {
    const paragraph = element("p", provisional ? "prose provisional" : "prose", text);
    const item = element("li", at % 2 ? "message own" : "message", element("span", "author", author), paragraph);
    if (!list.children[at]) list.append(item);
    else if (!list.children[at].isEqualNode(item)) list.children[at].replaceWith(item);
  });
  list.scrollTop = list.scrollHeight;
}
