import { request, watchJob } from "./console.js";

const box = document.querySelector("#ask textarea");

/** Swaps in the finished answer without a reload, which would lose a half-typed question. */
async function showFinished(answer) {
  const page = new DOMParser().parseFromString(await (await request(location.pathname)).text(), "text/html");
  const finished = page.getElementById(answer.id);
  answer.replaceWith(finished);
  finished.scrollIntoView({ block: "nearest" });
}

for (const answer of document.querySelectorAll(".answer[data-events]")) {
  const progress = answer.querySelector("[data-progress]");
  watchJob(answer.dataset.events, {
    onStatus(status) {
      if (status === "running") progress.textContent = "Reading the question…";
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
