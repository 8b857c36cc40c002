"""Gold and predicted sentences can only be compared when they have the same words."""

import unicodedata
from collections.abc import Sequence, Sized

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.trees import escape_word


class WordsDifferError(CmtreesError):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause}. Parse the gold words, tokenised as they are."


def check_same_words(gold: Sequence[str], predicted: Sequence[str]) -> None:
    """Words may differ in Unicode composition and in the escapes that a tree needs."""
    for position, (ours, theirs) in enumerate(zip(gold, predicted, strict=False)):
        if ours != theirs and _spelling(ours) != _spelling(theirs):
            cause = f"word {position + 1} is {theirs[:40]!r} where the gold has {ours[:40]!r}"
            raise WordsDifferError(cause)
    if len(gold) != len(predicted):
        cause = f"the sentence has {len(predicted)} words where the gold has {len(gold)}"
        raise WordsDifferError(cause)


def check_same_size(gold: Sized, predicted: Sized) -> None:
    if len(gold) != len(predicted):
        raise CmtreesError(
            f"there are {len(gold)} gold sentences but {len(predicted)} predicted ones. "
            "Give one prediction for each gold sentence."
        )


def check_file_sizes(gold: PathLike, predicted: PathLike, ours: Sized, theirs: Sized) -> None:
    if len(ours) != len(theirs):
        cause = f"it has {len(theirs)} sentences where {gold} has {len(ours)}"
        raise InputError(predicted, None, cause, "Give one prediction for each gold sentence")


def _spelling(word: str) -> str:
    return escape_word(unicodedata.normalize("NFC", word))
