"""The parts of a picture in a terminal."""

from collections.abc import Iterable
from typing import NamedTuple

from cmtrees.drawing.figures import Colour, Leaf
from cmtrees.drawing.text import cell_width

SWITCH = "‖"

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
JUNCTIONS = " │││─┘┐┤─└┌├─┴┬┼"
"""The character that joins each sum of directions."""


class Fragment(NamedTuple):
    """Text that starts at cell `x`."""

    x: int
    text: str
    colour: Colour | None = None


Row = list[Fragment]


def centred(x: int, text: str, colour: Colour | None = None) -> Fragment:
    return Fragment(x - cell_width(text) // 2, text, colour)


def word_at(x: int, leaf: Leaf) -> Row:
    """A word at the end of its line, after room for the mark of a switch."""
    return [Fragment(x, SWITCH if leaf.switch else ""), Fragment(x + 2, leaf.word, leaf.colour)]


def render(rows: Iterable[Row], *, colour: bool) -> str:
    lines = []
    for row in rows:
        parts, reached = [], 0
        for x, text, tint in sorted(row, key=lambda piece: piece.x):
            parts.append(" " * (x - reached))
            parts.append(f"\x1b[{tint.ansi}m{text}\x1b[0m" if colour and tint else text)
            reached = max(x, reached) + cell_width(text)
        lines.append("".join(parts).rstrip(" "))
    return "\n".join(lines)
