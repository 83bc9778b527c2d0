// Keeps a page's parts up to date for as long as one of them has `data-waiting`.

import { request } from "./console.js";
import { replaceParts } from "./parts.js";

const EVERY_MS = 3000;

async function refresh() {
  if (!document.hidden) await request(location.href).then((answer) => answer.text()).then(replaceParts, () => {});
  follow();
}

function follow() {
  if (document.querySelector("[data-waiting]")) setTimeout(refresh, EVERY_MS);
}

follow();
