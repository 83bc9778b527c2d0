// The Documents card: adding files by dropping or choosing them, and following those that are being read.

import { request } from "./console.js";
import { replaceParts } from "./parts.js";
import { sendEach, sentLine } from "./sending.js";

const [SOONEST_MS, LATEST_MS] = [500, 4000]; // code reads a file at once, and a model may take minutes
const card = document.getElementById("documents");
const form = card?.querySelector("form");
let pause = SOONEST_MS;
let timer;

async function refresh() {
  if (!document.hidden) await request(card.dataset.address).then((answer) => answer.text()).then(replaceParts, () => {});
  follow();
}

function follow() {
  clearTimeout(timer);
  const isWaiting = card?.querySelector("[data-waiting]");
  if (isWaiting) timer = setTimeout(refresh, pause);
  pause = isWaiting ? Math.min(pause * 1.5, LATEST_MS) : SOONEST_MS;
}

function takeFiles() {
  const list = form.querySelector(".sent");
  let sending = Promise.resolve();
  let waiting = 0; // drops and choices that have not been sent in full
  let told = [];
  let hasTyped = Boolean(document.querySelector("meta[name=answers-a-form]")); // a refused form holds typing

  async function send(file, kind) {
    const body = new FormData();
    body.append("kind", kind);
    body.append("file", file);
    const { is_new } = await (await request(card.dataset.address, body)).json();
    return is_new ? "Added." : "It is already here.";
  }

  // A new document changes the rest of the page too. A reload shows that, unless it would lose what was typed.
  async function showWhatWasAdded() {
    if (hasTyped || told.every(({ isRefused }) => isRefused)) return refresh();
    history.replaceState({ told }, "");
    location.reload();
  }

  function add(files) {
    const kind = form.elements.kind.value;
    if (!waiting++) {
      told = [];
      list.replaceChildren();
    }
    card.open = true;
    list.scrollIntoView({ block: "nearest" });
    sending = sending.then(async () => {
      told.push(...(await sendEach(files, list, Number(form.dataset.maxDocumentBytes), (file) => send(file, kind))));
      if (!--waiting) await showWhatWasAdded();
    });
  }

  const onDrag = (name, handle) =>
    addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && handle(event));
  onDrag("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  onDrag("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"));
  onDrag("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    add([...event.dataTransfer.files]);
  });
  form.elements.file.addEventListener("change", ({ target }) => {
    add([...target.files]);
    target.value = "";
  });
  addEventListener("input", ({ target }) => (hasTyped ||= target.form !== form));

  form.querySelector("[data-with-script]").hidden = false;
  form.querySelector("[data-without-script]").hidden = true;
  if (history.state?.told) {
    list.append(...history.state.told.map(sentLine));
    history.replaceState(null, "");
    list.focus();
  }
}

if (form) takeFiles();
follow();
