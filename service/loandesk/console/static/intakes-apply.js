// The applicant's page. Their token is in the URL's fragment, which browsers never send.

import { mountCoach } from "./coach.js";
import { call, mountIntake } from "./intakes.js";
import { mountDocuments } from "./intakes-documents.js";
import { prefix } from "./prefix.js";

const byId = (id) => document.getElementById(id);
const token = new URLSearchParams(location.hash.slice(1)).get("token");
const credentials = { Authorization: `Bearer ${token}` };

function showExpired() {
  byId("opened").hidden = true;
  byId("expired").hidden = false;
}

async function open() {
  const intake = await call(`${prefix}/intakes/current`, credentials);
  byId("opened").hidden = false;
  const address = `${prefix}/intakes/${intake.id}`;
  mountIntake(document.querySelector("[data-intake]"), { address, credentials, intake, onRefused: showExpired });
  const documents = `${prefix}/applicants/${intake.applicant_id}/documents`;
  mountDocuments(byId("own-documents"), { address: documents, credentials, onRefused: showExpired });
  mountCoach(document.querySelector("[data-coach]"), { token });
}

const tabs = [...document.querySelectorAll("[role=tab]")];

function showTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  history.replaceState(chosen.id, ""); // it outlasts a reload
  if (chosen.id === "coach-tab") byId("coach").querySelector("form").scrollIntoView({ block: "nearest" });
}

for (const tab of tabs) tab.addEventListener("click", () => showTab(tab));
showTab(tabs.find(({ id }) => id === history.state) ?? tabs[0]);

addEventListener("hashchange", () => location.reload()); // a new link, pasted over the old one

if (!/^\w+$/.test(token ?? "")) showExpired();
else {
  open().catch((error) => {
    if ([401, 403, 404].includes(error.status)) showExpired();
    else Object.assign(byId("unreachable"), { textContent: error.message, hidden: false });
  });
}
