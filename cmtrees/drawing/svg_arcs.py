"""Dependency trees as SVG: labelled arcs over the words."""

from collections.abc import Collection, Sequence

from cmtrees.core.dependencies import DependencyTree
from cmtrees.drawing import svg
from cmtrees.drawing.figures import Arc, ArcFigure, Leaf, dependency_figure
from cmtrees.drawing.layout import Columns, arc_levels
from cmtrees.drawing.svg import Picture
from cmtrees.drawing.text import pixel_width

_LEVEL = 25
# An arc leaves its head this far from the centre, where the head's own arrow arrives.
_OFFSET = 8


def dependency_svg(sentence: DependencyTree) -> str:
    """The heads need not make a tree: cycles and several roots are drawn as they are."""
    return dependency_picture(dependency_figure(sentence)).svg()


def dependency_picture(
    figure: ArcFigure, *, marked_arcs: Collection[int] = (), marked_tags: Collection[int] = ()
) -> Picture:
    """Both kinds of mark are given by 0-based words; an arc belongs to its dependent."""
    leaves, arcs = figure
    columns = _columns(leaves, arcs)
    levels = arc_levels(arcs, len(leaves))
    base = 8 + _LEVEL * max(levels.values(), default=0)
    lines, labels = [], []
    for arc, level in levels.items():
        colour = svg.ink(leaves[arc.dependent].colour) or svg.LINE
        x, y = columns.centre(arc.dependent), base - _LEVEL * level
        steps, middle = _route(arc, columns, y, base)
        is_marked = arc.dependent in marked_arcs
        lines.append(svg.path([steps], colour, width=2.5 if is_marked else 1))
        lines.append(f'<path d="M{x} {base}l-4-8h8z" fill="{colour}"/>')
        behind = svg.label_box if is_marked else _blank
        labels += [
            behind(middle, y + 4, arc.label),
            svg.text(middle, y + 4, arc.label, fill=colour),
        ]
    tags_y, words_y = base + 17, base + 41
    for place, leaf in enumerate(leaves):
        if place in marked_tags:
            labels.append(svg.label_box(columns.centre(place), tags_y, leaf.tag))
        labels.append(svg.text(columns.centre(place), tags_y, leaf.tag, fill=svg.ink(leaf.colour)))
    languages, extra = svg.language_row(leaves, columns, words_y + 9)
    body = "".join([*lines, *labels, svg.word_row(leaves, columns, words_y), languages])
    return Picture(columns.width, words_y + 9 + extra, body, " ".join(leaf.word for leaf in leaves))


def _columns(leaves: Sequence[Leaf], arcs: Sequence[Arc]) -> Columns:
    """Columns wide enough for the words, their tags, and the label in the middle of each arc."""
    widths = [
        max(width, svg.label_width(leaf.tag))
        for width, leaf in zip(svg.word_widths(leaves), leaves, strict=True)
    ]
    for arc in arcs:
        left, right = arc.ends()
        span = sum(widths[left : right + 1]) - (widths[left] + widths[right]) // 2
        lack = svg.label_width(arc.label) + _OFFSET + 6 - span
        if left == right:
            widths[left] = max(widths[left], lack)
        elif lack > 0:
            widths[left] += lack
            widths[right] += lack
    return Columns.of(widths)


def _route(arc: Arc, columns: Columns, y: int, base: int) -> tuple[str, int]:
    """The arc's line, and the x of its label."""
    end = columns.centre(arc.dependent)
    if arc.head is None:
        return f"M{end} {y}V{base - 6}", end
    way = 1 if arc.dependent >= arc.head else -1
    start = columns.centre(arc.head) + (-14 if arc.head == arc.dependent else way * _OFFSET)
    turn = 6 * way
    steps = f"M{start} {base}V{y + 6}q0-6 {turn}-6H{end - turn}q{turn} 0 {turn} 6V{base - 6}"
    return steps, end if arc.head == arc.dependent else (start + end) // 2


def _blank(x: int, y: int, label: str) -> str:
    width = pixel_width(label, svg.LABEL_SIZE) + 2
    return f'<rect x="{x - width // 2}" y="{y - 11}" width="{width}" height="15" fill="#fff"/>'
