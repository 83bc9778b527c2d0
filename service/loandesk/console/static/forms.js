// What every form does: one submission at a time, confirmation, a live sign-in, Enter to send, and copying.

import { element } from "./element.js";
import { prefix } from "./prefix.js";
import { ensureSignedIn, isDueForCheck } from "./session.js";

// This turns the history's entry into a plain visit, so that Back and a reload never send the form again.
const answered = document.querySelector("meta[name=answers-a-form]");
if (answered) {
  const home = `${prefix}/console`;
  const cameFrom = document.referrer.startsWith(location.origin + home) ? document.referrer : home;
  history.replaceState(null, "", answered.content ? prefix + answered.content : cameFrom);
}

let checked = null; // the form that is being sent again, after the check of the sign-in

function needsCheck(form) {
  const hasFile = [...form.elements].some((input) => input.files?.length); // which the server can't hold
  return form.closest("main") && document.querySelector(".account") && (hasFile || isDueForCheck());
}

async function sendOnceSignedIn(form, submitter) {
  form.querySelector("[data-unsent]")?.remove();
  const isSignedIn = await ensureSignedIn().catch((error) => {
    const trouble = element("p", "field-error", `Nothing was sent. ${error.message}`);
    Object.assign(trouble, { role: "alert" }).dataset.unsent = "";
    form.append(trouble);
    trouble.scrollIntoView({ block: "nearest" });
  });
  form.ariaBusy = null;
  if (!isSignedIn) return;
  checked = form;
  form.requestSubmit(submitter);
  checked = null;
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return; // an input may be named method
  const question = form !== checked && event.submitter?.dataset.confirm;
  if (form.ariaBusy === "true" || (question && !confirm(question))) return event.preventDefault();
  if (!event.submitter?.hasAttribute("data-download")) form.ariaBusy = "true";
  if (form === checked || !needsCheck(form)) return;
  event.preventDefault();
  sendOnceSignedIn(form, event.submitter);
});

document.querySelector("form[data-send-at-once]")?.requestSubmit();

addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches("[data-enter-sends]")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

addEventListener("change", ({ target }) => {
  if (!target.matches("input[type=file][data-max-bytes]")) return;
  const limit = Number(target.dataset.maxBytes);
  const tooLarge = [...target.files].some((file) => file.size > limit);
  target.setCustomValidity(tooLarge ? `The file is over the limit of ${Math.floor(limit / 2 ** 20)} MB.` : "");
  target.reportValidity();
});

addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const input = button.previousElementSibling;
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // browsers keep the clipboard from plain http
  }
});

document.querySelector("[aria-invalid=true]")?.focus();
