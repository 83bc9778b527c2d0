// A fault's link selects its line in the draft.

// On the window, since drafts.js may replace the page's content.
addEventListener("click", (event) => {
  const link = event.target.closest("[data-line]");
  if (!link) return;
  event.preventDefault();
  const editor = document.getElementById("field-text");
  const lines = editor.value.split("\n");
  const above = lines.slice(0, link.dataset.line - 1);
  const start = above.reduce((length, line) => length + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[above.length] ?? "").length);
  editor.scrollTop = (editor.scrollHeight * above.length) / lines.length - editor.clientHeight / 2;
});
