// The typed pair and its paired tree. Variants and verdicts follow each change.

import { keep, setAside, views } from "./address.js";
import { drafts, markFault, onCorrection, setDrafts, setWords, showCorrections } from "./corrections.js";
import { $, button, element, onSubmit, plural, save, submitOnEnter } from "./dom.js";
import { setTypedMix, startExplaining, typedMix } from "./explain.js";
import { figure } from "./figures.js";
import { findLanguage, suggestLanguage } from "./languages.js";
import { Channel } from "./server.js";
import { chosenOptions, setOptions, showVariants } from "./variants.js";

// Up to this many words, the variants fit beside the links, where a correction shows at once.
const SHORT = 10;

const mixing = new Channel($("pair-status"), $("results"));
const correcting = new Channel($("links-status"), $("paired"));

for (const name of ["english", "translation"]) mixing.clearOnInput($(name));
for (const name of ["links", "tree"]) new Channel($(`${name}-status`)).clearOnInput($(name));

let language;
// The fields of the pair on show, the server's reply to them, and the fields with the corrections that are on their way.
let pair, reply, wanted;

const mixedWith = (code) => findLanguage(code, "mix");
const typed = () => ({ language: language?.code, english: $("english").value.trim(), translation: $("translation").value.trim() });
const isTyped = (english, translation) => english === typed().english && translation === typed().translation;
const isSample = () => isTyped("", "") || language.samples.some((sample) => isTyped(...sample));
const edits = () => Object.entries(typed()).filter(([name, value]) => value !== pair?.[name]);
const results = () => ({ ...pair, ...drafts(), ...chosenOptions(), ...typedMix() });

views.mix = {
  isBlank: () => !pair && isSample(),
  work() {
    if (this.isBlank()) return { language: language.code };
    return { ...results(), ...Object.fromEntries(edits().map(([name, value]) => [`typed-${name}`, value])) };
  },
  restore(work) {
    useLanguage(findLanguage());
    const [english, translation] = language.samples[0] ?? ["", ""];
    $("english").value = work["typed-english"] ?? work.english ?? english;
    $("translation").value = work["typed-translation"] ?? work.translation ?? translation;
    mixing.cancel();
    correcting.cancel();
    $("results").hidden = true;
    setDrafts(work);
    setOptions(work);
    setTypedMix(work);
    pair = reply = undefined;
    if (work.english) {
      const { english, translation, links, tree } = work;
      pair = { language: mixedWith(work.language).code, english, translation, links, tree };
      project(pair);
    }
    noteChange();
  },
  setLanguage(chosen) {
    // An example, but never in place of what the user has typed.
    if (isSample()) replaceWork("the change of language", {});
    else useLanguage(chosen);
    noteChange();
  },
};

function useLanguage(chosen) {
  language = chosen;
  $("translation").lang = language.code;
  $("sample-choice").hidden = !language.samples.length;
  const options = language.samples.map(([english], value) => element("option", { value }, english));
  $("sample").replaceChildren(element("option", { value: "" }, "Choose…"), ...options);
}

function replaceWork(change, work) {
  setAside("mix", change);
  views.mix.restore({ ...chosenOptions(), ...work });
}

function noteChange() {
  const isStale = Boolean(reply) && edits().length > 0;
  $("results").classList.toggle("stale", isStale);
  $("pair-changed").hidden = !isStale;
  keep("mix");
}

function mix() {
  // The same pair is asked for again, as its last request may have been lost.
  if (pair && !edits().length) return project(pair);
  // The server carries the corrections over to the words that are still there.
  const { language: code, ...earlier } = reply ? pair : {};
  const hasEnglish = earlier.english === typed().english;
  const kept = code === language.code ? { earlier } : { tree: hasEnglish ? earlier.tree : undefined };
  project({ ...typed(), ...kept }, () => {
    if (pair) setAside("mix", "the new pair", results());
    setDrafts({ "typed-tree": (hasEnglish && drafts()["typed-tree"]) || undefined });
    setTypedMix({});
  });
}

function project(fields, makeRoom) {
  const suggest = (code) => suggestLanguage(mixing, "mix", mixedWith(fields.language), code, (chosen) => {
    useLanguage(chosen);
    mix();
  });
  correcting.cancel();
  mixing.ask("project", fields, (answer) => {
    const { script } = mixedWith(fields.language);
    const sides = [answer.english, answer.translation];
    correcting.cancel();
    makeRoom?.();
    $("results").hidden = false;
    $("results").classList.toggle("short", sides.every((words) => words.length <= SHORT));
    if (answer.likelier) suggest(answer.likelier);
    else if (!answer.in_script) {
      mixing.say(`The translation has no ${script} letters, so its links and trees will be poor. Write it in ${script}, or change Languages.`, "warning");
    }
    setWords(sides);
    startExplaining(mixedWith(fields.language), sides);
    show(fields, answer);
  }, ({ likelier }) => likelier && suggest(likelier));
}

function correct(change, { from, undo } = {}) {
  const fields = (wanted = { ...wanted, ...change });
  correcting.cancel();
  correcting.status = $("tree" in change ? "tree-status" : "links-status");
  correcting.ask("project", { ...fields, before: reply.tree }, (answer) => {
    // Each correction is a step of its own, so that undoing takes back no more than it says.
    const isChanged = answer.tree !== reply.tree || answer.links_text !== reply.links_text;
    const isDraftLost = from && change[from] === undefined;
    const used = isDraftLost ? {} : { [`typed-${from}`]: false };
    if (isChanged || isDraftLost) setAside("mix", undo, { ...views.mix.work(), ...used });
    show(fields, answer, from);
  }, ({ marked }) => {
    wanted = pair;
    showCorrections(pair, reply);
    if (marked) markFault(marked);
    keep("mix");
  });
}

function show({ language: code, english, translation }, answer, from) {
  const { links, tree } = answer.corrections;
  pair = wanted = { language: code, english, translation, links: links ?? undefined, tree: tree ?? undefined };
  reply = answer;
  const mixed = mixedWith(pair.language);
  showCorrections(pair, reply, from);
  const lost = reply.brackets - reply.kept_brackets;
  $("brackets").textContent = `The English tree, and below it the same tree in ${mixed.name} order.`
    + (lost > 0 ? ` ${lost} of ${plural(reply.brackets, "phrase")} dissolved, as the translation splits them.` : "");
  const download = button("Download trees", () => save("paired.trees", answer.trees));
  $("paired").replaceChildren(figure(reply.svg, "paired.svg", download));
  showVariants(mixed, pair);
  noteChange();
}

onSubmit($("pair-form"), mix);
onCorrection(correct);
$("results").oninput = () => keep("mix");
for (const field of [$("english"), $("translation")]) {
  submitOnEnter(field);
  field.oninput = () => {
    $("sample").value = "";
    noteChange();
  };
}
$("sample").onchange = ({ target: { value } }) => {
  if (!value) return;
  const [english, translation] = language.samples[value];
  replaceWork("the sample", { english, translation });
  $("sample").value = value;
};
