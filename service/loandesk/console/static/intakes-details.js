// The list of details beside the intake chat. Each can be changed in place, with no message.

import { element } from "./console.js";

const MOST_CO_BORROWERS = 4;

/** `save` takes the fields of a PATCH, and throws if they are refused. Gives what shows an intake. */
export function mountDetails(list, addButton, save) {
  let intake = null;
  let editing = null; // the open form outlives a refresh, so that nothing typed is lost

  function edit(detail) {
    editing = { detail, form: formFor(detail) };
    show(intake);
    editing.form.elements.value.select();
  }

  function close() {
    const { field } = editing.detail;
    editing = null;
    show(intake);
    ([...list.querySelectorAll("button")].find((each) => each.dataset.field === field) ?? addButton).focus();
  }

  function formFor({ field, label, text, hint }) {
    const box = element(field === "explanation" ? "textarea" : "input");
    Object.assign(box, { name: "value", ariaLabel: label, value: text === "Not given" ? "" : (text ?? "") });
    const trouble = Object.assign(element("p", "field-error"), { role: "alert", hidden: true });
    const attempt = (fields) =>
      save(fields).then(close, ({ status, message }) => {
        Object.assign(trouble, { textContent: status === 422 ? `This ${message}.` : message, hidden: false });
      });
    const actions = [element("button", "primary", "Save"), button("Cancel", close)];
    const [, number] = field.match(/^co_borrowers\.(\d)\./) ?? [];
    if (intake.details.some((each) => each.field === field) && number) {
      // The others keep their places, or the change would read as one of name.
      const others = Array.from({ length: MOST_CO_BORROWERS }, (_, place) =>
        String(place) === number ? {} : (intake.fields.co_borrowers[coBorrowerNumbers().indexOf(String(place))] ?? {}),
      );
      actions.push(button("Remove this co-borrower", () => attempt({ co_borrowers: others })));
    }
    const help = element("p", "hint", hint ?? "");
    const form = element("form", "stack tight", box, help, trouble, element("div", "row", ...actions));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt({ [field]: box.value });
    });
    form.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    return form;
  }

  function coBorrowerNumbers() {
    return [...new Set(intake.details.flatMap(({ field }) => field.match(/^co_borrowers\.(\d)\./)?.[1] ?? []))];
  }

  function row(detail, isOpen) {
    if (editing?.detail.field === detail.field) {
      return [element("dt", "wide", detail.label), element("dd", "wide", editing.form)];
    }
    const value = element("dd", "", element("bdi", detail.text ? "" : "muted", detail.text ?? "–"));
    if (isOpen && detail.editable) {
      const change = button(detail.text ? "Change" : "Fill in", () => edit(detail));
      change.ariaLabel = `${change.textContent}: ${detail.label}`;
      change.dataset.field = detail.field;
      value.append(change);
    }
    return [element("dt", "", detail.label), value];
  }

  function show(state) {
    intake = state;
    const isOpen = state.status === "open" && !state.replaced;
    if (!isOpen) editing = null;
    const isNew = editing && !state.details.some(({ field }) => field === editing.detail.field);
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    list.replaceChildren(...[...state.details, ...(isNew ? [editing.detail] : [])].flatMap((each) => row(each, isOpen)));
    focused?.focus({ preventScroll: true });
    addButton.hidden = !isOpen || coBorrowerNumbers().length >= MOST_CO_BORROWERS;
  }

  addButton.addEventListener("click", () => {
    const free = [...Array(MOST_CO_BORROWERS).keys()].find((n) => !coBorrowerNumbers().includes(String(n)));
    edit({ field: `co_borrowers.${free}.name`, label: "New co-borrower's name", text: null, hint: "Someone who borrows with you." });
  });

  return show;
}

function button(text, onClick) {
  const made = Object.assign(element("button", "", text), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}
