// A view's work lives in the page's address, after the #, so a reload or a shared link brings it back.

import { $ } from "./dom.js";

// A browser refuses a far longer address, as the server does a longer text.
const LONGEST = 100_000;

/** Each has `work()`, which gives its fields, `restore(fields)`, `isBlank()` and `setLanguage(language)`. */
export const views = {};

export const currentView = () => (location.hash.startsWith("#parse") ? "parse" : "mix");

export const workInAddress = () => Object.fromEntries(new URLSearchParams(location.hash.replace(/^[^?]*/, "")));

export function addressOf(view, work = views[view].work()) {
  const kept = Object.entries(work).filter(([, value]) => typeof value === "string" && value.length < LONGEST);
  return `#${view}?${new URLSearchParams(kept)}`;
}

/** Call it after any change. The view's tab leads back to the work too. */
export function keep(view) {
  const address = addressOf(view);
  sessionStorage.setItem(view, views[view].isBlank() ? `#${view}` : address);
  showHistory();
  if (view === currentView() && address !== location.hash) history.replaceState(history.state, "", address);
}

/** Call it before work is replaced. It stays one step back in the browser's history. */
export function setAside(view, change, work) {
  if (views[view].isBlank() || view !== currentView()) return;
  history.replaceState({ ...history.state, undone: change }, "", addressOf(view, work));
  history.pushState({ change }, "");
}

export function showHistory() {
  for (const link of document.querySelectorAll("nav a")) link.href = sessionStorage.getItem(link.dataset.view) ?? link.href;
  for (const [id, verb, change] of [["undo", "Undo", history.state?.change], ["redo", "Redo", history.state?.undone]]) {
    Object.assign($(id), { hidden: !change, textContent: `${verb} ${change}` });
  }
}

$("undo").onclick = () => history.back();
$("redo").onclick = () => history.forward();
// A tab takes the place of the steps ahead.
for (const link of document.querySelectorAll("nav a")) link.onclick = () => history.replaceState({ change: history.state?.change }, "");
