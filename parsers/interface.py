"""What every parser offers its callers. Nothing here needs torch."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS

AnyTree = TypeVar("AnyTree")


class Parse(NamedTuple, Generic[AnyTree]):
    """A tree, and its probability to the power 1 / words: from 0 to 1 at any length."""

    tree: AnyTree
    confidence: float


class Parser(Protocol[AnyTree]):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[AnyTree]:
        """One tree for each list of words, in order."""


def sentence_fault(words: Sequence[str]) -> str | None:
    """Why this sentence cannot be parsed, or None if it can."""
    if isinstance(words, str):
        return "it is a string, not a list of words"
    if not words:
        return "it has no words"
    if len(words) > MAX_SENTENCE_WORDS:
        return f"it has {len(words):,} words, past the limit of {MAX_SENTENCE_WORDS:,}"
    if not all(words):
        return "one of its words is empty"
    return None


def check_sentences(sentences: Sequence[Sequence[str]]) -> None:
    for number, words in enumerate(sentences, 1):
        if fault := sentence_fault(words):
            raise CmtreesError(f"cannot parse sentence {number}: {fault}.")
