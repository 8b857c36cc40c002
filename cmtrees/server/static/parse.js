import { $, element, onSubmit, plural, save, submitOnEnter } from "./dom.js";
import { sentenceItem } from "./figures.js";
import { Channel } from "./server.js";

const OPEN_AT_FIRST = 3;
const channel = new Channel($("parse-status"), $("parsed"));
let language;

export function setParseLanguage(chosen) {
  language = chosen;
  channel.cancel();
  $("parsed").hidden = true;
}

function parse() {
  const format = $("parse-form").elements.format.value;
  channel.ask("parse", { language: language.code, text: $("text").value, format }, ({ model, sentences, file }) => {
    const parsed = sentences.filter((sentence) => !sentence.fault).length;
    $("parse-summary").textContent = `Parsed ${parsed} of ${plural(sentences.length, "sentence")} with ${model}. Click one to show or hide its tree.`;
    $("parses").replaceChildren(...sentences.map(item));
    $("download-parses").textContent = format === "conllu" ? "Download CoNLL-U" : "Download trees";
    $("download-parses").onclick = () => save(format === "conllu" ? "parsed.conllu" : "parsed.trees", file);
    $("parsed").hidden = false;
  }, () => ($("parsed").hidden = true));
}

function item(sentence, place) {
  const { line, fault, confidence } = sentence;
  if (fault) return element("li", { className: "error" }, `Line ${line} was not parsed: ${fault}.`);
  return sentenceItem(sentence, {
    note: `line ${line}${confidence === null ? "" : `, confidence ${confidence.toFixed(2)}`}`,
    open: place < OPEN_AT_FIRST,
    fileName: `parsed-${line}.svg`,
  });
}

onSubmit($("parse-form"), parse);
submitOnEnter($("text"), { lines: true });
$("parse-formats").onchange = () => $("text").value.trim() && parse();
