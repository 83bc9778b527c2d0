// Sends a form with a file without leaving the page, so that the file is still chosen after each answer.
// In the form, `data-outcome` marks the part that shows how it went. A button with `data-acts` does something
// lasting, and its value is shown meanwhile. A change to a control with `data-no-preview` sends nothing.

import { element, request } from "./console.js";
import { replaceParts } from "./parts.js";

const form = document.querySelector("[data-file-form]");
const chooser = form.elements.file;
const outcome = () => form.querySelector("[data-outcome]");
let latest = 0;
let acting = false;
let offersTaken = []; // each is sent again until an answer that holds it is shown
let isTypedIn = false; // since the form was last sent

function tell(className, text) {
  outcome().querySelector("[data-status]")?.remove();
  const status = element("p", className, text);
  status.dataset.status = "";
  outcome().prepend(status);
  return status;
}

/** A button that acts must never outlive the choices that it was shown for. */
function markStale() {
  outcome().dataset.stale = "";
  for (const button of outcome().querySelectorAll("[data-acts]")) button.disabled = true;
}

/** A browser refuses to read a file that was saved again after it was chosen, and reports a network error. */
async function checkFile() {
  try {
    await chooser.files[0]?.slice(0, 1).arrayBuffer();
  } catch {
    chooser.value = ""; // or choosing the same file again would not count as a change
    markStale();
    throw new Error("The file has been saved again or moved since you chose it. Choose it again: your choices are kept.");
  }
}

function fieldsOf(submitter) {
  const fields = new FormData(form, submitter);
  offersTaken.push(...fields.getAll("entry"));
  fields.delete("entry");
  for (const entry of offersTaken) fields.append("entry", entry);
  // A form may have only so many fields, and a file may have a thousand columns.
  for (const list of form.querySelectorAll("select[data-if-changed]")) {
    if (list.value === (list.querySelector("[selected]") ?? list.options[0]).value) fields.delete(list.name);
  }
  return fields;
}

function show(page) {
  offersTaken = [];
  replaceParts(page);
}

async function save(answer) {
  const name = answer.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await answer.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function send(submitter) {
  if (acting) return;
  const isDownload = submitter?.hasAttribute("data-download");
  const turn = isDownload ? latest : ++latest;
  const fields = fieldsOf(submitter);
  acting = Boolean(submitter?.dataset.acts);
  if (!isDownload) {
    isTypedIn = false;
    markStale();
  }
  const status = tell("muted", submitter?.dataset.acts || "Reading the file…");
  try {
    await checkFile();
    const answer = await request(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), fields);
    if (answer.headers.has("Content-Disposition")) await save(answer);
    else if (answer.redirected) location.assign(answer.url);
    else await answer.text().then((page) => turn === latest && show(page));
  } catch (error) {
    if (turn === latest) tell("notice bad", error.message).scrollIntoView({ block: "nearest" });
  } finally {
    status.remove();
    if (submitter?.dataset.acts) acting = false;
  }
}

const asksForPreview = (control) => control.form === form && !control.hasAttribute("data-no-preview");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter);
});

form.addEventListener("input", ({ target }) => {
  if (acting || !asksForPreview(target)) return;
  latest++;
  isTypedIn = true;
  markStale();
  if (target.name !== "column_map") return;
  // A map that is typed in replaces what the lists say.
  form.elements.headers_hash.value = "";
  for (const name of ["loan_type", "currency"]) if (form.elements[name].defaultValue) form.elements[name].value = "";
});

function preview({ target }) {
  if (asksForPreview(target) && chooser.files.length && form.checkValidity()) send();
}

// On the window, so that it comes after the check of the file's size.
addEventListener("change", preview);
// Text that was put back as it was is no change, but its preview has been marked as stale.
form.addEventListener("focusout", (event) => isTypedIn && preview(event));
