"""Trees as LaTeX: forest, tikz-dependency, and plain TikZ for paired trees."""

from collections.abc import Iterable, Iterator, Sequence

import regex

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.pairs import Link
from cmtrees.core.tagsets import split_label
from cmtrees.core.trees import Tree
from cmtrees.drawing.figures import (
    COLOURS,
    Colour,
    FigureNode,
    Leaf,
    TreeFigure,
    dependency_figure,
    paired_figures,
    tree_figure,
)
from cmtrees.drawing.layout import arc_levels, is_long, node_heights
from cmtrees.drawing.svg_trees import link_gap, place_pair

_COLOURS = "\n".join(
    rf"\definecolor{{cm{colour.name}}}{{HTML}}{{{colour.hex[1:].upper()}}}" for colour in COLOURS
)
PREAMBLE = rf"""% Compile with xelatex or lualatex.
\documentclass[multi=cmtree, border=8pt]{{standalone}}
\usepackage{{fontspec, forest, tikz-dependency}}
\useforestlibrary{{linguistics, edges}}
\forestapplylibrarydefaults{{linguistics}}
{_COLOURS}
% Any Devanagari font will do. It is looked for only if a word needs it.
\ifdefined\directlua\defaultfontfeatures{{Renderer=HarfBuzz}}\fi
\newcommand\cmdeva[1]{{{{\fontspec{{Noto Sans Devanagari}}[Script=Devanagari]#1}}}}
\newcommand\cmswitch{{\tikz[baseline=-.6ex]\fill[black] (-.6ex,0) -- (0,.6ex) -- (.6ex,0)
  -- (0,-.6ex) -- cycle;\,}}
\newenvironment{{cmtree}}{{}}{{}}
\begin{{document}}
"""
ENDING = "\\end{document}\n"

# By number, because tikz-dependency gives \& a meaning of its own.
_SPECIAL = regex.compile(r"[\\{}$&#^_~%\[\]\"]")
_NAMED = {"_": r"\_", '"': r"\textquotedbl{}"}
_LIGATURE = regex.compile(r"(?<=[-`'!?,<>])(?=[-`',<>])")
_DEVANAGARI = regex.compile(
    r"[\u0900-\u097f\ua8e0-\ua8ff][\u0900-\u097f\ua8e0-\ua8ff\u200c\u200d]*"
)


def latex_document(pictures: Iterable[str]) -> str:
    """A whole document, with a page for each picture."""
    return PREAMBLE + "".join(map(latex_page, pictures)) + ENDING


def latex_page(picture: str) -> str:
    return f"\\begin{{cmtree}}\n{picture}\n\\end{{cmtree}}\n"


def tree_latex(tree: Tree) -> str:
    """A `forest` environment, for the preamble of `latex_document`."""
    figure = tree_figure(tree)

    def lines(place: int) -> list[str]:
        node = figure.nodes[place]
        start = f"{'  ' * node.depth}[{{{_label(node)}}}"
        if not node.children:
            word = _word(figure.leaves[node.start])
            return [f"{start} [{{{word}}}, tier=words, edge=dotted]]"]
        inner = [line for child in node.children for line in lines(child)]
        return [start, *inner[:-1], inner[-1] + "]"]

    style = ["forked edges"] if is_long(figure) else []
    return "\n".join([r"\begin{forest}", *style, *lines(0), r"\end{forest}"])


def dependency_latex(sentence: DependencyTree) -> str:
    """A `dependency` environment, for the preamble of `latex_document`."""
    leaves, arcs = dependency_figure(sentence)
    rows = [[_coloured(leaf.tag, leaf.colour) for leaf in leaves], list(map(_word, leaves))]
    if any(leaf.language for leaf in leaves):
        rows.append([rf"\scriptsize{_coloured(one.language or '', one.colour)}" for one in leaves])
    lines = [r"\begin{dependency}", r"\begin{deptext}[column sep=1em, row sep=.4ex]"]
    lines += ["  " + r" \& ".join(f"{{{cell}}}" for cell in row) + r" \\" for row in rows]
    lines.append(r"\end{deptext}")
    for arc, level in arc_levels(arcs, len(leaves)).items():
        label = _coloured(arc.label, leaves[arc.dependent].colour)
        word, height = arc.dependent + 1, 3 * level
        if arc.head is None:
            # The package makes a root's edge four units high.
            lines.append(
                rf"\deproot[edge unit distance={height / 4 + 0.25}ex]{{{word}}}{{{label}}}"
            )
        else:
            lines.append(
                rf"\depedge[edge height={height}ex]{{{arc.head + 1}}}{{{word}}}{{{label}}}"
            )
    return "\n".join([*lines, r"\end{dependency}"])


def paired_latex(english: Tree, translation: Tree, links: Sequence[Link]) -> str:
    """A `tikzpicture`, for the preamble of `latex_document`. Its words are e0, e1… and t0, t1…"""
    above, below = paired_figures(english, translation, links)
    (upper, upper_centres), (lower, lower_centres) = place_pair(above, below)
    half = link_gap(upper, lower, links) // 2
    square = is_long(above, below)
    lines = [
        r"\begin{tikzpicture}[x=.75pt, y=.75pt, inner sep=2pt, text height=2ex, text depth=.5ex]",
        *_tikz_tree(above, upper_centres, "e", half, square),
        *_tikz_tree(below, lower_centres, "t", -half, square),
        *(rf"\draw[semithick] (e{i}.south) -- (t{j}.north);" for i, j in links),
    ]
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _tikz_tree(
    figure: TreeFigure, centres: Sequence[int], side: str, y: int, square: bool
) -> Iterator[str]:
    heights = node_heights(figure, centres, square=square)
    root = 38 + max(heights)
    way, near, far = (1, "south", "north") if y > 0 else (-1, "north", "south")
    branch = f"-- ++(0,{-5 * way}) -|" if square else "--"
    for place, node in reversed(list(enumerate(figure.nodes))):
        name, x = f"{side}n{place}", centres[place]
        height = y + way * (root - heights[place])
        yield rf"\node ({name}) at ({x},{height}) {{{_label(node)}}};"
        for child in node.children:
            yield rf"\draw ({name}.{near}) {branch} ({side}n{child}.{far});"
        if not node.children:
            word = f"{side}{node.start}"
            yield rf"\node ({word}) at ({x},{y}) {{{_word(figure.leaves[node.start])}}};"
            yield rf"\draw[dotted] ({name}) -- ({word});"


def _label(node: FigureNode) -> str:
    category, tag = split_label(node.label)
    subscript = rf"\textsubscript{{{_coloured(tag, node.colour)}}}" if tag else ""
    return _coloured(category, node.colour) + subscript


def _word(leaf: Leaf) -> str:
    return (r"\cmswitch" if leaf.switch else "") + _coloured(leaf.word, leaf.colour)


def _coloured(text: str, colour: Colour | None) -> str:
    text = _SPECIAL.sub(lambda m: _NAMED.get(m[0], rf"\symbol{{{ord(m[0])}}}"), text)
    text = _LIGATURE.sub(r"\\kern0pt ", text)
    text = _DEVANAGARI.sub(r"\\cmdeva{\g<0>}", text)
    return rf"\textcolor{{cm{colour.name}}}{{{text}}}" if colour else f"{{{text}}}"
