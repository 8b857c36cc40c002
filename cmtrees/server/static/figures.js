import { button, element, save } from "./dom.js";

/** A picture with its buttons. One too wide to read scrolls, and starts at its marked words. */
export function figure(source, fileName, ...buttons) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const picture = element("div", { className: "picture" }, svg);
  picture.style.setProperty("--width", `${svg.getAttribute("width")}px`);
  const hint = element("span", { className: "note" }, "Scroll sideways for the rest.");
  const zoom = button("Fit to width", () => {
    zoom.textContent = made.classList.toggle("whole") ? "Readable size" : "Fit to width";
    fit();
  });
  const download = button("Download SVG", () => save(fileName, `${source}\n`));
  const caption = element("figcaption", { className: "controls" }, hint, zoom, ...buttons, download);
  const made = element("figure", {}, caption, picture);

  function fit() {
    const scrolls = picture.scrollWidth > picture.clientWidth;
    picture.tabIndex = scrolls ? 0 : -1;
    hint.hidden = !scrolls;
    zoom.hidden = !scrolls && !made.classList.contains("whole");
    const mark = (svg.querySelector(".marked") ?? svg.querySelector(".shaded"))?.getBoundingClientRect();
    const frame = picture.getBoundingClientRect();
    if (mark) picture.scrollLeft += (mark.left + mark.right - frame.left - frame.right) / 2;
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(picture);
  return made;
}

/** A list item: a sentence coloured by language, which opens to its tree and whatever is `below`. */
export function sentenceItem({ tokens, languages, doubtful = [], svg }, { first }, { note, open, fileName, buttons = [], below = [] }) {
  const words = tokens.flatMap((token, place) => {
    const code = languages[place] ?? "other";
    // A full stop never starts a line.
    const space = place && /^[.,;:!?।]$/.test(token) ? "\u00a0" : " ";
    const word = element("bdi", { className: { [first.code]: "english", mixed: "mixed", other: "" }[code] ?? "other" }, token);
    if (code !== "other" && code !== "mixed") word.lang = code;
    word.classList.toggle("doubtful", doubtful.includes(place));
    return [space, word];
  });
  const summary = element("summary", {}, element("span", { className: "note" }, note), ...words);
  return element("li", {}, element("details", { open }, summary, figure(svg, fileName, ...buttons), ...below));
}
