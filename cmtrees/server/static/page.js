import { $, element } from "./dom.js";
import { setPairLanguage } from "./pair.js";
import { setParseLanguage } from "./parse.js";
import { Channel } from "./server.js";

function showView() {
  const view = location.hash === "#parse" ? "#parse" : "#mix";
  $("mix-view").hidden = view !== "#mix";
  $("parse-view").hidden = view !== "#parse";
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.hash === view);
}

function setLanguage(language) {
  for (const place of document.querySelectorAll("[data-language-name]")) place.textContent = language.name;
  setPairLanguage(language);
  setParseLanguage(language);
}

addEventListener("hashchange", showView);
showView();
new Channel($("page-status")).ask("languages", undefined, ({ languages }) => {
  $("language").append(...languages.map(({ code, name }) => element("option", { value: code }, `English and ${name}`)));
  $("language").onchange = () => setLanguage(languages[$("language").selectedIndex]);
  setLanguage(languages[0]);
});
