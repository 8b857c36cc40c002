"""Constituency and paired trees in a terminal: top down if they fit, else a word a line."""

from collections.abc import Sequence

from cmtrees.core.pairs import Link
from cmtrees.core.trees import Tree
from cmtrees.drawing.figures import TreeFigure, paired_figures, tree_figure
from cmtrees.drawing.layout import Columns, place_nodes
from cmtrees.drawing.terminal import (
    DOWN,
    JUNCTIONS,
    LEFT,
    RIGHT,
    SWITCH,
    UP,
    Fragment,
    Row,
    centred,
    render,
    word_at,
)
from cmtrees.drawing.text import cell_width

_GAP = 4
_UPSIDE_DOWN = str.maketrans("┌┐└┘┬┴", "└┘┌┐┴┬")


def tree_text(tree: Tree, *, width: int = 100, colour: bool = False) -> str:
    """A tree that needs more than `width` cells is turned on its side."""
    figure = tree_figure(tree)
    columns, centres = _place(figure, [""] * len(figure.leaves))
    rows = _top_down(figure, columns, centres) if columns.width <= width else _sideways(figure)[0]
    return render(rows, colour=colour)


def paired_text(
    english: Tree,
    translation: Tree,
    links: Sequence[Link],
    *,
    width: int = 100,
    colour: bool = False,
) -> str:
    """The English words are numbered, and each word of the translation has its links' numbers."""
    above, below = paired_figures(english, translation, links)
    forward: list[list[int]] = [[] for _ in above.leaves]
    backward: list[list[int]] = [[] for _ in below.leaves]
    for i, j in sorted(set(links)):
        forward[i].append(j)
        backward[j].append(i)
    numbers = [str(i) if partners else "" for i, partners in enumerate(forward)]
    notes = [",".join(map(str, partners)) for partners in backward]
    upper, lower = _place(above, numbers), _place(below, notes)
    if max(upper[0].width, lower[0].width) > width:
        rows = [*_glossed(above, below, forward), [], *_glossed(below, above, backward)]
        return render(rows, colour=colour)
    rows = _top_down(above, *upper)
    rows.append([centred(upper[0].centre(i), number) for i, number in enumerate(numbers)])
    rows += [[], [centred(lower[0].centre(j), note) for j, note in enumerate(notes)]]
    rows += reversed(_top_down(below, *lower, upright=False))
    return render(rows, colour=colour)


def _place(figure: TreeFigure, notes: Sequence[str]) -> tuple[Columns, list[int]]:
    widths = [
        max(cell_width(leaf.word), len(note)) + _GAP
        for leaf, note in zip(figure.leaves, notes, strict=True)
    ]
    return place_nodes(figure, widths, lambda label: cell_width(label) + 2)


def _top_down(
    figure: TreeFigure, columns: Columns, centres: Sequence[int], *, upright: bool = True
) -> list[Row]:
    tags_row = 2 * max(node.depth for node in figure.nodes)
    rows: list[Row] = [[] for _ in range(tags_row + 2)]
    for node, x in zip(figure.nodes, centres, strict=True):
        row = 2 * node.depth
        if node.children:
            fork = _fork(x, [centres[child] for child in node.children])
            line = fork.text if upright else fork.text.translate(_UPSIDE_DOWN)
            rows[row + 1].append(Fragment(fork.x, line))
        else:
            for passed in rows[row:tags_row]:
                passed.append(Fragment(x, "│"))
        rows[row if node.children else tags_row].append(centred(x, node.label, node.colour))
    for place, leaf in enumerate(figure.leaves):
        if leaf.switch:
            rows[-1].append(Fragment(columns.edges[place], SWITCH))
        rows[-1].append(centred(columns.centre(place), leaf.word, leaf.colour))
    # A lone upright line between two labels says nothing that their places do not.
    return [
        row
        for number, row in enumerate(rows)
        if number >= tags_row or any(piece.text != "│" for piece in row)
    ]


def _fork(parent: int, children: Sequence[int]) -> Fragment:
    left, right = min(parent, children[0]), max(parent, children[-1])
    ways = [LEFT * (x > left) + RIGHT * (x < right) for x in range(left, right + 1)]
    ways[parent - left] += UP
    for x in children:
        ways[x - left] += DOWN
    return Fragment(left, "".join(JUNCTIONS[way] for way in ways))


def _sideways(figure: TreeFigure) -> tuple[list[Row], list[Row]]:
    """All the rows, and those that end in a word."""
    rows: list[Row] = []
    word_rows: list[tuple[Row, int]] = []

    def visit(place: int, lead: str, indent: str) -> None:
        row, x = [Fragment(0, lead)], len(lead)
        while True:
            node = figure.nodes[place]
            row.append(Fragment(x, node.label, node.colour))
            x += cell_width(node.label)
            if len(node.children) != 1:
                break
            row.append(Fragment(x, " ─ "))
            x, place = x + 3, node.children[0]
        rows.append(row)
        if not node.children:
            word_rows.append((row, x))
        for child in node.children:
            last = child == node.children[-1]
            visit(child, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  "))

    visit(0, "", "")
    column = max(x for _, x in word_rows) + 3
    for (row, x), leaf in zip(word_rows, figure.leaves, strict=True):
        row += [Fragment(x + 1, "·" * (column - x - 2)), *word_at(column, leaf)]
    return rows, [row for row, _ in word_rows]


def _glossed(figure: TreeFigure, other: TreeFigure, partners: Sequence[list[int]]) -> list[Row]:
    """The tree on its side, each word followed by those that it is linked to."""
    rows, word_rows = _sideways(figure)
    longest = min(max(cell_width(leaf.word) for leaf in figure.leaves), 20)
    for row, places in zip(word_rows, partners, strict=True):
        if places:
            x = row[-1].x + max(longest, cell_width(row[-1].text)) + 1
            words = " ".join(other.leaves[place].word for place in places)
            row += [Fragment(x, "="), Fragment(x + 2, words, other.leaves[0].colour)]
    return rows
