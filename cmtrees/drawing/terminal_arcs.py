"""Dependency trees in a terminal: a word a line, with the arcs on the left."""

from collections import defaultdict
from collections.abc import Sequence

from cmtrees.core.dependencies import DependencyTree
from cmtrees.drawing.figures import Arc, dependency_figure
from cmtrees.drawing.terminal import (
    DOWN,
    JUNCTIONS,
    LEFT,
    RIGHT,
    UP,
    Fragment,
    Row,
    render,
    word_at,
)
from cmtrees.drawing.text import cell_width


def dependency_text(sentence: DependencyTree, *, colour: bool = False) -> str:
    """Each line has the word's id, its head's, its relation, tag and language, and the word."""
    leaves, arcs = dependency_figure(sentence)
    labels = {arc.dependent: arc.label for arc in arcs}
    table = [
        (str(i + 1), "_" if head is None else str(head), labels.get(i, "_"), leaf.tag)
        for i, (leaf, head) in enumerate(zip(leaves, sentence.heads(), strict=True))
    ]
    widths = [max(map(cell_width, column)) for column in zip(*table, strict=True)]
    language_width = max(cell_width(leaf.language or "") for leaf in leaves)
    rows: list[Row] = []
    for lines, (word_id, head, label, tag), leaf in zip(
        _lines(arcs, len(leaves)), table, leaves, strict=True
    ):
        start = f"{lines} {word_id:>{widths[0]}} {'←' + head:<{widths[1] + 1}} "
        tag_x = len(start) + widths[2] + 1
        language_x = tag_x + widths[3] + 1
        cells = (len(start), label), (tag_x, tag), (language_x, leaf.language or "")
        row = [Fragment(0, start), *(Fragment(x, text, leaf.colour) for x, text in cells)]
        rows.append(row + word_at(language_x + language_width + 1, leaf))
    return render(rows, colour=colour)


def _lines(arcs: Sequence[Arc], length: int) -> list[str]:
    """Each head has one upright trunk, from which an arrow leads to each of its dependents."""
    dependents = defaultdict(list)
    for arc in arcs:
        dependents[arc.head].append(arc.dependent)
    from_the_top = list(dependents.pop(None, []))
    for word in from_the_top:
        from_the_top += dependents.get(word, [])
    in_no_tree = sorted(set(range(length)) - set(from_the_top))
    taken, trunks = [0] * length, {}
    for head in (*in_no_tree, *reversed(from_the_top)):
        if head in dependents:
            top, bottom = min(head, dependents[head][0]), max(head, dependents[head][-1])
            level = max(taken[top : bottom + 1]) + 2
            taken[top : bottom + 1] = [level] * (bottom + 1 - top)
            trunks[head] = top, bottom, level
    # Cells are counted leftwards from the words.
    grid = [[0] * (max(taken) + 1) for _ in range(length)]
    arrows = {}
    for head, (top, bottom, level) in trunks.items():
        for word in range(top, bottom + 1):
            grid[word][level] |= UP * (word > top) + DOWN * (word < bottom)
        for word in (head, *dependents[head]):
            grid[word][level] |= RIGHT
            for cell in range(level):
                grid[word][cell] |= LEFT + RIGHT
        arrows.update(dict.fromkeys(dependents[head], level - 1))
    return [
        "".join(">" if arrows.get(word) == x else JUNCTIONS[way] for x, way in enumerate(row))[::-1]
        for word, row in enumerate(grid)
    ]
