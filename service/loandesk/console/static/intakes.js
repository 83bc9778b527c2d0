// The intake chat (templates/intakes/chat.html). The service holds all of its state, so a reload loses nothing.

import { element } from "./console.js";
import { mountDetails } from "./intakes-details.js";
import { fetchSignedIn } from "./session.js";

const AUTHOR = "Assistant (AI)";

/** A request in JSON, or with a file. A refusal is thrown with its explanation and its `status`. */
export async function call(url, credentials, options = {}) {
  const isFile = options.body instanceof FormData;
  const type = isFile ? {} : { "Content-Type": "application/json" };
  const headers = { ...credentials, ...type, ...options.headers };
  const response = await fetchSignedIn(url, { ...options, headers }).catch(() => {
    throw new Error("The service can't be reached. Check the connection and try again.");
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok) return body;
  const ofAField = isFile ? null : body.errors?.[0]?.detail;
  const detail = ofAField ?? body.detail ?? `The request failed with status ${response.status}.`;
  throw Object.assign(new Error(detail), { status: response.status });
}

/** `address` answers like /intakes/{id}. `intake` is its present state, if that has been read already. */
export function mountIntake(root, { address, credentials, intake, isStaff, onSubmitted, onRefused }) {
  const part = (selector) => root.querySelector(selector);
  const [composer, confirmation, trouble] = [".composer", "[data-confirmation]", "[data-trouble]"].map(part);
  let unsent = null; // sending the same words again after a failure must not count them twice
  let requests = Promise.resolve(); // in order, so that an older state never replaces a newer one
  let version = null; // of the details on show, which are the only ones that may be submitted

  const showDetails = mountDetails(part(".details"), part("[data-add-co-borrower]"), (fields) =>
    inTurn(async () => show(await call(address, credentials, { method: "PATCH", body: JSON.stringify({ fields }) }))),
  );

  function show(state) {
    const isOpen = state.status === "open" && !state.replaced;
    const left = state.missing.length;
    part("progress").value = state.progress;
    part("[data-count]").textContent = left ? `${left} question${left === 1 ? "" : "s"} to go` : "All answered";
    confirmation.hidden = part("[data-ready]").hidden = !isOpen || left > 0 || state.transcript.some(isPending);
    if (confirmation.hidden || state.version !== version) confirmation.reset();
    version = state.version;
    composer.hidden = !isOpen;
    part("[data-submitted]").hidden = state.status !== "submitted";
    showDetails(state);
    showTranscript(part(".transcript"), state, isStaff);
    return state;
  }

  // The address's fragment holds the applicant's token, so this can't be a link.
  part("[data-ready]").addEventListener("click", () => {
    part("aside").scrollIntoView();
    confirmation.elements[0].focus({ preventScroll: true });
  });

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
    const state = await inTurn(async () => show(known ?? (await call(address, credentials))));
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
    const refusal = part("[data-refusal]");
    const options = { method: "POST", headers: { "If-Match": `"${version}"` } };
    refusal.hidden = true;
    attempt(async () => {
      try {
        const submitted = await inTurn(() => call(`${address}/submit`, credentials, options));
        show(submitted);
        onSubmitted?.(submitted);
      } catch (error) {
        Object.assign(refusal, { textContent: error.message, hidden: false });
        if (error.status) await refresh();
      }
    });
  });

  root.hidden = false;
  attempt(() => refresh(intake));
}

function isPending({ status }) {
  return status === "queued" || status === "running";
}

function turnsOf({ greeting, question, transcript, changes, status }, isStaff) {
  const author = ({ by, by_name }) => {
    if (by === "staff") return isStaff ? `${by_name} (staff)` : "The lender's staff";
    return isStaff ? "Applicant" : "You";
  };
  const changesAfter = (turn) =>
    changes
      .filter(({ after_turn }) => after_turn === turn)
      .map((change) => ({ author: `${author(change)} changed the list`, text: change.text }));
  const turns = [{ author: AUTHOR, text: greeting }, ...changesAfter(0)];
  transcript.forEach((exchange, at) => {
    const otherwise = isPending(exchange) ? "Reading…" : "I couldn't read that message. Please send it again.";
    turns.push(
      { author: author(exchange), text: exchange.text, own: true },
      { author: AUTHOR, text: exchange.answer ?? otherwise, provisional: isPending(exchange) },
      ...changesAfter(at + 1),
    );
  });
  if (status === "open" && changes.at(-1)?.after_turn === transcript.length) turns.at(-1).text += ` ${question}`;
  return turns;
}

/** Touches only the turns that changed, so that a screen reader hears each once. */
function showTranscript(list, intake, isStaff) {
  turnsOf(intake, isStaff).forEach(({ author, text, own, provisional }, at) => {
    const paragraph = element("p", provisional ? "prose provisional" : "prose", text);
    const item = element("li", own ? "message own" : "message", element("span", "author", author), paragraph);
    if (!list.children[at]) list.append(item);
    else if (!list.children[at].isEqualNode(item)) list.children[at].replaceWith(item);
  });
  list.scrollTop = list.lastElementChild.offsetTop; // a long reply is read from its start
}
