import { addressOf, currentView, keep, showHistory, views, workInAddress } from "./address.js";
import { $ } from "./dom.js";
import { findLanguage, setLanguages, showLanguage } from "./languages.js";
import "./pair.js";
import "./parse.js";
import { Channel } from "./server.js";

const opened = new Set();

function showView() {
  document.body.dataset.view = currentView();
  for (const view in views) $(`${view}-view`).hidden = view !== currentView();
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.dataset.view === currentView());
}

function followAddress() {
  const [view, work] = [currentView(), workInAddress()];
  showView();
  showLanguage(findLanguage(work["typed-language"] ?? work.language));
  if (!opened.has(view) || addressOf(view) !== location.hash) views[view].restore(work);
  opened.add(view);
  keep(view);
}

showView();
showHistory();
new Channel($("page-status")).ask("languages", undefined, ({ languages }) => {
  setLanguages(languages);
  $("language").onchange = () => {
    showLanguage(findLanguage());
    views[currentView()].setLanguage(findLanguage());
    keep(currentView());
  };
  addEventListener("popstate", followAddress);
  followAddress();
});
