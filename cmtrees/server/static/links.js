import { $, fillWords } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** Two rows of words and the links between them; two columns, if rows would not fit. */
export class LinkEditor {
  #links = [];
  #unused = new Set();
  #picked = null;
  #rows = [];

  constructor(holder, hint, onChange) {
    Object.assign(this, { holder, hint, onChange, board: holder.firstElementChild });
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(holder);
    holder.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.#picked = null;
      this.#light(event.target);
    });
    for (const type of ["mouseover", "focusin"]) {
      holder.addEventListener(type, (event) => this.#light(event.target));
    }
    for (const type of ["mouseleave", "focusout"]) holder.addEventListener(type, () => this.#light());
  }

  setWords(sides) {
    this.#picked = null;
    this.#links = [];
    this.#rows = fillWords(this.board, sides, (side, place) => this.#pick(side, place));
    this.holder.scrollTop = 0;
    this.#layOut();
  }

  setLinks(links, kept) {
    const used = new Set(kept.map(String));
    this.#links = links;
    this.#unused = new Set(links.map(String).filter((link) => !used.has(link)));
    this.#draw();
  }

  #word(side, place) {
    return this.#rows[side].children[place];
  }

  #pick(side, place) {
    const word = this.#word(side, place);
    if (this.#picked && this.#picked.parentNode !== word.parentNode) {
      const other = [...this.#rows[1 - side].children].indexOf(this.#picked);
      const link = side ? [other, place] : [place, other];
      const rest = this.#links.filter((one) => String(one) !== String(link));
      this.#links = rest.length < this.#links.length ? rest : [...rest, link];
      this.#picked = null;
      this.onChange(this.#links);
    } else {
      this.#picked = this.#picked === word ? null : word;
    }
    this.#draw();
    this.#light(word);
  }

  #layOut() {
    if (!this.holder.offsetWidth) return;
    const { scrollTop } = this.holder;
    this.board.classList.remove("upright");
    this.board.classList.toggle("upright", this.board.offsetWidth > this.holder.offsetWidth);
    this.holder.scrollTop = scrollTop;
    $("more-words").hidden = this.holder.scrollHeight <= this.holder.clientHeight;
    this.#draw();
  }

  /** Where a line meets a word: the middle of the edge that faces the other language. */
  #anchor(side, place) {
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = this.#word(side, place);
    if (this.board.classList.contains("upright")) return [side ? x : x + width, y + height / 2];
    return [x + width / 2, side ? y : y + height];
  }

  #draw() {
    const anchors = this.#rows.map((row, side) => [...row.children].map((_, place) => this.#anchor(side, place)));
    const lines = document.createDocumentFragment();
    for (const link of this.#links) {
      const line = lines.appendChild(document.createElementNS(SVG, "line"));
      const [[x1, y1], [x2, y2]] = link.map((place, side) => anchors[side][place]);
      for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, value);
      line.classList.toggle("unused", this.#unused.has(String(link)));
    }
    this.board.querySelector("svg").replaceChildren(lines);
    this.#rows.forEach((row, side) => {
      const linked = new Set(this.#links.map((link) => link[side]));
      [...row.children].forEach((word, place) => word.classList.toggle("unlinked", !linked.has(place)));
    });
    this.#light(document.activeElement);
  }

  /** Show the links of the picked word, or else of the word that is pointed at. */
  #light(target) {
    const words = [...this.board.querySelectorAll("button")];
    const word = this.#picked ?? words.find((one) => one === target);
    const lines = [...this.board.querySelectorAll("line")];
    const partners = new Set();
    this.#links.forEach((link, number) => {
      const ends = link.map((place, side) => this.#word(side, place));
      lines[number].classList.toggle("lit", ends.includes(word));
      if (ends.includes(word)) partners.add(ends.find((end) => end !== word));
    });
    for (const one of words) {
      one.classList.toggle("lit", partners.has(one));
      one.setAttribute("aria-pressed", one === this.#picked);
    }
    const quoted = (one) => `“${one.textContent}”`;
    const state = partners.size ? `is linked to ${[...partners].map(quoted).join(", ")}` : "has no link";
    const next = this.#picked ? " Now pick a word of the other language." : "";
    const hint = word ? `${quoted(word)} ${state}.${next}` : "";
    if (this.hint.textContent !== hint) this.hint.textContent = hint;
  }
}
