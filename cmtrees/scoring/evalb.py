"""Scoring exactly as EVALB (Sekine and Collins) does, under one of its parameter files."""

import re
from dataclasses import dataclass
from itertools import accumulate, compress

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.trees import Tree, unescape_word
from cmtrees.io.files import read_lines
from cmtrees.scoring.brackets import Bracket, BracketCounts, count_matches
from cmtrees.scoring.words import WordsDifferError

_NUMBERS = {"DEBUG": 0, "MAX_ERROR": 10, "CUTOFF_LEN": 40, "LABELED": 1}
_VALUES_TAKEN = dict.fromkeys(
    (*_NUMBERS, "DELETE_LABEL", "DELETE_LABEL_FOR_LENGTH", "QUOTE_LABEL"), 1
) | {"EQ_LABEL": 2, "EQ_WORD": 2}
_QUOTE_WORDS = ("'", '"', "/")
_FUNCTION_TAGS = re.compile("[-=].*")


@dataclass(frozen=True)
class Parameters:
    max_errors: int
    cutoff: int
    labelled: bool
    deleted: frozenset[str]
    deleted_for_length: frozenset[str]
    quote_labels: frozenset[str]
    equal_labels: frozenset[tuple[str, ...]]
    equal_words: frozenset[tuple[str, ...]]

    def same_label(self, ours: str, theirs: str) -> bool:
        return ours == theirs or (ours, theirs) in self.equal_labels

    def length(self, tree: Tree) -> int:
        return sum(tag not in self.deleted_for_length for tag in tree.tags())


def read_parameters(path: PathLike) -> Parameters:
    numbers = dict(_NUMBERS)
    given: dict[str, list[tuple[str, ...]]] = {keyword: [] for keyword in _VALUES_TAKEN}
    for number, line in read_lines(path):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        keyword, *values = line.split()
        keyword = keyword.upper()
        if keyword not in _VALUES_TAKEN:
            cause = f"{keyword[:40]!r} is not one of EVALB's keywords"
            raise InputError(path, number, cause, f"Use one of {', '.join(_VALUES_TAKEN)}")
        if keyword in _NUMBERS:
            if not (values and re.fullmatch("[0-9]{1,18}", values[0])):
                raise InputError(path, number, f"{keyword} has no number", "Give it a whole number")
            numbers[keyword] = int(values[0])
        elif len(values) != _VALUES_TAKEN[keyword]:
            cause = f"{keyword} has {len(values)} values"
            raise InputError(path, number, cause, f"Give it {_VALUES_TAKEN[keyword]} on each line")
        given[keyword].append(tuple(values))
    words = [tuple(map(unescape_word, pair)) for pair in given["EQ_WORD"]]
    return Parameters(
        max_errors=numbers["MAX_ERROR"],
        cutoff=numbers["CUTOFF_LEN"],
        labelled=bool(numbers["LABELED"]),
        deleted=frozenset(label for (label,) in given["DELETE_LABEL"]),
        deleted_for_length=frozenset(label for (label,) in given["DELETE_LABEL_FOR_LENGTH"]),
        quote_labels=frozenset(label for (label,) in given["QUOTE_LABEL"]),
        equal_labels=frozenset(pair[::step] for pair in given["EQ_LABEL"] for step in (1, -1)),
        equal_words=frozenset(pair[::step] for pair in words for step in (1, -1)),
    )


def count_like_evalb(gold: Tree, predicted: Tree, parameters: Parameters) -> BracketCounts | None:
    """One sentence's counts, or None if EVALB skips it. Raises `WordsDifferError`.

    Each tree is a line as it was written, under one more node that is not scored.
    """
    ours, theirs = _Side(gold, parameters), _Side(predicted, parameters)
    if not any(theirs.kept):
        return None
    if sum(ours.kept) != sum(theirs.kept):
        _restore_quotes(ours, theirs)
    gold_words, words = (list(compress(side.words, side.kept)) for side in (ours, theirs))
    if len(gold_words) != len(words):
        cause = f"the sentence has {len(words)} scored words where the gold has {len(gold_words)}"
        raise WordsDifferError(cause)
    for wanted, found in zip(gold_words, words, strict=True):
        if wanted != found and (wanted, found) not in parameters.equal_words:
            raise WordsDifferError(f"it has {found[:40]!r} where the gold has {wanted[:40]!r}")
    tags = list(zip(*(compress(side.tags, side.kept) for side in (ours, theirs)), strict=True))
    return count_matches(
        ours.brackets(), theirs.brackets(), word_tags=tags, same=parameters.same_label
    )


class _Side:
    """In EVALB each tree's own tags decide which of its words are deleted."""

    def __init__(self, tree: Tree, parameters: Parameters) -> None:
        self.tree, self.parameters = tree, parameters
        self.words, self.tags = tree.words(), tree.tags()
        self.kept = [tag not in parameters.deleted for tag in self.tags]

    def places(self) -> list[int]:
        return [0, *accumulate(map(int, self.kept))]

    def quotes(self) -> list[int]:
        return [
            position
            for position, word in enumerate(self.words)
            if word in _QUOTE_WORDS and self.tags[position] in self.parameters.quote_labels
        ]

    def brackets(self) -> list[Bracket]:
        place, same, deleted = self.places(), self.parameters.same_label, self.parameters.deleted
        brackets = []
        for start, end, label in reversed(self.tree.spans()[:-1]):
            label = _FUNCTION_TAGS.sub("", label)
            if place[start] < place[end] and not any(same(label, other) for other in deleted):
                brackets.append((place[start], place[end], label))
        return brackets


def _restore_quotes(gold: _Side, predicted: _Side) -> None:
    """Keep a quotation mark on both sides where only one side's tag deletes it."""
    gold_quotes = gold.quotes()
    for theirs in predicted.quotes():
        place, gold_places = predicted.places()[theirs], gold.places()
        for ours in gold_quotes:
            if gold_places[ours] == place and gold.kept[ours] != predicted.kept[theirs]:
                gold.kept[ours] = predicted.kept[theirs] = True
                break
