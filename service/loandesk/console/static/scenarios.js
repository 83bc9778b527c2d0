// Runs a what-if without leaving the page, which would lose a half-written decision.

import { fetchSignedIn } from "./session.js";

async function run(form) {
  const response = await fetchSignedIn(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  if (response.headers.get("Content-Type").includes("json")) return explain(form, (await response.json()).detail);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("scenario");
  document.getElementById("scenario").replaceWith(fresh);
  fresh.querySelector("[aria-invalid=true], #scenario-outcome").focus();
}

function explain(form, trouble) {
  form.ariaBusy = null;
  form.querySelector("[data-trouble]").textContent = trouble;
}

// On the document, since the form of a running review arrives later.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("#scenario form")) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  run(form).catch(() => explain(form, "Loandesk can't be reached. Check the connection and try again."));
});
