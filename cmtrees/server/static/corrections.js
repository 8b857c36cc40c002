// The links and the English tree of the pair on show, which the user may correct.

import { $, element, onSubmit } from "./dom.js";
import { LinkEditor } from "./links.js";

const LINES_AROUND = 2;
// A link that was typed with a score keeps it.
const written = (link) => $("links").defaultValue.split(" ").find((one) => one.startsWith(`${link.join("-")}:`)) ?? link.join("-");
// A field's default value is the text in use, so any other value is a draft.
const draftIn = (field) => field.value !== field.defaultValue && field.value;

let correct;
const editor = new LinkEditor($("link-editor"), $("link-hint"), (links) => correct({ links: links.map(written).join(" ") }, { undo: "the change of links" }));

/** `action(change, { from, undo })`: `from` is the field whose draft the change uses up. */
export function onCorrection(action) {
  correct = action;
  for (const name of ["links", "tree"]) {
    onSubmit($(`${name}-form`), () => correct({ [name]: $(name).value }, { from: name, undo: `the change of ${name}` }));
    $(`restore-${name}`).onclick = ({ target }) => {
      if (target.ariaDisabled !== "true") correct({ [name]: undefined }, { from: name, undo: `restoring the ${name}` });
    };
  }
}

export const drafts = () => ({ "typed-links": draftIn($("links")), "typed-tree": draftIn($("tree")) });

export function setDrafts(work) {
  $("tree-fault").hidden = true;
  for (const name of ["links", "tree"]) {
    $(name).defaultValue = "";
    $(name).value = work[`typed-${name}`] ?? "";
    if ($(name).value || work[name]) $(name).closest("details").open ||= name === "tree" || Boolean($(name).value);
  }
}

export const setWords = (sides) => editor.setWords(sides);

export function showCorrections(fields, reply, from) {
  editor.setLinks(reply.links, reply.kept);
  for (const [name, text] of [["links", reply.links_text], ["tree", reply.indented]]) {
    const draft = name !== from && draftIn($(name));
    $(name).defaultValue = text;
    $(name).value = draft === false ? text : draft;
    $(`restore-${name}`).ariaDisabled = fields[name] === undefined && draft === false;
  }
  if (from === "tree") $("tree-fault").hidden = true;
}

/** Select the place in the field, and show it with the lines around it. */
export function markFault([before, place, after]) {
  const [above, below] = [before.split("\n"), after.split("\n")];
  $("tree").value = before + place + after;
  $("tree").focus();
  $("tree").setSelectionRange(before.length, before.length + place.length);
  $("tree").scrollTop = ($("tree").scrollHeight * above.length) / (above.length + below.length) - $("tree").clientHeight / 2;
  $("tree-fault").replaceChildren(
    above.slice(-LINES_AROUND - 1).join("\n"),
    element("mark", {}, place),
    below.slice(0, LINES_AROUND + 1).join("\n"),
  );
  $("tree-fault").hidden = false;
}

for (const name of ["links", "tree"]) $(name).addEventListener("input", () => ($(`restore-${name}`).ariaDisabled = false));
$("tree").addEventListener("input", () => ($("tree-fault").hidden = true));
