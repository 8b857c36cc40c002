// The menu of language pairs.

import { $, button, element } from "./dom.js";

let languages = [];

export function fillMenu(offered) {
  languages = offered;
  $("language").append(...languages.map(({ code, name }) => element("option", { value: code }, `English and ${name}`)));
}

/** An unknown code, or none, gives the language in the menu. */
export const findLanguage = (code) => languages.find((one) => one.code === code) ?? languages[$("language").selectedIndex];

export function showLanguage({ code, name, tag }) {
  $("language").value = code;
  $("other-tag").textContent = `_${tag}`;
  for (const place of document.querySelectorAll("[data-language-name]")) place.textContent = name;
}

/** Say that the text is in another language, with a button that changes the menu and calls `redo`. */
export function suggestLanguage(channel, used, code, redo) {
  const language = findLanguage(code);
  channel.say(`This looks like ${language.name}, but Languages is set to English and ${used.name}.`, "warning");
  channel.status.append(button(`Use English and ${language.name}`, () => {
    showLanguage(language);
    redo(language);
  }));
}
