// Sends the form without leaving the page, so that the chosen file is still there after its preview.

import { element, request } from "./console.js";

const form = document.querySelector("#import");
const outcome = document.querySelector("#outcome");
const map = form.elements.column_map;
let latest = 0;
let storing = false;

async function send(submitter) {
  if (storing) return;
  const turn = ++latest;
  const fields = new FormData(form, submitter);
  storing = fields.has("store");
  outcome.replaceChildren(element("p", "muted", storing ? "Importing…" : "Reading the file…"));
  try {
    const answer = await (await request(form.action, fields)).text();
    if (turn === latest) outcome.innerHTML = answer;
  } catch (error) {
    if (turn === latest) outcome.replaceChildren(element("div", "notice bad", error.message));
  } finally {
    if (turn === latest) storing = false;
  }
}

/** Puts the entry in its section of the map, in place of the field's earlier one. */
function withEntry(text, entry) {
  const name = entry.slice(0, entry.indexOf(":") + 1);
  const lines = text.split("\n").filter((line) => line.trim() && !line.trim().startsWith(name));
  if (name === "sheet:") return [entry, ...lines].join("\n");
  const at = lines.findIndex((line) => line.trimEnd() === "columns:");
  if (at < 0) return [...lines, "columns:", `  ${entry}`].join("\n");
  lines.splice(at + 1, 0, (lines[at + 1]?.match(/^ +/)?.[0] ?? "  ") + entry);
  return lines.join("\n");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter);
});

// A preview's Import button must never outlive the choices that it was made with.
form.addEventListener("input", () => {
  if (storing) return;
  latest++;
  outcome.querySelector("[name=store]")?.setAttribute("disabled", "");
});

// On the window, so that it comes after the check of the file's size.
addEventListener("change", ({ target }) => {
  if (target.form === form && form.checkValidity()) send();
});

outcome.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-entry]")) return;
  map.value = withEntry(map.value, target.textContent);
  map.closest("details").open = true;
  form.requestSubmit();
});
