// Says what a decision still needs before it is sent. The server checks the same again.

addEventListener("change", ({ target }) => target.form?.matches(".decide") && explain(target.form));

function explain(form) {
  const { outcome, note, reason_codes: reasons } = form.elements;
  const approved = outcome.value === "approved";
  const ticked = approved ? [] : [...reasons].filter((box) => box.checked).map((box) => box.value);
  note.required = approved !== (form.dataset.advice === "approve") || ticked.includes("other");
  const lacksReason = outcome.value === "denied" && !ticked.length;
  form.querySelector("[value=denied]").setCustomValidity(lacksReason ? "A denial needs at least one reason." : "");
}
