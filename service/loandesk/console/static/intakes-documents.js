// The applicant's own documents (templates/intakes/documents.html). They see only whether a file could be opened.

import { element } from "./element.js";
import { call } from "./intakes.js";
import { sendEach } from "./sending.js";

const EVERY_MS = 2000;

export function mountDocuments(root, { address, credentials, onRefused }) {
  const [sent, list] = [".sent", ".documents"].map((selector) => root.querySelector(selector));
  let known = [];
  let sending = 0;
  let timer;

  function show(documents) {
    known = documents;
    documents.forEach(({ name, error }, at) => {
      const state = element("span", `badge ${error ? "bad" : "good"}`, error ? "Can't be opened" : "Received");
      const item = element("li", "", element("div", "row spread", element("bdi", "", name), state));
      if (error) item.append(element("p", "small", error.detail));
      // Only what has changed is touched, so that a screen reader hears each once.
      if (!list.children[at]) list.append(item);
      else if (!list.children[at].isEqualNode(item)) list.children[at].replaceWith(item);
    });
  }

  async function refresh() {
    let isSettled = false;
    try {
      show((await call(`${address}?limit=100`, credentials)).items);
      isSettled = known.every(({ finished_at }) => finished_at);
    } catch (error) {
      if (error.status === 401) return onRefused();
      isSettled = [403, 404].includes(error.status);
    }
    clearTimeout(timer);
    if (!isSettled) timer = setTimeout(refresh, EVERY_MS);
  }

  async function send(file) {
    const body = new FormData();
    body.append("file", file);
    const { id } = await call(address, credentials, { method: "POST", body });
    const isRepeat = known.some((each) => each.id === id);
    await refresh();
    return isRepeat ? "You have already added it." : null;
  }

  root.addEventListener("change", ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (!sending++) sent.replaceChildren();
    sendEach(files, sent, Number(root.dataset.maxDocumentBytes), send).then(() => sending--);
  });
  refresh();
}
