import { $, button, plural, save } from "./dom.js";
import { sentenceItem } from "./figures.js";
import { editSentence, explainAgain } from "./explain.js";
import { Channel } from "./server.js";

const ENDINGS = { trees: "trees", text: "txt", tagged: "tagged.txt", jsonl: "jsonl", conllu: "conllu" };
const NOTES = {
  ec: "A switch must break neither language’s word order.",
  matrix: "The frame gives the word order and function words; the other language gives content words and whole phrases.",
  natural: "Whatever bilinguals are seen to do, with the likeliest first.",
};

const list = $("variants");
const listing = new Channel($("variants-status"), list);
let language, pair;
// The request behind the list, which "more" and the downloads repeat.
let shown;

export function chosenOptions() {
  const { theory, frame, romanize } = $("options").elements;
  return { theory: theory.value, frame: theory.value === "matrix" ? frame.value : "", roman: romanize.checked && "yes" };
}

export function setOptions(work) {
  const { theory, frame, romanize } = $("options").elements;
  $("options").reset();
  theory.value = work.theory;
  frame.value = work.frame === "en" ? "en" : "translation";
  romanize.checked = Boolean(work.roman);
}

export function showVariants(chosenLanguage, fields) {
  [language, pair] = [chosenLanguage, fields];
  const theory = $("options").elements.theory.value;
  $("frame-choice").hidden = theory !== "matrix";
  $("romanize-choice").hidden = !language.romanizer;
  $("frame").options[0].textContent = language.name;
  $("theory-note").textContent = `${NOTES[theory]} Click a sentence for its tree.`;
  shown = {
    ...pair,
    theory,
    frame: theory === "matrix" ? $("frame").value : undefined,
    romanize: $("romanize").checked && !$("romanize-choice").hidden,
  };
  $("more").onclick = null;
  load(0);
  explainAgain(shown);
}

function load(start) {
  const failed = () => start || show({ sentences: [], found: 0 }, 0);
  listing.ask("variants", { ...shown, start }, (reply) => show(reply, start), failed);
}

function show({ sentences, found, at_limit, reason }, start) {
  const items = sentences.map((sentence, place) => sentenceItem(sentence, language, {
    note: `${plural(switches(sentence.languages), "switch", "es")}, score ${sentence.score.toFixed(2)}`,
    open: start + place === 0,
    fileName: `mixed-${start + place + 1}.svg`,
    buttons: [button("Edit and check", () => editSentence(sentence.tokens.join(" ")))],
  }));
  if (start) list.append(...items);
  else list.replaceChildren(...items);
  if (start) items[0]?.querySelector("summary").focus();
  const count = list.children.length;
  $("more").hidden = count >= found;
  $("more").onclick = () => load(count);
  $("downloads").hidden = !found;
  $("arcs-note").hidden = !found || !shown.tree;
  $("download-label").textContent = found > 1 ? `Download all ${found} as` : "Download as";
  $("found").textContent = found ? `Showing ${count} of ${at_limit ? `${shown.theory === "natural" ? "the likeliest" : "a sample of"} ${found}` : `${found} found`}.`
    : reason ? `No mixed sentence: ${reason}. Check the links, or try another theory.` : "";
}

function switches(languages) {
  const spoken = languages.filter((code) => code !== "other" && code !== "mixed");
  return spoken.filter((code, place) => place && code !== spoken[place - 1]).length;
}

$("options").onchange = () => showVariants(language, pair);
$("options").onsubmit = (event) => event.preventDefault();
$("downloads").onclick = ({ target: { dataset: { format } } }) => {
  if (!format) return;
  // Each has a channel of its own, so that none takes the place of another.
  new Channel($("variants-status")).ask("download", { ...shown, format }, ({ file }) => save(`mixed.${ENDINGS[format]}`, file));
};
