"""The checked fields of a request."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_PAGE_WORDS

Reply = dict[str, Any]


class PageError(CmtreesError):
    """A refusal whose reply has more than a message."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


@dataclass(frozen=True, kw_only=True)
class TypedPair:
    """`links` and `tree` are the user's corrections, and `before` the tree that was edited."""

    english: str = ""
    translation: str = ""
    links: str | None = None
    tree: str | None = None
    before: str | None = None


@dataclass(frozen=True, kw_only=True)
class Fields(TypedPair):
    """`earlier` is the pair as it was before an edit to its words."""

    language: str
    earlier: TypedPair | None = None
    theory: str = "ec"
    frame: str | None = None
    romanize: bool = False
    start: int = 0
    mixed: str = ""
    text: str = ""
    format: str = ""


def check_length(words: Sequence[str], what: str) -> None:
    if not words:
        raise CmtreesError(f"{what} is empty. Type some words.")
    if len(words) > MAX_PAGE_WORDS:
        raise CmtreesError(
            f"{what} has {len(words):,} words, past the page's limit of {MAX_PAGE_WORDS}. "
            "Give one sentence at a time."
        )
