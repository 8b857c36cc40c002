// The menu of language pairs. Each view has those that its models know.

import { currentView } from "./address.js";
import { $, button, element } from "./dom.js";

let languages = [];

const title = ({ first, name }) => `${first.name} and ${name}`;
const isKnown = (language, view) => (view === "mix" ? language.mixes : language.formats.length > 0);
const offered = (view) => languages.filter((one) => isKnown(one, view));

export function setLanguages(all) {
  languages = all;
}

/** No code gives the language in the menu, and one that the view lacks gives its first. */
export const findLanguage = (code = $("language").value, view = currentView()) =>
  offered(view).find((one) => one.code === code) ?? offered(view)[0];

export function showLanguage(language) {
  const options = (some) => some.map((one) => element("option", { value: one.code }, title(one)));
  const others = offered(currentView()).filter((one) => one.first.code !== "en");
  $("language").replaceChildren(...options(offered(currentView()).filter((one) => !others.includes(one))));
  if (others.length) $("language").append(element("optgroup", { label: "Without English" }, ...options(others)));
  $("language").value = language.code;
  $("first-tag").textContent = `_${language.first.tag}`;
  $("other-tag").textContent = `_${language.tag}`;
  for (const place of document.querySelectorAll("[data-first-name]")) place.textContent = language.first.name;
  for (const place of document.querySelectorAll("[data-language-name]")) place.textContent = language.name;
}

/** Say that the text is in another language, with a button that changes the menu and calls `redo`. */
export function suggestLanguage(channel, view, used, code, redo) {
  const language = languages.find((one) => one.code === code);
  if (!isKnown(language, view)) return channel.say(`This looks like ${language.name}, which the loaded models do not know.`, "warning");
  channel.say(`This looks like ${language.name}, but Languages is set to ${title(used)}.`, "warning");
  channel.status.append(button(`Use ${title(language)}`, () => {
    showLanguage(language);
    redo(language);
  }));
}
