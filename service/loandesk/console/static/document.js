// A document's page: keeps the marked line in view, checks sums as they are typed, and waits for a reading.

import { request } from "./console.js";

const EVERY_MS = 2000;
const form = document.querySelector(".entering");

// A picture's height is known only once it has loaded, which moves the lines on it and below it.
let hasMoved = false;
for (const name of ["wheel", "touchmove", "keydown", "pointerdown"]) addEventListener(name, () => (hasMoved = true));
addEventListener("hashchange", () => (hasMoved = false));
for (const picture of document.querySelectorAll(".sheet img")) {
  picture.addEventListener("load", () => hasMoved || document.querySelector(".sheet :target")?.scrollIntoView());
}

/** Only a plain number. The server reads the rest, such as "1.2 lakh", and checks the sums again. */
function cents(name) {
  const typed = form.elements[`${form.elements.kind.value}.${name}`]?.value.trim() ?? "";
  const plain = typed.replace(/^[$₹£€]\s*/, "");
  return /^-?\d+(,\d{2,3})*(\.\d{1,2})?$/.test(plain) ? Math.round(plain.replaceAll(",", "") * 100) : NaN;
}

function checkSum() {
  const isSlip = form.elements.kind.value === "pay_slip";
  const [worked, given] = isSlip
    ? [cents("gross_pay") - cents("total_deductions"), cents("net_pay")]
    : [cents("opening_balance") + cents("money_in") - cents("money_out"), cents("closing_balance")];
  const off = Math.abs(worked - given);
  const addsUp = off === 0 || (isSlip && given % 100 === 0 && off < 100); // some payrolls pay whole rupees
  const shown = (amount) => (amount / 100).toLocaleString("en-US", { minimumFractionDigits: amount % 100 ? 2 : 0 });
  const sum = isSlip ? "gross pay less deductions is" : "the opening balance and the money in and out come to";
  const verdict = addsUp ? "These add up." : `These don't add up: ${sum} ${shown(worked)}, not ${shown(given)}.`;
  const line = form.querySelector(".sum");
  line.className = `sum ${addsUp ? "good" : "bad"}`;
  line.textContent = Number.isNaN(off) ? "" : verdict;
}

async function reloadOnceRead() {
  const html = await request(location.href).then((answer) => answer.text(), () => null);
  const isRead = html && !new DOMParser().parseFromString(html, "text/html").querySelector("[data-waiting]");
  if (isRead) location.reload();
  else setTimeout(reloadOnceRead, EVERY_MS);
}

form?.addEventListener("input", checkSum);
// A page that brings back a refused form holds what was typed, so it is not reloaded.
if (document.querySelector("[data-waiting]") && !document.querySelector("main form textarea, .entering")) {
  setTimeout(reloadOnceRead, EVERY_MS / 2);
}
