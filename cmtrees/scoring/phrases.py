"""Bracketed trees of any style against gold dependency trees: `score_phrases(gold, predicted)`.

A phrase is a word with all that depends on it, where those words stand together. Punctuation,
single words and the whole sentence do not count, and a stretch of words counts once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from cmtrees.core.dependencies import DependencyTree, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.trees import Tree
from cmtrees.scoring.brackets import PUNCTUATION_TAGS, count_crossing
from cmtrees.scoring.counts import Counts, Percent
from cmtrees.scoring.words import check_same_size, check_same_words

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class PhraseCounts(Counts):
    gold: int = 0
    predicted: int = 0
    found: int = 0
    crossed: int = 0

    phrases_found = Percent("found", "gold")
    """The share of the gold's phrases that are brackets of the prediction."""
    crossing = Percent("crossed", "predicted")
    """The share of the predicted brackets that cross one of the gold's phrases."""


def score_phrases(gold: Sequence[DependencyTree], predicted: Sequence[Tree]) -> PhraseCounts:
    """The summed counts of two lists of sentences with the same words."""
    check_same_size(gold, predicted)
    return PhraseCounts.total(map(count_phrases, gold, predicted))


def count_phrases(gold: DependencyTree, predicted: Tree) -> PhraseCounts:
    """One sentence's counts. Raises `WordsDifferError`."""
    check_same_words(gold.forms(), predicted.words())
    if fault := tree_fault(gold.heads()):
        raise CmtreesError(f"a gold sentence is no tree: {fault}. Mend it, or leave it out.")
    place = [0, *accumulate(int(word.upos not in PUNCTUATION_TAGS) for word in gold.words)]
    brackets = {(place[start], place[end]) for start, end, _ in predicted.spans()}
    ours, theirs = (
        {(start, end) for start, end in spans if 1 < end - start < place[-1]}
        for spans in (_unbroken_subtrees(gold, place), brackets)
    )
    crossed = count_crossing(sorted(ours, key=lambda span: span[0] - span[1]), theirs, place[-1])
    return PhraseCounts(1, len(ours), len(theirs), len(ours & theirs), crossed)


def _unbroken_subtrees(gold: DependencyTree, place: Sequence[int]) -> set[Span]:
    """Each subtree is a set of bits, one for each word that counts."""
    dependents = gold.dependents()
    subtrees = [(1 << place[word + 1]) - (1 << place[word]) for word in range(len(gold.words))]
    for word in reversed(gold.top_down()):
        for dependent in dependents[word]:
            subtrees[word] |= subtrees[dependent]
    spans = {(bits.bit_length() - bits.bit_count(), bits.bit_length(), bits) for bits in subtrees}
    return {(start, end) for start, end, bits in spans if bits == (1 << end) - (1 << start)}
