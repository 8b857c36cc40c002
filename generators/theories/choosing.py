"""The theories by name."""

from collections.abc import Iterable

from cmtrees.generators.projection.labels import PairLabels
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree
from cmtrees.generators.safeguards.guards import Guards
from cmtrees.generators.theories.equivalence import EquivalenceConstraint
from cmtrees.generators.theories.matrix import MatrixLanguage
from cmtrees.generators.theories.natural import Natural
from cmtrees.generators.theories.theory import Theory

THEORIES = ("ec", "matrix", "natural")


def make_theories(
    paired: PairedTree,
    names: Iterable[str],
    frame: int | None,
    safeguards: Iterable[str],
    labels: PairLabels | None = None,
) -> list[Theory]:
    """With no `frame`, the matrix theory takes the translation, and the natural one either side."""
    guards = Guards(paired, safeguards, labels)

    def make(name: str) -> Theory:
        if name == "ec":
            return EquivalenceConstraint(guards)
        if name == "matrix":
            return MatrixLanguage(guards, TRANSLATION if frame is None else frame)
        return Natural(guards, (TRANSLATION, ENGLISH) if frame is None else (frame,))

    return list(map(make, names))
