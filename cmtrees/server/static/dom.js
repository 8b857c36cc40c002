// Users' text enters the page only as text nodes, or inside the server's escaped SVG.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const plural = (count, noun, ending = "s") => `${count} ${noun}${count === 1 ? "" : ending}`;

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Enter submits a field that holds one sentence; with `lines`, it takes Ctrl+Enter. */
export function submitOnEnter(field, { lines = false } = {}) {
  field.addEventListener("keydown", (event) => {
    // An input method for Hindi uses Enter to accept a spelling.
    if (event.key !== "Enter" || event.isComposing) return;
    if (lines && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    field.form.requestSubmit();
  });
}

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Fill two toolbars with a pair's words. Each is one tab stop, and arrows move within them. */
export function fillWords(holder, sides, pick) {
  const rows = [...holder.querySelectorAll(".words")];
  rows.forEach((row, side) => {
    row.replaceChildren(...sides[side].map((word, place) => {
      const made = button(word, () => pick(side, place));
      made.tabIndex = place ? -1 : 0;
      made.onfocus = () => [...row.children].forEach((one) => (one.tabIndex = one === made ? 0 : -1));
      made.onkeydown = (event) => {
        const upright = getComputedStyle(row).flexDirection === "column";
        const across = rows[1 - side].querySelector('[tabindex="0"]');
        const along = [made.previousElementSibling, made.nextElementSibling];
        const [ArrowLeft, ArrowRight] = upright ? [across, across] : along;
        const [ArrowUp, ArrowDown] = upright ? along : [across, across];
        const targets = { ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Home: row.firstChild, End: row.lastChild };
        if (!(event.key in targets) || event.altKey) return;
        event.preventDefault();
        targets[event.key]?.focus();
      };
      return made;
    }));
  });
  return rows;
}
