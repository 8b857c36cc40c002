"""What a safeguard is: a small named function, with its meaning and an example of what it stops."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from cmtrees.generators.projection.paired import PairedTree, Token
from cmtrees.generators.theories.switches import Switch


class Needs(NamedTuple):
    """`word` is in the translation's language only if `other` is too."""

    word: Token
    other: Token


class NotAlone(NamedTuple):
    """`word` shares its language with at least one of `others`."""

    word: Token
    others: Sequence[Token]


Tie = tuple[Token, Token | None]
"""Two words that share a language. With None it says nothing."""

Bonds = Iterable[Tie | Needs | NotAlone]


class Reach(StrEnum):
    """What a safeguard looks at."""

    PHRASES = "bonds between words, which hold when a phrase switches with its grammar"
    NEARBY = "the same, but a turn heeds only those of the unlinked words at its own cut"
    ALL = "bonds that also hold back a word that switches alone"
    WORDS = "one switch of content words, or of a marker"
    SEAMS = "two words that mixing has made neighbours"


@dataclass(frozen=True)
class Safeguard:
    name: str
    says: str
    stops: str
    reach: Reach
    check: Callable[..., Any]


def _maker(reach: Reach, stops: str) -> Callable[[Callable[..., Any]], Safeguard]:
    def make(check: Callable[..., Any]) -> Safeguard:
        says = " ".join((check.__doc__ or "").partition("\n\n")[0].split())
        return Safeguard(check.__name__.replace("_", "-"), says, stops, reach, check)

    return make


def binds(
    stops: str, reach: Reach = Reach.PHRASES
) -> Callable[[Callable[[PairedTree], Bonds]], Safeguard]:
    """For a function that gives a pair's bonds. Its docstring's first paragraph is for users."""
    return _maker(reach, stops)


def refuses_switch(stops: str) -> Callable[[Callable[[Switch, PairedTree], bool]], Safeguard]:
    return _maker(Reach.WORDS, stops)


def refuses_seam(stops: str) -> Callable[[Callable[[Token, Token, PairedTree], bool]], Safeguard]:
    return _maker(Reach.SEAMS, stops)
