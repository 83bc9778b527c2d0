// What every form does: one submission at a time, confirmation, Enter to send, and copying.

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  const question = event.submitter?.dataset.confirm;
  if (form.ariaBusy === "true" || (question && !confirm(question))) event.preventDefault();
  else if (!event.submitter?.hasAttribute("data-download")) form.ariaBusy = "true";
});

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
