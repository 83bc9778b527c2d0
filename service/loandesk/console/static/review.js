// Fills in a running review. The server renders each finished step; only provisional text is written here.

import { request, watchJob } from "./console.js";

const live = document.getElementById("live");
const drafts = new Map();
// A part may name its version itself, if its HTML differs on every request.
const versionOf = (part) => part.dataset.part || part.outerHTML;
const partsOf = (page) => [...page.querySelectorAll("[data-part]")];
const versions = new Map(partsOf(document).map((part) => [part.id, versionOf(part)]));
let refreshed = Promise.resolve();
let refreshIsQueued = false;

function showDraft(agent) {
  const draft = document.getElementById(`agent-${agent}`)?.querySelector(".draft");
  if (!draft) return;
  draft.hidden = !drafts.get(agent);
  draft.firstElementChild.textContent = drafts.get(agent) ?? "";
}

async function replaceChangedParts() {
  const html = await (await request(live.dataset.address)).text();
  for (const part of partsOf(new DOMParser().parseFromString(html, "text/html"))) {
    if (versions.get(part.id) === versionOf(part)) continue;
    versions.set(part.id, versionOf(part));
    const shown = document.getElementById(part.id);
    if (shown) shown.replaceWith(part);
    else document.getElementById("panel").append(part); // a reviewer added since the page was opened
  }
  for (const agent of drafts.keys()) showDraft(agent);
}

/** One at a time, and one for a whole burst of steps. */
function refresh() {
  if (refreshIsQueued) return refreshed;
  refreshIsQueued = true;
  refreshed = refreshed.catch(() => {}).then(() => {
    refreshIsQueued = false;
    return replaceChangedParts();
  });
  refreshed.catch((error) => (live.textContent = `${error.message} Reload the page to catch up.`));
  return refreshed;
}

if (live) {
  watchJob(`${live.dataset.address}/events`, {
    onStep({ agent }) {
      drafts.delete(agent);
      refresh();
    },
    onText(agent, text) {
      drafts.set(agent, text);
      showDraft(agent);
    },
    onStatus() {
      live.textContent = "Live: this page fills in as the agents answer.";
      refresh();
    },
    onEnd(status) {
      const announce = () => {
        live.textContent = `The review has ended: ${status}.`;
        live.classList.add("visually-hidden");
      };
      refresh().then(announce, () => {});
    },
    onTrouble({ retrying }) {
      live.textContent = retrying ? "The connection was lost. Trying again…" : "Updates have stopped. Reload the page.";
    },
  });
}
