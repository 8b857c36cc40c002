"""Bracket scores: `score_trees(gold, predicted).f1`.

The rules are those of EVALB's COLLINS.prm, extended to the labels `ROOT` and `PUNCT`. A word is
punctuation if the gold tree says so, whatever the prediction says.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, compress
from typing import Literal

from cmtrees.core.errors import CmtreesError
from cmtrees.core.tagsets import join_label, split_label
from cmtrees.core.trees import FLAT_PHRASE, ROOT, Tree
from cmtrees.core.universal_tags import tag_set, universal_tags
from cmtrees.scoring.counts import Counts, Percent
from cmtrees.scoring.words import check_same_size, check_same_words

Bracket = tuple[int, int, str]
SameLabel = Callable[[str, str], bool]
TagComparison = Literal["whole", "without language", "upos"]

PUNCTUATION_TAGS = frozenset({",", ":", "``", "''", ".", "PUNCT"})
_DROPPED_LABELS = frozenset({ROOT, "TOP"})


@dataclass(frozen=True, slots=True)
class BracketCounts(Counts):
    """Counts for one sentence or many. `words` leaves out punctuation and `tokens` does not."""

    gold: int = 0
    predicted: int = 0
    matched: int = 0
    matched_without_language: int = 0
    matched_unlabelled: int = 0
    one_bracket_predicted: int = 0
    one_bracket_matched: int = 0
    complete: int = 0
    complete_unlabelled: int = 0
    crossing: int = 0
    uncrossed: int = 0
    crossed_at_most_twice: int = 0
    words: int = 0
    correct_tags: int = 0
    correct_tags_without_language: int = 0
    tokens: int = 0
    correct_token_tags: int = 0

    precision = Percent("matched", "predicted")
    recall = Percent("matched", "gold")
    f1 = Percent("matched", "gold", "predicted")
    f1_without_language = Percent("matched_without_language", "gold", "predicted")
    unlabelled_f1 = Percent("matched_unlabelled", "gold", "predicted")
    one_bracket_f1 = Percent("one_bracket_matched", "gold", "one_bracket_predicted")
    """The unlabelled F1 of one bracket round each whole sentence."""
    complete_match = Percent("complete", "sentences")
    tagging = Percent("correct_tags", "words")
    tagging_without_language = Percent("correct_tags_without_language", "words")
    tagging_with_punctuation = Percent("correct_token_tags", "tokens")

    def without_labels(self) -> "BracketCounts":
        """The counts in which any label matches any other."""
        return replace(
            self,
            matched=self.matched_unlabelled,
            matched_without_language=self.matched_unlabelled,
            complete=self.complete_unlabelled,
        )


def score_trees(
    gold: Sequence[Tree], predicted: Sequence[Tree], *, labelled: bool = True
) -> BracketCounts:
    """The summed counts of two lists of trees over the same words."""
    total = BracketCounts.total(count_trees(gold, predicted))
    if labelled and (cause := style_difference(gold, predicted)):
        raise CmtreesError(
            f"{cause}. Give score_phrases the gold dependency trees, or pass labelled=False."
        )
    return total if labelled else total.without_labels()


def count_trees(gold: Sequence[Tree], predicted: Sequence[Tree]) -> list[BracketCounts]:
    """Each sentence's counts, whatever the two sides' styles."""
    check_same_size(gold, predicted)
    tags = choose_tag_comparison(gold, predicted)
    return [count_brackets(a, b, tags=tags) for a, b in zip(gold, predicted, strict=True)]


def style_difference(gold: Iterable[Tree], predicted: Iterable[Tree]) -> str | None:
    """Why no label can match, if only one side has flat trees."""
    ours, theirs = (
        {split_label(label)[0] for tree in trees for *_, label in tree.spans()} - _DROPPED_LABELS
        for trees in (gold, predicted)
    )
    if not (ours and theirs) or ours & theirs or {FLAT_PHRASE} not in (ours, theirs):
        return None
    sides = ("gold", "predicted") if FLAT_PHRASE in ours else ("predicted", "gold")
    return "the {} trees are flat and the {} ones are not, so no label can match".format(*sides)


def choose_tag_comparison(gold: Sequence[Tree], predicted: Sequence[Tree]) -> TagComparison:
    """Compare as much of the tags as both sides have."""
    sides = [{tag for tree in trees for tag in tree.tags()} for trees in (gold, predicted)]
    if {tag_set(tags) for tags in sides} == {"penn", "upos"}:
        return "upos"
    has_languages = {any(split_label(tag)[1] for tag in tags) for tags in sides}
    return "whole" if len(has_languages) == 1 else "without language"


def count_brackets(gold: Tree, predicted: Tree, *, tags: TagComparison = "whole") -> BracketCounts:
    """One sentence's counts. Raises `WordsDifferError`."""
    check_same_words(gold.words(), predicted.words())
    kept = scored_words(gold)
    tag_pairs = compared_tags(gold, predicted, tags)
    return count_matches(
        scored_brackets(gold, kept),
        scored_brackets(predicted, kept),
        word_tags=list(compress(tag_pairs, kept)),
        token_tags=tag_pairs,
    )


def compared_tags(gold: Tree, predicted: Tree, tags: TagComparison) -> list[tuple[str, str]]:
    """Each word's gold and predicted tag, in the form in which they are compared."""
    if tags == "upos":
        return list(zip(universal_tags(gold), universal_tags(predicted), strict=True))
    pairs = list(zip(gold.tags(), predicted.tags(), strict=True))
    if tags == "whole":
        return pairs
    return [(split_label(ours)[0], split_label(theirs)[0]) for ours, theirs in pairs]


def scored_words(gold: Tree) -> list[bool]:
    """For each word, whether it counts: punctuation does not."""
    return [split_label(tag)[0] not in PUNCTUATION_TAGS for tag in gold.tags()]


def scored_brackets(tree: Tree, kept: Sequence[bool]) -> list[Bracket]:
    """The brackets that count, parents first, with their places among the kept words."""
    place = [0, *accumulate(map(int, kept))]
    brackets = []
    for start, end, label in reversed(tree.spans()):
        category, language = split_label(label)
        if place[start] < place[end] and category not in _DROPPED_LABELS:
            label = join_label("ADVP", language) if category == "PRT" else label
            brackets.append((place[start], place[end], label))
    return brackets


def count_matches(
    gold: Sequence[Bracket],
    predicted: Sequence[Bracket],
    *,
    word_tags: Sequence[tuple[str, str]],
    token_tags: Sequence[tuple[str, str]] = (),
    same: SameLabel = operator.eq,
) -> BracketCounts:
    """Count what is left of a sentence after the deletions."""

    def same_category(ours: str, theirs: str) -> bool:
        return ours == theirs or same(split_label(ours)[0], split_label(theirs)[0])

    length = len(word_tags)
    matched = len(gold) - len(unmatched(gold, predicted, same))
    unlabelled = len(gold) - len(unmatched(gold, predicted, lambda ours, theirs: True))
    crossing = count_crossing([one[:2] for one in gold], [one[:2] for one in predicted], length)
    return BracketCounts(
        sentences=1,
        gold=len(gold),
        predicted=len(predicted),
        matched=matched,
        matched_without_language=len(gold) - len(unmatched(gold, predicted, same_category)),
        matched_unlabelled=unlabelled,
        one_bracket_predicted=int(length > 0),
        one_bracket_matched=int(any(end - start == length for start, end, _ in gold)),
        complete=int(matched == len(gold) == len(predicted)),
        complete_unlabelled=int(unlabelled == len(gold) == len(predicted)),
        crossing=crossing,
        uncrossed=int(crossing == 0),
        crossed_at_most_twice=int(crossing <= 2),
        words=length,
        correct_tags=sum(same(*pair) for pair in word_tags),
        correct_tags_without_language=sum(same_category(*pair) for pair in word_tags),
        tokens=len(token_tags),
        correct_token_tags=sum(same(*pair) for pair in token_tags),
    )


def unmatched(
    brackets: Sequence[Bracket], others: Sequence[Bracket], same: SameLabel = operator.eq
) -> list[Bracket]:
    """The brackets that find no partner among `others`, each of which serves once."""
    free: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for start, end, label in others:
        free[start, end].append(label)
    left = []
    for start, end, label in brackets:
        for other in free[start, end]:
            if same(label, other):
                free[start, end].remove(other)
                break
        else:
            left.append((start, end, label))
    return left


def count_crossing(
    gold: Iterable[tuple[int, int]], predicted: Iterable[tuple[int, int]], length: int
) -> int:
    """The predicted spans that cross a gold one. The gold's come parents first."""
    # Gold brackets nest, so if any is crossed, the tightest round one of the two ends is.
    tightest = [(0, length)] * (length + 1)
    for start, end in gold:
        tightest[start + 1 : end] = [(start, end)] * (end - start - 1)
    return sum(tightest[start][1] < end or tightest[end][0] > start for start, end in predicted)
