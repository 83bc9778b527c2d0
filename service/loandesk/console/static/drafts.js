// A draft policy that hasn't been saved has no address. So it stays with the page's entry in the browser's
// history, and Back or a reload checks it again. It holds no applicant's data.

import { element } from "./console.js";
import { fetchSignedIn } from "./session.js";

const draftForm = () => document.querySelector("form[data-draft]");
let typing;

function remember() {
  clearTimeout(typing);
  typing = null;
  const isKept = ([name, value]) => typeof value === "string" && name !== "csrf" && name !== "once";
  history.replaceState({ draft: [...new FormData(draftForm())].filter(isKept) }, "");
}

async function showAgain(fields) {
  const [main, form] = [document.getElementById("main"), draftForm()];
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  form.elements.text.value = body.get("text");
  const progress = element("p", "muted", "Reading your draft again…");
  form.before(progress);
  main.inert = true;
  try {
    const answer = await (await fetchSignedIn(form.action, { method: "POST", body })).text();
    main.replaceChildren(...new DOMParser().parseFromString(answer, "text/html").getElementById("main").childNodes);
  } catch {
    progress.textContent = "Your draft could not be read again just now. Reload the page to try once more.";
  } finally {
    main.inert = false;
  }
}

if (document.querySelector("meta[name=answers-a-form]")) remember();
else if (history.state?.draft) showAgain(history.state.draft);

// Browsers limit how often a page may write to its history.
addEventListener("input", ({ target }) => {
  if (!target.matches("form[data-draft] textarea")) return;
  clearTimeout(typing);
  typing = setTimeout(remember, 400);
});
addEventListener("change", ({ target }) => target.matches("form[data-draft] textarea") && remember());
// A reload may come before that pause.
addEventListener("beforeunload", () => typing && remember());
