// Shows the values of the chosen outcome and the plots of the chosen limit, which are all in the page already.

function showOutcome() {
  for (const values of document.querySelectorAll("[data-outcome-of]")) {
    values.hidden = values.disabled = values.dataset.outcomeOf !== values.form.elements["field-outcome"].value;
  }
}

// An answer that was on its way when a choice was made must not undo it.
const chosen = new Map();

function chooseAgain() {
  for (const control of document.querySelectorAll("#outcomes :is(option, [type=radio])")) {
    if (chosen.get(control.name ?? "outcome") === control.value) control.selected = control.checked = true;
  }
  showOutcome();
}

function showLimit({ value }) {
  for (const plots of document.querySelectorAll("[data-limit]")) plots.hidden = plots.dataset.limit !== value;
  history.replaceState(null, "", `?limit=${value}`);
}

/** So that the chosen policies stay chosen on the other source's form. */
function keepInLinks({ name, value }) {
  for (const link of document.querySelectorAll(".sources a")) {
    const address = new URL(link.href);
    address.searchParams.set(name, value);
    link.href = address;
  }
}

addEventListener("change", ({ target }) => {
  if (target.closest("#outcomes")) chosen.set(target.name, target.value);
  if (target.name === "outcome") showOutcome();
  else if (target.name === "limit") showLimit(target);
  else if (target.name === "policy" || target.name === "against") keepInLinks(target);
});
for (const part of document.querySelectorAll("#outcomes")) new MutationObserver(chooseAgain).observe(part, { childList: true });
addEventListener("pageshow", showOutcome); // Back may restore another choice than the page came with
