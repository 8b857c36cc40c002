"""Word links in Pharaoh's format: `i-j`, 0-based, English first, or `i-j:score`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import Link, link_score, scored_link

LINK = re.compile(r"([0-9]{1,9})([-?pP])([0-9]{1,9})(?::(0(?:\.[0-9]+)?|1(?:\.0+)?))?")

ONE_BASED = "look 1-based", "Subtract 1 from every position"
SWAPPED = "look swapped", "Put the English position first in each link"
MISFIT = "do not fit the words", "Give the very tokens that were aligned, separated by spaces"


class PossibleLink(tuple[int, int]):
    """A link written `i?j` or `ipj`. It is a link like any other, except as gold in scoring."""

    __slots__ = ()


@lru_cache(maxsize=1 << 14)
def _parse_link(text: str) -> Link:
    if not (match := LINK.fullmatch(text)):
        raise ValueError(text)
    link = int(match[1]), int(match[3])
    if match[4] and match[2] == "-":
        return scored_link(*link, float(match[4]))
    return link if match[2] == "-" else PossibleLink(link)


def parse_links(text: object, *, path: PathLike = "links", line: int = 1) -> tuple[Link, ...]:
    """The sorted links of one line; `path` and `line` only serve the error message.

    In JSON they may also be a list of pairs.
    """
    if isinstance(text, list):
        text = " ".join("-".join(map(str, x)) if isinstance(x, list) else str(x) for x in text)
    try:
        return tuple(sorted(set(map(_parse_link, str(text).replace(",", " ").split()))))
    except ValueError as error:
        cause = f"{error.args[0][:40]!r} is not a link"
        cure = "Write links as 0-0 1-2, English first"
        raise InputError(path, line, cause, cure, "malformed links") from None


def format_links(links: Iterable[Link], *, scores: bool = False) -> str:
    if scores:
        return " ".join([f"{link[0]}-{link[1]}:{link_score(link):g}" for link in links])
    return " ".join([f"{i}-{j}" for i, j in links])


def links_fit(links: Sequence[Link], english: int, translation: int, *, base: int = 0) -> bool:
    """Whether the links lie within sentences of these lengths, counting from `base`."""
    return all(base <= i < english + base and base <= j < translation + base for i, j in links)


def range_fault(
    links: Sequence[Link], english: int, translation: int, *, path: PathLike, line: int
) -> InputError | None:
    """The error for a link outside sentences of these lengths, with its likely reason."""
    for i, j in links:
        if i >= english or j >= translation:
            cause = (
                f"the link {i}-{j} is out of range for {english} English words and "
                f"{translation} in the translation"
            )
            cure = MISFIT[1]
            if links_fit(links, english, translation, base=1):
                cause, cure = f"{cause}; the links {ONE_BASED[0]}", ONE_BASED[1]
            elif links_fit(links, translation, english):
                cause, cure = f"{cause}; the links {SWAPPED[0]}", SWAPPED[1]
            return InputError(path, line, cause, cure, "link out of range")
    return None
