"""Where things go, in whole pixels or terminal cells. Every word has a column of its own."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from cmtrees.drawing.figures import Arc, TreeFigure

_MOST_WORDS_SLANTED = 20


class Columns(NamedTuple):
    """Word `i` lies between `edges[i]` and `edges[i + 1]`."""

    edges: list[int]

    @staticmethod
    def of(widths: Sequence[int]) -> "Columns":
        return Columns([0, *accumulate(widths)])

    def centre(self, word: int) -> int:
        return (self.edges[word] + self.edges[word + 1]) // 2

    @property
    def width(self) -> int:
        return self.edges[-1]


def place_nodes(
    figure: TreeFigure,
    word_widths: Sequence[int],
    label_width: Callable[[str], int],
    *,
    stretch_to: int = 0,
) -> tuple[Columns, list[int]]:
    """The columns, and each node's centre. A label stays over its own words, so none overlap."""
    widths = list(word_widths)
    for node in reversed(figure.nodes):
        _widen(widths, node.start, node.end, label_width(node.label))
    _widen(widths, 0, len(widths), stretch_to)
    columns = Columns.of(widths)
    centres = [0] * len(figure.nodes)
    for place, node in reversed(list(enumerate(figure.nodes))):
        if not node.children:
            centres[place] = columns.centre(node.start)
            continue
        middle = (centres[node.children[0]] + centres[node.children[-1]]) // 2
        half = label_width(node.label) // 2
        # A branch that is nearly upright looks like a mistake.
        nearest = min((centres[child] for child in node.children), key=lambda x: abs(x - middle))
        middle = nearest if abs(nearest - middle) <= half // 2 + 1 else middle
        left, right = columns.edges[node.start] + half, columns.edges[node.end] - half
        centres[place] = max(left, min(middle, right))
    return columns, centres


def _widen(widths: list[int], start: int, end: int, needed: int) -> None:
    if (lack := needed - sum(widths[start:end])) > 0:
        each, rest = divmod(lack, end - start)
        for word in range(start, end):
            widths[word] += each + (word - start < rest)


def arc_levels(arcs: Sequence[Arc], length: int) -> dict[Arc, int]:
    """Each arc stands a level above the shorter ones that it overlaps; roots stand above all."""
    taken = [0] * length  # Over the gap after each word.
    levels = {}
    for arc in sorted(arcs, key=lambda arc: arc.ends()[1] - arc.ends()[0]):
        if arc.head is not None:
            left, right = arc.ends()
            # A word that is its own head has a loop, which is in the way on both its sides.
            left, right = (max(left - 1, 0), right + 1) if left == right else (left, right)
            levels[arc] = 1 + max(taken[left:right])
            taken[left:right] = [levels[arc]] * (right - left)
    top = max(taken) + 1
    return {arc: levels.get(arc, top) for arc in arcs}


def is_long(*figures: TreeFigure) -> bool:
    """Whether to draw square branches: over many words, slanted ones run into each other."""
    return any(len(figure.leaves) > _MOST_WORDS_SLANTED for figure in figures)


def node_heights(figure: TreeFigure, centres: Sequence[int], *, square: bool) -> list[int]:
    """Each node's distance from the root, in pixels.

    A wide fan of slanted branches gets more room. With square ones, each node stands as near its
    words as it can.
    """
    if square:
        above = [0] * len(figure.nodes)
        for place, node in reversed(list(enumerate(figure.nodes))):
            above[place] = max((above[child] + 1 for child in node.children), default=0)
        return [34 * (above[0] - level) for level in above]
    reach = [0] * max(node.depth for node in figure.nodes)
    for node, centre in zip(figure.nodes, centres, strict=True):
        for child in node.children:
            reach[node.depth] = max(reach[node.depth], abs(centres[child] - centre))
    levels = [0, *accumulate(min(34 + across // 8, 96) for across in reach)]
    return [levels[node.depth] for node in figure.nodes]
