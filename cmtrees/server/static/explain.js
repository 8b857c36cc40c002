// "Why is this invalid?"

import { $, capitalised, element, fillWords, onSubmit, submitOnEnter } from "./dom.js";
import { figure } from "./figures.js";
import { Channel } from "./server.js";

const channel = new Channel($("explain-status"), $("verdicts"));
const NAMES = { ec: "Equivalence Constraint", natural: "Natural" };
let language, pair, asked;

export function startExplaining(chosenLanguage, sides) {
  language = chosenLanguage;
  $("explain-form").reset();
  fillWords($("palette"), sides, (side, place) => {
    $("mixed").value = `${$("mixed").value.trimEnd()} ${sides[side][place]}`.trimStart();
    forget();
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

function check() {
  asked = true;
  channel.ask("explain", { ...pair, mixed: $("mixed").value }, ({ verdicts }) => {
    const isChosen = ({ theory, frame }) => theory === $("options").elements.theory.value
      && (!frame || (frame === "en") === ($("frame").value === "en"));
    $("verdicts").replaceChildren(...verdicts.map((verdict) => verdictRow(verdict, isChosen(verdict))));
    if ($("explain-section").contains(document.activeElement)) $("verdicts").scrollIntoView({ block: "nearest" });
  }, () => $("verdicts").replaceChildren());
}

function verdictRow({ theory, frame, allowed, rule, node, safeguard, svg }, open) {
  const name = frame ? `Matrix Language, ${frame === "en" ? "English" : language.name} frame` : NAMES[theory];
  const parts = [
    element("span", { className: allowed ? "badge allowed" : "badge" }, allowed ? "Allowed" : "Not allowed"),
    element("b", {}, name),
  ];
  if (!allowed) {
    const place = node ? ["At ", element("mark", {}, node), ". "] : [];
    parts.push(element("span", { className: "reason" }, ...place, `${capitalised(rule)}.`));
  } else if (safeguard) {
    parts.push(element("span", { className: "reason" }, `But a safeguard holds it back. ${safeguard}`));
  }
  if (!svg) return element("div", { className: "verdict" }, ...parts);
  return element("details", { className: "verdict", open }, element("summary", {}, ...parts), figure(svg, "verdict.svg"));
}

onSubmit($("explain-form"), check);
submitOnEnter($("mixed"));
$("explain-form").onreset = $("mixed").oninput = forget;
