// The typed pair, its links and its paired tree. Variants and verdicts follow each change.

import { $, button, element, onSubmit, plural, save, submitOnEnter } from "./dom.js";
import { explainAgain, startExplaining } from "./explain.js";
import { figure } from "./figures.js";
import { LinkEditor } from "./links.js";
import { Channel } from "./server.js";
import { showVariants } from "./variants.js";

// Up to this many words, the variants fit beside the links, where a correction shows at once.
const SHORT = 10;

const typed = new Channel($("pair-status"), $("results"));
const corrected = new Channel($("links-status"), $("paired"));
const editor = new LinkEditor($("link-editor"), $("link-hint"), (links) => correct({ links: pharaoh(links) }));
const pharaoh = (links) => links.map((link) => link.join("-")).join(" ");

let language;
// The fields of the pair on show, and the same with the corrections that are on their way.
let accepted, wanted;

export function setPairLanguage(chosen) {
  language = chosen;
  typed.cancel();
  corrected.cancel();
  $("results").hidden = true;
  $("translation").lang = language.code;
  $("sample-choice").hidden = !language.samples.length;
  const options = language.samples.map(([english], value) => element("option", { value }, english));
  $("sample").replaceChildren(element("option", { value: "" }, "Choose…"), ...options);
  const [english, translation] = language.samples[0] ?? ["", ""];
  // An example, but never in place of what the user has typed.
  if ([$("english"), $("translation")].every((field) => !field.value || field.value === field.dataset.sample)) {
    fill(english, translation);
  }
}

function fill(english, translation) {
  $("english").value = $("english").dataset.sample = english;
  $("translation").value = $("translation").dataset.sample = translation;
}

function mix() {
  const fields = { language: language.code, english: $("english").value, translation: $("translation").value };
  corrected.cancel();
  typed.ask("project", fields, (reply) => {
    corrected.cancel();
    $("results").hidden = false;
    const longest = Math.max(...[reply.english, reply.translation].map((words) => words.length));
    $("results").classList.toggle("short", longest <= SHORT);
    if (!reply.in_script) {
      typed.say(`The translation has no ${language.script} letters, so its links and trees will be poor. Write it in ${language.script}, or choose other languages above.`, { error: true });
    }
    editor.setWords([reply.english, reply.translation]);
    startExplaining(language, [reply.english, reply.translation]);
    show(fields, reply);
  }, () => ($("results").hidden = true));
}

function correct(change) {
  const fields = (wanted = { ...wanted, ...change });
  corrected.cancel();
  corrected.status = $("tree" in change ? "tree-status" : "links-status");
  corrected.ask("project", fields, (reply) => show(fields, reply), () => {
    wanted = accepted.fields;
    editor.setLinks(accepted.reply.links, accepted.reply.kept);
  });
}

function show(fields, reply) {
  accepted = { fields, reply };
  wanted = fields;
  editor.setLinks(reply.links, reply.kept);
  $("links").value = pharaoh(reply.links);
  $("tree").value = reply.tree;
  $("restore-links").setAttribute("aria-disabled", fields.links === undefined);
  $("restore-tree").setAttribute("aria-disabled", fields.tree === undefined);
  const lost = reply.brackets - reply.kept_brackets;
  $("brackets").textContent = `The English tree, and below it the same tree in ${language.name} order.`
    + (lost > 0 ? ` ${lost} of ${plural(reply.brackets, "phrase")} dissolved, as the translation splits them.` : "");
  const download = button("Download trees", () => save("paired.trees", reply.trees));
  $("paired").replaceChildren(figure(reply.svg, "paired.svg", download));
  showVariants(language, fields);
  explainAgain(fields);
}

onSubmit($("pair-form"), mix);
onSubmit($("links-form"), () => correct({ links: $("links").value }));
onSubmit($("tree-form"), () => correct({ tree: $("tree").value }));
$("restore-links").onclick = () => correct({ links: undefined });
$("restore-tree").onclick = () => correct({ tree: undefined });
for (const field of [$("english"), $("translation")]) {
  submitOnEnter(field);
  field.oninput = () => ($("sample").value = "");
}
$("sample").onchange = () => {
  if (!$("sample").value) return;
  fill(...language.samples[$("sample").value]);
  mix();
};
