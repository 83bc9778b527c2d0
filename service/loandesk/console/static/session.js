// Keeps a page working when the sign-in under it has ended, or was replaced in another tab.

import { element } from "./element.js";
import { prefix } from "./prefix.js";

const token = document.querySelector("meta[name=csrf-token]");
const person = document.querySelector("meta[name=signed-in-as]"); // an applicant's page has none
const UNREACHABLE = "Loandesk can't be reached. Check the connection and try again.";
let checkedAt = Date.now();
let checking = null;

/** False for a page that is less than a minute old, which the server would hold a form for anyway. */
export const isDueForCheck = () => Date.now() - checkedAt > 60_000;

/** Asks the person to sign in if need be, and renews the page's tokens. Gives false if they decline. */
export function ensureSignedIn() {
  checking ??= check().finally(() => (checking = null));
  return checking;
}

/** `fetch` as the signed-in person. A request that was turned away for its sign-in is sent again. */
export async function fetchSignedIn(url, options = {}) {
  if (!person) return fetch(url, options);
  const send = () => fetch(url, { ...options, headers: { ...options.headers, "X-CSRF-Token": token.content } });
  const response = await send();
  if (response.status !== 401 && response.status !== 403) return response;
  const { code } = await response.clone().json().catch(() => ({}));
  return ["signed_out", "csrf_failed"].includes(code) && (await ensureSignedIn()) ? send() : response;
}

async function check() {
  let session = await readSession();
  if (session.name !== person.content) session = await askToSignIn(session);
  if (!session) return false;
  token.content = session.csrf;
  person.content = document.querySelector(".account strong").textContent = session.name;
  for (const input of document.querySelectorAll("input[name=csrf]")) input.value = session.csrf;
  checkedAt = Date.now();
  return true;
}

async function answerOf(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.detail ?? UNREACHABLE);
  return body;
}

const readSession = () => answerOf(`${prefix}/console/session`);

async function signIn(key) {
  const headers = { "X-CSRF-Token": (await readSession()).csrf };
  await answerOf(`${prefix}/console/sign-in`, { method: "POST", body: new URLSearchParams({ key }), headers });
  return readSession();
}

/** Gives the session to carry on with, or null. `name` is whoever else has signed in meanwhile. */
function askToSignIn({ name, has_provider: hasProvider }) {
  const make = (tag, className, properties, ...children) => Object.assign(element(tag, className, ...children), properties);
  const key = make("input", "", { id: "sign-in-key", type: "password", required: true, autocomplete: "off" });
  const trouble = make("p", "field-error", { role: "alert", hidden: true });
  const elsewhere = make("button", "", { type: "button" }, name ? `Carry on as ${name}` : "I have done so in another tab");
  const decline = make("button", "", { type: "button" }, "Not now");
  // In a new tab, since leaving this page would lose what was typed.
  const signOn = { href: `${prefix}/console/sign-on?next=/console/sign-on/done`, target: "_blank" };
  const why = name ? `This browser is now signed in as ${name}, and not as ${person.content}.` : "Your sign-in has ended.";
  const form = element(
    "form",
    "stack",
    element("h2", "", "Sign in"),
    element("p", "", `${why} What you typed is still on the page.`),
    ...(hasProvider ? [make("a", "button primary", signOn, "Single sign-on, in a new tab")] : []),
    element("div", "field", make("label", "", { htmlFor: key.id }, "Your key"), key, trouble),
    element("div", "row", element("button", hasProvider ? "" : "primary", "Sign in and carry on"), elsewhere, decline),
  );
  const dialog = make("dialog", "card", { ariaLabel: "Sign in" }, form);
  let session = null;

  async function finishWith(found) {
    try {
      const now = await found;
      if (!now.name) throw new Error("This browser is still signed out.");
      session = now;
      dialog.close();
    } catch (error) {
      Object.assign(trouble, { textContent: error.message, hidden: false });
      key.select();
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    finishWith(signIn(key.value));
  });
  elsewhere.addEventListener("click", () => finishWith(readSession()));
  decline.addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(session);
    });
  });
}
