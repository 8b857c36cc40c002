"""Attachment scores: `score_dependencies(gold, predicted).las`.

As in the UD project's scorer, a relation's subtype is ignored (`acl:relcl` counts as `acl`).
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cmtrees.core.dependencies import DependencyTree, Word, find_cycle
from cmtrees.scoring.brackets import PUNCTUATION_TAGS
from cmtrees.scoring.counts import Counts, percent
from cmtrees.scoring.words import check_same_size, check_same_words

DISTANCE_BANDS = {"0-3": 3, "4-9": 9, "10-19": 19, "20+": float("inf")}


@dataclass(frozen=True, slots=True)
class AttachmentCounts(Counts):
    """Counts for one sentence or many. The gold tag decides what is punctuation."""

    words: int = 0
    heads: int = 0
    labelled_heads: int = 0
    tags: int = 0
    words_without_punctuation: int = 0
    heads_without_punctuation: int = 0
    labelled_heads_without_punctuation: int = 0
    tags_without_punctuation: int = 0
    with_cycle: int = 0
    with_several_roots: int = 0

    @property
    def uas(self) -> float:
        return percent(self.heads, self.words)

    @property
    def las(self) -> float:
        return percent(self.labelled_heads, self.words)

    @property
    def upos(self) -> float:
        return percent(self.tags, self.words)

    @property
    def uas_without_punctuation(self) -> float:
        return percent(self.heads_without_punctuation, self.words_without_punctuation)

    @property
    def las_without_punctuation(self) -> float:
        return percent(self.labelled_heads_without_punctuation, self.words_without_punctuation)

    @property
    def upos_without_punctuation(self) -> float:
        return percent(self.tags_without_punctuation, self.words_without_punctuation)

    @property
    def cycles(self) -> float:
        """The percentage of predicted sentences that have a cycle."""
        return percent(self.with_cycle, self.sentences)

    @property
    def several_roots(self) -> float:
        return percent(self.with_several_roots, self.sentences)


def score_dependencies(
    gold: Sequence[DependencyTree], predicted: Sequence[DependencyTree]
) -> AttachmentCounts:
    """The summed counts of two lists of sentences with the same words."""
    check_same_size(gold, predicted)
    return AttachmentCounts.total(map(count_attachments, gold, predicted))


def count_attachments(gold: DependencyTree, predicted: DependencyTree) -> AttachmentCounts:
    """One sentence's counts. Raises `WordsDifferError`."""
    check_same_words(gold.forms(), predicted.forms())
    heads = predicted.heads()
    pairs = list(zip(gold.words, predicted.words, strict=True))
    return _count(pairs, bool(find_cycle(heads)), heads.count(0) > 1)


def score_by_distance(
    gold: Sequence[DependencyTree], predicted: Sequence[DependencyTree]
) -> dict[str, AttachmentCounts]:
    """Counts of words by how far away their gold head is; the root's distance is 0."""
    bands: dict[str, list[tuple[Word, Word]]] = {name: [] for name in DISTANCE_BANDS}
    for ours, theirs in zip(gold, predicted, strict=True):
        for word_id, pair in enumerate(zip(ours.words, theirs.words, strict=True), 1):
            distance = abs((pair[0].head or word_id) - word_id)
            band = next(name for name, most in DISTANCE_BANDS.items() if distance <= most)
            bands[band].append(pair)
    return {name: _count(pairs, False, False) for name, pairs in bands.items()}


def relation(word: Word) -> str:
    return word.deprel.partition(":")[0]


def _count(pairs: list[tuple[Word, Word]], cycle: bool, several_roots: bool) -> AttachmentCounts:
    without_punctuation = [pair for pair in pairs if pair[0].upos not in PUNCTUATION_TAGS]
    return AttachmentCounts(
        1, *_correct(pairs), *_correct(without_punctuation), int(cycle), int(several_roots)
    )


def _correct(pairs: list[tuple[Word, Word]]) -> tuple[int, int, int, int]:
    attached = [(ours, theirs) for ours, theirs in pairs if ours.head == theirs.head]
    labelled = sum(relation(ours) == relation(theirs) for ours, theirs in attached)
    tagged = sum(ours.upos == theirs.upos for ours, theirs in pairs)
    return len(pairs), len(attached), labelled, tagged
