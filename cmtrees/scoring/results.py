"""The result of scoring a file, sentence by sentence."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import compress
from typing import Generic, Literal, TypeVar

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.trees import Tree
from cmtrees.scoring.attachment import AttachmentCounts, relation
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
    """`left_out` counts the gold sentences, masked or broken, that had no prediction."""

    sentences: list[DependencyResult]
    left_out: int = 0

    def total(self) -> AttachmentCounts:
        return AttachmentCounts.total(sentence.counts for sentence in self.sentences)

    def label_confusions(self) -> Confusions:
        """Words with the right head and the wrong relation."""
        return Counter(
            (relation(ours), relation(theirs))
            for one in self.sentences
            for ours, theirs in zip(one.gold.words, one.predicted.words, strict=True)
            if ours.head == theirs.head and relation(ours) != relation(theirs)
        )

    def tag_confusions(self) -> Confusions:
        return Counter(
            (ours.upos, theirs.upos)
            for one in self.sentences
            for ours, theirs in zip(one.gold.words, one.predicted.words, strict=True)
            if ours.upos != theirs.upos
        )


Evaluation = TreeEvaluation | DependencyEvaluation


def bracket_differences(gold: Tree, predicted: Tree) -> tuple[list[Bracket], list[Bracket]]:
    """The missed gold brackets and the wrong predicted ones, placed among the scored words."""
    kept = scored_words(gold)
    ours, theirs = scored_brackets(gold, kept), scored_brackets(predicted, kept)
    return unmatched(ours, theirs), unmatched(theirs, ours)
