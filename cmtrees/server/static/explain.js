// "Why is this invalid?"

import { keep } from "./address.js";
import { $, capitalised, element, fillWords, onSubmit, submitOnEnter } from "./dom.js";
import { figure } from "./figures.js";
import { Channel } from "./server.js";

const channel = new Channel($("explain-status"), $("verdicts"));
const NAMES = { ec: "Equivalence Constraint", natural: "Natural" };
let language, pair, asked;

export const typedMix = () => ({ mixed: $("mixed").value, checked: asked && "yes" });

export function setTypedMix({ mixed = "", checked }) {
  forget();
  $("mixed").value = mixed;
  asked = Boolean(checked);
}

export function startExplaining(chosenLanguage, sides) {
  language = chosenLanguage;
  fillWords($("palette"), sides, (side, place) => {
    $("mixed").value = `${$("mixed").value.trimEnd()} ${sides[side][place]}`.trimStart();
    edited();
  });
}

/** A verdict holds only for the links and the tree that it was given with. */
export function explainAgain(fields) {
  pair = fields;
  if (asked) check();
}

export function editSentence(text) {
  $("mixed").value = text;
  $("mixed").focus();
  check();
}

function forget() {
  asked = false;
  channel.cancel();
  $("verdicts").replaceChildren();
}

function edited() {
  forget();
  keep("mix");
}

function check() {
  asked = true;
  keep("mix");
  channel.ask("explain", { ...pair, mixed: $("mixed").value }, ({ verdicts }) => {
    const read = verdicts.filter((verdict) => verdict.readable);
    const chosen = read.find(({ theory, frame }) => theory === $("options").elements.theory.value
      && (!frame || (frame === "en") === ($("frame").value === "en")));
    const spelled = chosen?.read_as ? [element("p", { className: "note" }, `Read as: ${chosen.read_as}`)] : [];
    $("verdicts").replaceChildren(...spelled, ...read.map((verdict) => verdictRow(verdict, verdict === chosen)));
    if (!read.length) channel.say(`This is not a mix of the pair: ${verdicts[0].rule}.`, "warning");
    if ($("explain-section").contains(document.activeElement)) $("verdicts").scrollIntoView({ block: "nearest" });
  }, () => $("verdicts").replaceChildren());
}

function verdictRow({ theory, frame, allowed, rule, node, safeguard, score, svg }, open) {
  const name = frame ? `Matrix Language, ${frame === "en" ? "English" : language.name} frame` : NAMES[theory];
  const parts = [
    element("span", { className: "note" }, score === null ? "" : `score ${score.toFixed(2)}`),
    element("span", { className: allowed ? "badge allowed" : "badge" }, allowed ? "Allowed" : "Not allowed"),
    element("b", {}, name),
  ];
  if (!allowed) {
    const place = node ? ["At ", element("mark", {}, node), ". "] : [];
    parts.push(element("span", { className: "reason" }, ...place, `${capitalised(rule)}.`));
  } else if (safeguard) {
    parts.push(element("span", { className: "reason" }, `The theory allows it, but a safeguard keeps it off the list. ${safeguard}`));
  }
  if (!svg) return element("div", { className: "verdict" }, ...parts);
  return element("details", { className: "verdict", open }, element("summary", {}, ...parts), figure(svg, "verdict.svg"));
}

onSubmit($("explain-form"), check);
submitOnEnter($("mixed"));
$("mixed").oninput = edited;
$("explain-form").onreset = () => {
  $("mixed").value = "";
  edited();
};
