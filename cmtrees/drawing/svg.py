"""The parts of an SVG picture. It has no style sheet and no ids, so many can share a page."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from cmtrees.drawing.figures import Colour, Leaf
from cmtrees.drawing.layout import Columns
from cmtrees.drawing.text import pixel_width, visible

WORD_SIZE, LABEL_SIZE, NOTE_SIZE = 17, 13, 11
INK, LINE, FAINT = "#22272e", "#59636e", "#a9b1ba"
MARK = "#ffe98a"

_MARGIN = 12
_FONTS = (
    "'Noto Sans',Helvetica,Arial,'Noto Sans Devanagari','Kohinoor Devanagari','Nirmala UI',"
    "sans-serif"
)


class Picture(NamedTuple):
    width: int
    height: int
    body: str
    title: str

    def svg(self) -> str:
        width, height = self.width + 2 * _MARGIN, self.height + 2 * _MARGIN
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(self.title)}" '
            f'font-family="{_FONTS}" font-size="{LABEL_SIZE}" text-anchor="middle" fill="{INK}">'
            f'<rect width="{width}" height="{height}" fill="#fff"/>'
            f"{moved(self.body, _MARGIN, _MARGIN)}</svg>"
        )


def stack(pictures: Sequence[tuple[str, Picture]]) -> Picture:
    """Pictures one under another, each below its caption."""
    parts, width, y = [], 0, 0
    for caption, picture in pictures:
        caption = visible(caption)
        parts.append(f'<g text-anchor="start">{text(0, y + 12, caption, fill=LINE)}</g>')
        parts.append(moved(picture.body, 0, y + 24))
        width = max(width, picture.width, pixel_width(caption, LABEL_SIZE))
        y += picture.height + 56
    return Picture(width, y - 32, "".join(parts), f"{len(pictures)} trees")


def moved(body: str, x: int, y: int) -> str:
    return f'<g transform="translate({x} {y})">{body}</g>'


def ink(colour: Colour | None) -> str | None:
    return colour.hex if colour else None


def text(x: int, y: int, content: str, *, fill: str | None = None, size: int = LABEL_SIZE) -> str:
    style = f' fill="{fill}"' if fill else ""
    if size != LABEL_SIZE:
        style += f' font-size="{size}"'
    return f'<text x="{x}" y="{y}"{style}>{escape(content, quote=False)}</text>'


def path(steps: Iterable[str], stroke: str, *, width: float = 1, dashes: str = "") -> str:
    style = f' stroke-width="{width}"' if width != 1 else ""
    if dashes:
        style += f' stroke-dasharray="{dashes}"'
    return f'<path d="{"".join(steps)}" fill="none" stroke="{stroke}"{style}/>'


def label_width(label: str) -> int:
    return pixel_width(label, LABEL_SIZE) + 10


def label_box(x: int, y: int, label: str) -> str:
    """The mark behind a label. Its outline shows it without colour."""
    width = label_width(label) - 4
    return (
        f'<rect class="marked" x="{x - width // 2}" y="{y - 14}" width="{width}" height="19" '
        f'rx="4" fill="{MARK}" stroke="{INK}"/>'
    )


def word_widths(leaves: Sequence[Leaf]) -> list[int]:
    return [
        max(pixel_width(leaf.word, WORD_SIZE), pixel_width(leaf.language or "", NOTE_SIZE)) + 16
        for leaf in leaves
    ]


def word_row(leaves: Sequence[Leaf], columns: Columns, y: int) -> str:
    words = (
        text(columns.centre(place), y, leaf.word, fill=ink(leaf.colour))
        for place, leaf in enumerate(leaves)
    )
    return f'<g font-size="{WORD_SIZE}">{"".join(words)}</g>'


def language_row(leaves: Sequence[Leaf], columns: Columns, y: int) -> tuple[str, int]:
    """A named bar under each run of one language, a diamond at each switch, and their height."""
    parts = list(_language_parts(leaves, columns, y))
    return "".join(parts), 22 if parts else 0


def _language_parts(leaves: Sequence[Leaf], columns: Columns, y: int) -> Iterator[str]:
    start = 0
    for language, members in groupby(leaves, key=lambda leaf: leaf.language):
        first, *others = members
        end = start + 1 + len(others)
        left, right = columns.edges[start], columns.edges[end]
        if language and first.colour:
            yield path([f"M{left + 8} {y + 4}H{right - 8}"], first.colour.hex, width=2.5)
            yield text((left + right) // 2, y + 19, language, fill=first.colour.hex, size=NOTE_SIZE)
        if first.switch:
            yield f'<path class="switch" d="M{left} {y - 1}l5 5-5 5-5-5z"/>'
        start = end
