"""What the translation's own analysis says about its words and phrases.

Sets of its positions are bit masks.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.penn_tags import penn_tag
from cmtrees.core.trees import Tree
from cmtrees.generators.projection.paired import Token

_ASIDES = frozenset({"discourse", "reparandum", "vocative"})


class OwnPhrase(NamedTuple):
    label: str
    mask: int
    parent: "OwnPhrase | None"


class Syntax:
    """`phrases` has parents before their children, and `phrase_of` each word's smallest.

    `spoken` are the words that are no punctuation.
    """

    def __init__(self, words: Sequence[Token], arcs: DependencyTree, tree: Tree | None) -> None:
        for word, row in zip(words, arcs.words, strict=True):
            word.analysis, word.governor = row, words[row.head - 1] if row.head else None
        self.spoken = sum([1 << word.position for word in words if word.upos != "PUNCT"])
        # Marks and interjections hang where they will, so they cut no phrase.
        self._bound = sum([1 << w.position for w in words if not is_aside(w)]) & self.spoken
        masks = [1 << place & self._bound for place in range(len(words))]
        for place in reversed(arcs.top_down()):
            if head := words[place].governor:
                masks[head.position] |= masks[place]
        self._subtrees = [m for m in masks if m & (m - 1) and stretch(m) & self._bound == m]
        self.phrases: list[OwnPhrase] = []
        self.phrase_of: list[OwnPhrase | None] = [None] * len(words)
        above: list[OwnPhrase] = []
        for start, end, label in reversed(tree.spans() if tree else []):
            mask = (1 << end) - (1 << start)
            while above and mask & ~above[-1].mask:
                above.pop()
            above.append(OwnPhrase(label, mask, above[-1] if above else None))
            self.phrases.append(above[-1])
            self.phrase_of[start:end] = [above[-1]] * (end - start)

    def is_cut_by(self, mask: int, among: int) -> bool:
        """Whether some of the words `among` have part of a word's subtree, and more besides."""
        mask &= self._bound
        return any(own & mask and own & among & ~mask and mask & ~own for own in self._subtrees)


def is_aside(word: Token) -> bool:
    """Whether its own analysis joins it only loosely to its sentence."""
    return bool(word.analysis and word.analysis.relation in _ASIDES)


def own_tag(word: Token, *, universal: bool) -> str | None:
    """By its own analysis, if it has one."""
    if not word.analysis or word.analysis.upos == "_":
        return None
    before_head = bool(word.governor and word.position < word.governor.position)
    return word.analysis.upos if universal else penn_tag(word.analysis, before_head=before_head)


def stretch(mask: int) -> int:
    """All positions from a mask's first to its last."""
    return (1 << mask.bit_length()) - (mask & -mask) if mask else 0
