"""The result of scoring a file, sentence by sentence."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import compress
from typing import Generic, Literal, TypeVar

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.trees import Tree
from cmtrees.scoring.attachment import AttachmentCounts, is_labelled_alike
from cmtrees.scoring.brackets import (
    Bracket,
    BracketCounts,
    TagComparison,
    compared_tags,
    scored_brackets,
    scored_words,
    unmatched,
)
from cmtrees.scoring.evalb import Parameters
from cmtrees.scoring.phrases import PhraseCounts

TreeT = TypeVar("TreeT")
CountsT = TypeVar("CountsT")

Confusions = Counter[tuple[str, str]]
"""How often each (gold, predicted) pair of different labels occurs."""


@dataclass(frozen=True, slots=True)
class SentenceResult(Generic[TreeT, CountsT]):
    """`line` is in the predicted file. A sentence that is not scored has counts of 0."""

    line: int | None
    length: int
    gold: TreeT
    predicted: TreeT
    counts: CountsT
    status: Literal["scored", "skipped", "error"] = "scored"
    reason: str | None = None


TreeResult = SentenceResult[Tree, BracketCounts]
DependencyResult = SentenceResult[DependencyTree, AttachmentCounts]


@dataclass(frozen=True)
class TreeEvaluation:
    """With `parameters`, the trees are as written: traces and function tags are still there."""

    sentences: list[TreeResult]
    labelled: bool = True
    tags: TagComparison = "whole"
    parameters: Parameters | None = None

    def total(self) -> BracketCounts:
        return BracketCounts.total(sentence.counts for sentence in self.sentences)

    def label_confusions(self) -> Confusions:
        """Brackets with the right words and the wrong label, by the default rules."""
        confusions: Confusions = Counter()
        for gold, predicted in self._same_words():
            missed, extra = bracket_differences(gold, predicted)
            labels = defaultdict(list)
            for start, end, label in extra:
                labels[start, end].append(label)
            for start, end, label in missed:
                if labels[start, end]:
                    confusions[label, labels[start, end].pop(0)] += 1
        return confusions

    def tag_confusions(self) -> Confusions:
        return Counter(
            pair
            for gold, predicted in self._same_words()
            for pair in compress(compared_tags(gold, predicted, self.tags), scored_words(gold))
            if pair[0] != pair[1]
        )

    def _same_words(self) -> list[tuple[Tree, Tree]]:
        pairs = [(one.gold, one.predicted) for one in self.sentences if one.status == "scored"]
        return [pair for pair in pairs if len(pair[0].words()) == len(pair[1].words())]


@dataclass(frozen=True)
class DependencyEvaluation:
    """`left_out` counts the gold sentences, masked or broken, that had no prediction.

    Predictions are given on the gold's words; `unpaired` has the relations of any others.
    `kept` names what the predicted file says that it did not predict.
    """

    sentences: list[DependencyResult]
    left_out: int = 0
    unpaired: Counter[str] = field(default_factory=Counter)
    kept: frozenset[str] = frozenset()

    def relation_counts(self) -> tuple[Counter[str], Counter[str], Counter[str]]:
        """How often each relation is in the gold, is predicted, and is right with its head."""
        pairs = self._word_pairs()
        return (
            Counter(ours.relation for ours, _ in pairs),
            Counter(theirs.relation for _, theirs in pairs if theirs.upos) + self.unpaired,
            Counter(ours.relation for ours, theirs in pairs if is_labelled_alike(ours, theirs)),
        )

    def total(self) -> AttachmentCounts:
        return AttachmentCounts.total(sentence.counts for sentence in self.sentences)

    def label_confusions(self) -> Confusions:
        """Words with the right head and the wrong relation."""
        return Counter(
            (ours.relation, theirs.relation)
            for ours, theirs in self._word_pairs()
            if ours.head == theirs.head and ours.relation != theirs.relation
        )

    def tag_confusions(self) -> Confusions:
        return Counter(
            (ours.upos, theirs.upos)
            for ours, theirs in self._word_pairs()
            if theirs.upos and ours.upos != theirs.upos
        )

    def _word_pairs(self) -> list[tuple[Word, Word]]:
        trees = ((one.gold, one.predicted) for one in self.sentences)
        return [pair for a, b in trees for pair in zip(a.words, b.words, strict=True)]


@dataclass(frozen=True)
class PhraseEvaluation:
    """Bracketed trees against gold dependency trees, which are given here as flat trees."""

    sentences: list[SentenceResult[Tree, PhraseCounts]]
    left_out: int = 0

    def total(self) -> PhraseCounts:
        return PhraseCounts.total(sentence.counts for sentence in self.sentences)


Evaluation = TreeEvaluation | DependencyEvaluation | PhraseEvaluation


def bracket_differences(gold: Tree, predicted: Tree) -> tuple[list[Bracket], list[Bracket]]:
    """The missed gold brackets and the wrong predicted ones, placed among the scored words."""
    kept = scored_words(gold)
    ours, theirs = scored_brackets(gold, kept), scored_brackets(predicted, kept)
    return unmatched(ours, theirs), unmatched(theirs, ours)
