// The table of cases: ticking a whole page, and keeping empty filters out of the address.

const form = document.querySelector("[data-ticks]");
const all = form?.querySelector("[data-tick-all]");

if (all) {
  const ticks = [...form.querySelectorAll("[name=ticked]")];
  const show = () => {
    const ticked = ticks.filter((tick) => tick.checked).length;
    all.checked = ticked === ticks.length;
    all.indeterminate = ticked > 0 && !all.checked;
    for (const button of form.querySelectorAll("[data-needs-ticks]")) button.disabled = !ticked;
  };
  form.addEventListener("change", ({ target }) => {
    if (target === all) for (const tick of ticks) tick.checked = all.checked;
    show();
  });
  addEventListener("pageshow", show);
  all.hidden = false;
  show();
}

document.querySelector("[data-short-address]").addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
