// Says what a decision still needs before it is sent. The server checks the same again.

addEventListener("change", ({ target }) => target.form?.matches(".decide") && explain(target.form));

function explain(form) {
  const { outcome, note, reason_codes: reasons } = form.elements;
  const needsReasons = ["denied", "counteroffered"].includes(outcome.value);
  const ticked = needsReasons || outcome.value === "flagged" ? [...reasons].filter((box) => box.checked) : [];
  const overrules = (outcome.value === "approved") !== (form.dataset.advice === "approve");
  const mayAcceptOffer = outcome.value === "approved" && "afterOffer" in form.dataset; // only the server can tell
  note.required = (overrules && !mayAcceptOffer) || ticked.some((box) => "notFound" in box.dataset);
  for (const choice of outcome) {
    choice.setCustomValidity(choice.checked && needsReasons && !ticked.length ? "Tick at least one reason." : "");
  }
}
