import { keep, setAside, views } from "./address.js";
import { $, element, onSubmit, plural, save, submitOnEnter } from "./dom.js";
import { sentenceItem } from "./figures.js";
import { findLanguage, suggestLanguage } from "./languages.js";
import { Channel } from "./server.js";

const OPEN_AT_FIRST = 3;
const COLUMNS = ["Word", "Lemma", "Tag", "Features", "Confidence"];
const channel = new Channel($("parse-status"), $("parsed"));
const formats = $("parse-form").elements.format;
// `asked` is the text behind the parses, which the field may have moved on from.
let language, asked;

views.parse = {
  isBlank: () => !$("text").value && !asked,
  work: () => ({
    language: language?.code,
    format: formats.value,
    text: asked,
    "typed-text": $("text").value !== (asked ?? "") && $("text").value,
  }),
  restore(work) {
    $("parse-form").reset();
    formats.value = work.format;
    $("text").value = work["typed-text"] ?? work.text ?? "";
    $("parsed").hidden = true;
    asked = work.text;
    this.setLanguage(findLanguage());
  },
  setLanguage(chosen) {
    language = chosen;
    $("example").hidden = !language.example;
    for (const one of formats) one.disabled = !language.formats.includes(one.value);
    if (!language.formats.includes(formats.value)) formats.value = language.formats[0];
    channel.cancel();
    if (asked) parse(asked);
    else noteChange();
  },
};

function parse(text = $("text").value) {
  const format = formats.value;
  asked = text;
  noteChange();
  channel.ask("parse", { language: language.code, text, format }, ({ model, likelier, sentences, file }) => {
    const parsed = sentences.filter((sentence) => !sentence.fault).length;
    $("parse-summary").textContent = `Parsed ${parsed} of ${plural(sentences.length, "sentence")} with ${model}. Click one to show or hide its tree.`;
    $("parses").replaceChildren(...sentences.map(item));
    $("download-parses").textContent = format === "conllu" ? "Download CoNLL-U" : "Download trees";
    $("download-parses").onclick = () => save(format === "conllu" ? "parsed.conllu" : "parsed.trees", file);
    $("parsed").hidden = false;
    $("parsed").dataset.format = format;
    noteChange();
    if (likelier) suggestLanguage(channel, "parse", language, likelier, (chosen) => views.parse.setLanguage(chosen));
  }, () => {
    $("parsed").hidden = true;
    noteChange();
  });
}

function item(sentence, place) {
  const { line, fault, confidence } = sentence;
  if (fault) return element("li", { className: "error" }, `Line ${line} was not parsed: ${fault}.`);
  return sentenceItem(sentence, language, {
    note: `line ${line}${confidence === null ? "" : `, confidence ${confidence.toFixed(2)}`}`,
    open: place < OPEN_AT_FIRST,
    fileName: `parsed-${place + 1}.svg`,
    below: wordTable(sentence),
  });
}

/** With the columns that the parser fills, if it says more than the tree shows. */
function wordTable({ words, doubtful }) {
  const filled = COLUMNS.filter((_, column) => words.some((word) => word[column] !== "_"));
  if (filled.length <= 2) return [];
  const row = (tag, cells, className = "") => element("tr", { className }, ...filled.map((name) => {
    const text = cells[COLUMNS.indexOf(name)];
    return element(tag, { className: name.toLowerCase() }, name === "Features" ? text.replaceAll("|", " ").replace(/^_$/, "") : text);
  }));
  const rows = words.map((word, place) => row("td", word, doubtful.includes(place) ? "unsure" : ""));
  return [element("table", {}, row("th", COLUMNS), ...rows)];
}

function noteChange() {
  document.body.dataset.parsed = $("parsed").hidden ? "" : $("parsed").dataset.format;
  const isStale = !$("parsed").hidden && $("text").value !== asked;
  $("parsed").classList.toggle("stale", isStale);
  $("text-changed").hidden = !isStale;
  keep("parse");
}

onSubmit($("parse-form"), () => parse());
submitOnEnter($("text"), { lines: true });
$("text").oninput = noteChange;
channel.clearOnInput($("text"));
$("parse-formats").onchange = () => ($("text").value.trim() ? parse() : noteChange());
$("example").onclick = () => {
  setAside("parse", "the example");
  $("text").value = language.example;
  parse();
};
