import { request, watchJob } from "./console.js";

const DOING = {
  calculator: "The calculator is working…",
  policy_analyst: "The policy analyst is working…",
  case_file: "Reading the case file…",
  finish: "Writing the answer…",
};
const box = document.querySelector("#ask textarea");

/** Swaps in the finished answer without a reload, which would lose a half-typed question. */
async function showFinished(answer) {
  const page = new DOMParser().parseFromString(await (await request(location.pathname)).text(), "text/html");
  const finished = page.getElementById(answer.id);
  answer.replaceWith(finished);
  finished.scrollIntoView({ block: "nearest" });
}

for (const answer of document.querySelectorAll(".answer[data-events]")) {
  const draft = answer.querySelector("[data-draft]");
  const progress = answer.querySelector("[data-progress]");
  watchJob(answer.dataset.events, {
    onStatus(status) {
      if (status === "running" && !answer.dataset.begun) progress.textContent = "Choosing who should answer…";
    },
    onStep({ output }) {
      if (output.fault) draft.textContent = ""; // that draft failed the check
      if (!(output.next in DOING)) return;
      answer.dataset.begun = "yes";
      progress.textContent = DOING[output.next];
    },
    onText(_agent, text) {
      draft.textContent = text;
      progress.textContent = "A draft, not yet checked…";
    },
    onEnd: () => showFinished(answer).catch((error) => (progress.textContent = error.message)),
    onTrouble({ retrying }) {
      progress.textContent = retrying ? "Reconnecting…" : "The connection was lost. Reload the page.";
    },
  });
}

for (const example of document.querySelectorAll("button.example")) {
  example.addEventListener("click", () => {
    box.value = example.textContent;
    box.focus();
  });
}

if (document.querySelector(".answer")) box?.focus();
