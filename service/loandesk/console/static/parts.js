// Replaces the parts of a page with those of a newer copy, and leaves the person where they were.

export function replaceParts(html) {
  const focused = document.activeElement?.id;
  for (const fresh of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-part][id]")) {
    const old = document.getElementById(fresh.id);
    if (!old) continue;
    const kept = [...old.querySelectorAll("[id]")].filter((each) => each.open || each.scrollTop);
    const states = kept.map(({ id, open, scrollTop }) => ({ id, open, scrollTop }));
    old.replaceChildren(...fresh.childNodes);
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { id, open } of states) if (open) document.getElementById(id)?.setAttribute("open", "");
    for (const { id, scrollTop } of states) document.getElementById(id)?.scrollTo(0, scrollTop);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
