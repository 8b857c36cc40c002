"use strict";
const PAGE = 20;
const FIRST_SCORE = 3;
// A picture shrinks to fit the page, but no further than can be read.
const SMALLEST_SCALE = 0.6;

const byId = (id) => document.getElementById(id);
const { rows, packs, packSize } = JSON.parse(byId("data").textContent);
const folded = (text) => text.normalize().toLowerCase().replaceAll("’", "'");
rows.forEach((row, place) => {
  Object.assign(row, { place, searched: folded([row.id, row.text, ...row.written].join("\n")) });
});
const headings = [...document.querySelectorAll("#list th.figure")];
const view = { column: FIRST_SCORE, direction: 1, start: 0 };

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { textContent: text, className }),
  );
}

async function pictures(row) {
  const pack = atob(packs[Math.floor(row.place / packSize)]);
  const bytes = new Blob([Uint8Array.from(pack, (byte) => byte.charCodeAt(0))]);
  const stream = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).json())[row.place % packSize];
}

async function toggle(line, row) {
  const open = line.getAttribute("aria-expanded") !== "true";
  line.setAttribute("aria-expanded", open);
  if (!open) return line.nextSibling.remove();
  const detail = Object.assign(document.createElement("tr"), { className: "detail" });
  line.after(detail);
  const cell = Object.assign(add(detail, "td"), { colSpan: line.children.length });
  const { trees, fault } = await pictures(row);
  if (fault) return add(cell, "p", fault);
  const pair = add(cell, "div", "", "pair");
  [row.goldLine ? `Gold, from line ${row.goldLine}` : "Gold", "Predicted"].forEach((name, side) => {
    const figure = add(pair, "figure");
    add(figure, "figcaption", name);
    figure.insertAdjacentHTML("beforeend", trees[side]);
    const width = Number(figure.lastChild.getAttribute("width"));
    figure.style.setProperty("--full", `${width}px`);
    figure.style.setProperty("--least", `${width * SMALLEST_SCALE}px`);
  });
  if (pair.scrollWidth > pair.clientWidth) {
    cell.prepend(add(cell, "p", "These trees are wider than the page: scroll sideways.", "note"));
  }
}

// Sentences without a score come last, whichever way the list runs.
function compare(first, second) {
  const [a, b] = [first.figures[view.column], second.figures[view.column]];
  return (a === null) - (b === null) || (a - b) * view.direction;
}

function show() {
  const wanted = folded(byId("search").value.trim());
  const found = rows.filter((row) => row.searched.includes(wanted)).sort(compare);
  const page = found.slice(view.start, view.start + PAGE);
  const body = byId("list").tBodies[0];
  body.replaceChildren();
  for (const row of page) {
    const line = Object.assign(add(body, "tr", "", "sentence"), { tabIndex: 0 });
    row.figures.forEach((value, column) => {
      add(line, "td", value?.toFixed(column < FIRST_SCORE ? 0 : 1) ?? "–", "figure");
    });
    const words = add(line, "td", row.text, "words");
    if (row.id) words.prepend(add(words, "span", row.id, "note"));
    line.onclick = () => toggle(line, row);
    line.onkeydown = (event) => event.key === "Enter" && toggle(line, row);
    if (row === page[0] || byId("open-all").checked) toggle(line, row);
  }
  headings.forEach((heading, column) => {
    const order = view.direction > 0 ? "ascending" : "descending";
    heading.setAttribute("aria-sort", column === view.column ? order : "none");
  });
  const end = view.start + page.length;
  byId("place").textContent = end ? `${view.start + 1}–${end} of ${found.length}` : "None found";
  byId("previous").disabled = view.start === 0;
  byId("next").disabled = end >= found.length;
}

function change(settings) {
  Object.assign(view, settings);
  show();
}

headings.forEach((heading, column) => {
  heading.onclick = () =>
    change({ column, direction: column === view.column ? -view.direction : 1, start: 0 });
});
byId("search").oninput = () => change({ start: 0 });
byId("previous").onclick = () => change({ start: view.start - PAGE });
byId("next").onclick = () => change({ start: view.start + PAGE });
byId("open-all").onchange = show;
byId("full-size").onchange = (event) => byId("list").classList.toggle("full", event.target.checked);
show();
