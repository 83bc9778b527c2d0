// Runs a what-if without leaving the page, which would lose a half-written decision.

async function run(form) {
  const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("scenario");
  if (!fresh) return form.submit(); // a refusal, or the page to sign in again
  document.getElementById("scenario").replaceWith(fresh);
  fresh.querySelector("[aria-invalid=true], #scenario-outcome").focus();
}

// On the document, since the form of a running review arrives later.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("#scenario form")) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  run(form).catch(() => {
    form.ariaBusy = null;
    form.querySelector("[data-trouble]").textContent = "Loandesk can't be reached. Check the connection and try again.";
  });
});
