// Where /review gets its deal: the example, the address, or what was pasted or dropped.

import { NeedsKey, useKey } from "./api.js";
import { dealOf, recordsIn } from "./deal-records.js";
import { byId, copy, count, element } from "./dom.js";
import { EXAMPLE_DEAL } from "./examples.js";
import { Viewer } from "./viewer.js";

const TYPING_PAUSE_MS = 200;
const LONGEST_LINKED_TEXT = 60000;
const MOST_DEALS_OFFERED = 1000;
const NO_LINK = "This deal is too long for a link. Send its file instead.";

const viewer = new Viewer(byId("viewer"));
let latest = 0;
let offered = [];
let pause;

const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("deal") ?? "";

async function open() {
  const [ticket, text] = [++latest, byId("pasted").value.trim()];
  let [deal, error] = [null, null];
  try {
    deal = text ? await dealOf(recordsIn(text).records[0]) : { ...(await dealOf(EXAMPLE_DEAL)), title: "An example deal" };
  } catch (caught) {
    error = caught;
  }
  if (ticket !== latest) return;
  byId("key-form").hidden = !(error instanceof NeedsKey);
  byId("pasted-error").textContent = error?.message ?? "";
  viewer.show(deal);
}

// The deal is kept after the # of the address, which the browser never sends to a server.
function enterOne(text) {
  byId("pasted").value = text;
  byId("link-note").textContent = "";
  const isKept = text.trim() && text.length < LONGEST_LINKED_TEXT;
  history.replaceState(null, "", `#${new URLSearchParams(isKept ? { deal: text } : {})}`);
  clearTimeout(pause);
  pause = setTimeout(open, TYPING_PAUSE_MS);
}

function offer({ records, unreadable }) {
  offered = records.slice(0, MOST_DEALS_OFFERED);
  const label = ({ id }, index) => (id === undefined ? `Number ${index + 1}` : String(id));
  byId("deals").replaceChildren(...offered.map((record, index) => element("option", {}, label(record, index))));
  const cut = records.length > offered.length ? ` The first ${offered.length} are listed.` : "";
  const lost = unreadable ? ` ${count(unreadable, "line")} could not be read.` : "";
  byId("deals-note").textContent = `This log has ${count(records.length, "deal")}.${cut}${lost}`;
}

function logIn(text) {
  try {
    const log = recordsIn(text);
    return log.records.length > 1 || log.unreadable ? log : null;
  } catch {
    return null; // Opening it says why.
  }
}

function enter(text) {
  const log = logIn(text);
  byId("log").hidden = !log;
  if (log) offer(log);
  enterOne(log ? JSON.stringify(offered[0]) : text);
}

function copyLink(button) {
  const isInTheLink = !byId("pasted").value.trim() || linkedText();
  if (isInTheLink) copy(location.href, button);
  else byId("link-note").textContent = NO_LINK;
}

function openAddress() {
  if (latest && linkedText() === byId("pasted").value) return;
  byId("pasted").value = linkedText();
  byId("log").hidden = true;
  open();
}

async function enterFile(file) {
  if (!file) return;
  const text = await file.text();
  if (text.trim()) enter(text);
  else byId("pasted-error").textContent = "That file is empty.";
}

byId("pasted").addEventListener("input", ({ target }) => enter(target.value));
byId("file").addEventListener("change", ({ target }) => enterFile(target.files[0]));
byId("deals").addEventListener("change", ({ target }) => enterOne(JSON.stringify(offered[target.selectedIndex])));
byId("copy-link").addEventListener("click", ({ target }) => copyLink(target));
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  useKey(byId("key").value);
  open();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  enterFile(event.dataTransfer.files[0]);
});
addEventListener("hashchange", openAddress);
openAddress();
