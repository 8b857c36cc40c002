"""Constituency and paired trees as SVG."""

from collections.abc import Callable, Collection, Sequence

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import Link
from cmtrees.core.trees import ROOT, Tree
from cmtrees.drawing import svg
from cmtrees.drawing.figures import TreeFigure, paired_figures, tree_figure
from cmtrees.drawing.layout import Columns, is_long, node_heights, place_nodes
from cmtrees.drawing.svg import Picture

_WORD_DROP = 38


def tree_svg(tree: Tree, *, highlight: tuple[int, int] | tuple[int, int, str] | None = None) -> str:
    """`highlight` is `(start, end)`, counted as in a slice of the words, or `(start, end, label)`.

    Those words are shaded, and the highest node below `ROOT` that covers just them (and has that
    label) is boxed, if there is one.
    """
    figure = tree_figure(tree)
    if highlight is None:
        return tree_picture(figure).svg()
    start, end, *label = highlight
    if not 0 <= start < end <= len(figure.leaves):
        cause = f"the span {start}:{end} is not within the tree's {len(figure.leaves)} words"
        raise CmtreesError(f"{cause}. Count from 0, and end after the last word.")
    return highlighted(figure, (start, end), lambda own: own in label if label else own != ROOT)


def highlighted(figure: TreeFigure, span: tuple[int, int], fits: Callable[[str], bool]) -> str:
    """The highest node over just these words whose label `fits` is boxed."""
    nodes = enumerate(figure.nodes)
    fitting = [place for place, one in nodes if (one.start, one.end) == span and fits(one.label)]
    return tree_picture(figure, marked=fitting[:1], shaded=span).svg()


def paired_svg(english: Tree, translation: Tree, links: Sequence[Link]) -> str:
    """The English tree above, the translation's upside down below, and the links between."""
    return paired_picture(english, translation, links).svg()


def tree_picture(
    figure: TreeFigure, *, marked: Collection[int] = (), shaded: tuple[int, int] | None = None
) -> Picture:
    """`marked` holds places in `figure.nodes`, and `shaded` is a span of words."""
    columns, centres = place_nodes(figure, svg.word_widths(figure.leaves), svg.label_width)
    square = is_long(figure)
    heights = [14 + y for y in node_heights(figure, centres, square=square)]
    words_y = max(heights) + _WORD_DROP
    shade = ""
    if shaded:
        left, right = (columns.edges[edge] for edge in shaded)
        shade = (
            f'<rect class="shaded" x="{left + 2}" y="{words_y - 20}" width="{right - left - 4}" '
            f'height="28" rx="4" fill="{svg.MARK}"/>'
        )
    languages, extra = svg.language_row(figure.leaves, columns, words_y + 9)
    body = shade + _tree(figure, columns, centres, heights, words_y, square, marked) + languages
    return Picture(columns.width, words_y + 9 + extra, body, _sentence(figure))


def paired_picture(english: Tree, translation: Tree, links: Sequence[Link]) -> Picture:
    above, below = paired_figures(english, translation, links)
    (upper, upper_centres), (lower, lower_centres) = place_pair(above, below)
    square = is_long(above, below)
    upper_heights = [14 + y for y in node_heights(above, upper_centres, square=square)]
    upper_words = max(upper_heights) + _WORD_DROP
    lower_words = upper_words + link_gap(upper, lower, links)
    levels = node_heights(below, lower_centres, square=square)
    bottom = lower_words + _WORD_DROP + max(levels)
    top, end = upper_words + 9, lower_words - 22
    lines = [f"M{upper.centre(i)} {top}L{lower.centre(j)} {end}" for i, j in links]
    body = (
        svg.path(lines, svg.INK, width=1.3)
        + _tree(above, upper, upper_centres, upper_heights, upper_words, square)
        + _tree(below, lower, lower_centres, [bottom - y for y in levels], lower_words, square)
    )
    return Picture(upper.width, bottom + 5, body, f"{_sentence(above)} / {_sentence(below)}")


def place_pair(*figures: TreeFigure) -> list[tuple[Columns, list[int]]]:
    """The narrower tree is stretched to the other's width, which keeps the links short."""
    sides = [(figure, svg.word_widths(figure.leaves), svg.label_width) for figure in figures]
    width = max(place_nodes(*side)[0].width for side in sides)
    return [place_nodes(*side, stretch_to=width) for side in sides]


def link_gap(upper: Columns, lower: Columns, links: Sequence[Link]) -> int:
    """The distance between the two rows of words: more, where links reach far across."""
    reach = max((abs(upper.centre(i) - lower.centre(j)) for i, j in links), default=0)
    return min(80 + reach // 5, 280)


def _tree(
    figure: TreeFigure,
    columns: Columns,
    centres: Sequence[int],
    heights: Sequence[int],
    words_y: int,
    square: bool,
    marked: Collection[int] = (),
) -> str:
    upright = heights[0] < words_y
    # From a label's baseline to where lines leave it and reach it.
    leave, reach, word_edge = (5, -14, -19) if upright else (-14, 5, 9)
    branches, drops, labels = [], [], []
    for place, (node, x, y) in enumerate(zip(figure.nodes, centres, heights, strict=True)):
        ends = [(centres[child], heights[child] + reach) for child in node.children]
        if square and ends:
            bar = y + leave + (7 if upright else -7)
            branches.append(f"M{x} {y + leave}V{bar}M{min(x, ends[0][0])} {bar}")
            branches.append(f"H{max(x, ends[-1][0])}")
            branches += [f"M{across} {bar}V{down}" for across, down in ends]
        else:
            branches += [f"M{x} {y + leave}L{across} {down}" for across, down in ends]
        if not node.children:
            drops.append(f"M{x} {y + leave}V{words_y + word_edge}")
        if place in marked:
            labels.append(svg.label_box(x, y, node.label))
        labels.append(svg.text(x, y, node.label, fill=svg.ink(node.colour)))
    lines = svg.path(branches, svg.LINE) + svg.path(drops, svg.FAINT, dashes="2 3")
    return lines + "".join(labels) + svg.word_row(figure.leaves, columns, words_y)


def _sentence(figure: TreeFigure) -> str:
    return " ".join(leaf.word for leaf in figure.leaves)
