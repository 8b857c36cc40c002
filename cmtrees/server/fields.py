"""The checked fields of a request."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_PAGE_WORDS

Reply = dict[str, Any]
_Name = TypeVar("_Name", bound=str)


class PageError(CmtreesError):
    """A refusal whose reply has more than a message."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


class Fields:
    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise CmtreesError("the request is not a JSON object. Send one.")
        self._values = values

    def __contains__(self, name: str) -> bool:
        return self._values.get(name) is not None

    def text(self, name: str) -> str:
        value = self._values.get(name)
        if not isinstance(value, str):
            raise CmtreesError(f"the request has no text under {name!r}. Give a string.")
        try:
            value.encode()
        except UnicodeEncodeError:
            raise CmtreesError("the text holds half of a character. Type it again.") from None
        return value

    def choice(self, name: str, choices: Collection[_Name]) -> _Name:
        for choice in choices:
            if choice == self._values.get(name):
                return choice
        raise CmtreesError(f"the request's {name!r} is unknown. Choose {', '.join(choices)}.")

    def flag(self, name: str) -> bool:
        value = self._values.get(name, False)
        if not isinstance(value, bool):
            raise CmtreesError(f"the request's {name!r} is not true or false. Give one of them.")
        return value

    def count(self, name: str) -> int:
        value = self._values.get(name, 0)
        if type(value) is not int or value < 0:
            raise CmtreesError(f"the request's {name!r} is not a count. Give 0 or more.")
        return value


def check_length(words: Sequence[str], what: str) -> None:
    if not words:
        raise CmtreesError(f"{what} is empty. Type some words.")
    if len(words) > MAX_PAGE_WORDS:
        raise CmtreesError(
            f"{what} has {len(words):,} words, past the page's limit of {MAX_PAGE_WORDS}. "
            "Give one sentence at a time."
        )
