"""Pictures of trees. Each function gives a string: SVG, text for a terminal, or LaTeX."""

from cmtrees.drawing.latex import dependency_latex, latex_document, paired_latex, tree_latex
from cmtrees.drawing.svg_arcs import dependency_svg
from cmtrees.drawing.svg_trees import paired_svg, tree_svg
from cmtrees.drawing.terminal_arcs import dependency_text
from cmtrees.drawing.terminal_trees import paired_text, tree_text

__all__ = [
    "dependency_latex",
    "dependency_svg",
    "dependency_text",
    "latex_document",
    "paired_latex",
    "paired_svg",
    "paired_text",
    "tree_latex",
    "tree_svg",
    "tree_text",
]
