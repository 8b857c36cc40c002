"""Drawing the sentences of a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_SVG_SENTENCES
from cmtrees.core.trees import Tree
from cmtrees.drawing import latex
from cmtrees.drawing.figures import dependency_figure, tree_figure
from cmtrees.drawing.reading import Drawable, TreePair, read_drawables
from cmtrees.drawing.svg import stack
from cmtrees.drawing.svg_arcs import dependency_picture
from cmtrees.drawing.svg_trees import paired_picture, tree_picture
from cmtrees.drawing.terminal_arcs import dependency_text
from cmtrees.drawing.terminal_trees import paired_text, tree_text
from cmtrees.drawing.text import visible
from cmtrees.io.formats.bhat import is_masked, normalise

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Drawings:
    """A sentence that cannot be drawn goes to `on_fault`. If none can, that is an error."""

    path: PathLike
    on_fault: Callable[[CmtreesError], None]
    numbers: list[range] | None = None
    normalised: bool = False

    def text(self, *, width: int, colour: bool) -> Iterator[str]:
        for caption, picture in self._draw(
            partial(tree_text, width=width, colour=colour),
            partial(dependency_text, colour=colour),
            partial(paired_text, width=width, colour=colour),
        ):
            yield f"{caption}\n{picture}\n\n"

    def svg(self) -> str:
        """One picture. If it holds several sentences, each has a caption."""
        drawn = self._draw(
            lambda tree: tree_picture(tree_figure(tree)),
            lambda arcs: dependency_picture(dependency_figure(arcs)),
            paired_picture,
        )
        pictures = list(islice(drawn, MAX_SVG_SENTENCES + 1))
        if len(pictures) > MAX_SVG_SENTENCES:
            cause = f"one SVG picture holds at most {MAX_SVG_SENTENCES} sentences"
            raise InputError(self.path, None, cause, "Choose some, as with --sentences 1-20")
        return (pictures[0][1] if len(pictures) == 1 else stack(pictures)).svg() + "\n"

    def latex(self) -> Iterator[str]:
        start = latex.PREAMBLE
        for caption, picture in self._draw(
            latex.tree_latex, latex.dependency_latex, latex.paired_latex
        ):
            yield f"{start}\n% {caption}\n{latex.latex_page(picture)}"
            start = ""
        yield latex.ENDING

    def _draw(
        self,
        tree: Callable[[Tree], T],
        dependencies: Callable[[DependencyTree], T],
        pair: Callable[..., T],
    ) -> Iterator[tuple[str, T]]:
        any_drawn = False
        for number, line, read in read_drawables(self.path, self.numbers):
            try:
                sentence = read()
                if isinstance(sentence, TreePair):
                    picture = pair(*sentence)
                elif isinstance(sentence, Tree):
                    picture = tree(sentence)
                else:
                    picture = dependencies(normalise(sentence) if self.normalised else sentence)
            except InputError as fault:
                self.on_fault(fault)
            except CmtreesError as fault:
                cause, _, cure = str(fault).removesuffix(".").rpartition(". ")
                self.on_fault(InputError(self.path, line, cause, cure))
            else:
                any_drawn = True
                yield _caption(number, sentence), picture
        if not any_drawn:
            raise InputError(self.path, None, "no sentence could be drawn", "Mend them first")


def _caption(number: int, sentence: Drawable) -> str:
    notes = []
    if isinstance(sentence, DependencyTree):
        notes = [sentence.comment_value("sent_id"), "masked words" if is_masked(sentence) else None]
    note = visible(", ".join(filter(None, notes)))
    return f"Sentence {number} ({note})" if note else f"Sentence {number}"
