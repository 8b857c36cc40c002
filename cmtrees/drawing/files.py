"""Drawing the sentences of a file."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_SVG_SENTENCES
from cmtrees.core.trees import Tree
from cmtrees.drawing import latex
from cmtrees.drawing.figures import dependency_figure, tree_figure
from cmtrees.drawing.reading import chosen_entries, drawable
from cmtrees.drawing.svg import stack
from cmtrees.drawing.svg_arcs import dependency_picture
from cmtrees.drawing.svg_trees import paired_picture, tree_picture
from cmtrees.drawing.terminal_arcs import dependency_text
from cmtrees.drawing.terminal_trees import paired_text, tree_text
from cmtrees.drawing.text import visible
from cmtrees.io.formats.bhat import is_masked, normalise


def draw_file(
    path: PathLike,
    output_format: str,
    *,
    on_fault: Callable[[CmtreesError], None],
    numbers: Sequence[range],
    normalised: bool,
    width: int,
    colour: bool,
) -> Iterator[str]:
    """A sentence that cannot be drawn goes to `on_fault`. If none can, that is an error."""

    def drawn(*ways: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
        (tree, arcs, pair), picture = ways, None
        for number, entry in chosen_entries(path, numbers):
            try:
                sentence, note = drawable(entry), ""
                if isinstance(sentence, DependencyTree):
                    picture = arcs(normalise(sentence) if normalised else sentence)
                    notes = sentence.comment_value("sent_id"), "masked words" * is_masked(sentence)
                    note = visible(", ".join(filter(None, notes)))
                else:
                    picture = tree(sentence) if isinstance(sentence, Tree) else pair(*sentence)
            except InputError as fault:
                on_fault(fault)
            except CmtreesError as fault:
                cause, _, cure = str(fault).removesuffix(".").rpartition(". ")
                on_fault(InputError(path, entry.line, cause, cure))
            else:
                yield f"Sentence {number} ({note})" if note else f"Sentence {number}", picture
        if picture is None:
            raise InputError(path, None, "no sentence could be drawn", "Mend them first")

    if output_format == "svg":
        made = drawn(
            lambda tree: tree_picture(tree_figure(tree)),
            lambda arcs: dependency_picture(dependency_figure(arcs)),
            paired_picture,
        )
        if len(pictures := list(islice(made, MAX_SVG_SENTENCES + 1))) > MAX_SVG_SENTENCES:
            cause = f"one SVG picture holds at most {MAX_SVG_SENTENCES} sentences"
            raise InputError(path, None, cause, "Choose some, as with --sentences 1-20")
        yield (pictures[0][1] if len(pictures) == 1 else stack(pictures)).svg() + "\n"
    elif output_format == "latex":
        made = drawn(latex.tree_latex, latex.dependency_latex, latex.paired_latex)
        for place, (caption, picture) in enumerate(made):
            yield f"{'' if place else latex.PREAMBLE}\n% {caption}\n{latex.latex_page(picture)}"
        yield latex.ENDING
    else:
        for caption, picture in drawn(
            partial(tree_text, width=width, colour=colour),
            partial(dependency_text, colour=colour),
            partial(paired_text, width=width, colour=colour),
        ):
            yield f"{caption}\n{picture}\n\n"
