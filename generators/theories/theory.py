"""What the mixing theories have in common: the places where one pair may switch."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cmtrees.generators.projection.paired import Node, Token
from cmtrees.generators.safeguards.guards import Guards
from cmtrees.generators.theories.routes import Leg, Routes, count_routes, find_routes, walk
from cmtrees.generators.theories.switches import Switch, Turn

BOTH_MUST_SHOW = (
    "a mixed sentence needs a word of each language that the other does not spell alike"
)


class Violation(NamedTuple):
    """`seam` holds the two neighbours that break the rule, if it is about neighbours."""

    rule: str
    node: Node
    detail: str = ""
    seam: tuple[Token, Token] | None = None


class Theory(ABC):
    """The mixed sentences of one pair under one theory, less those that the `guards` refuse.

    A sentence starts in one of the `frames`, and makes some of the `switches` and `turns`.
    """

    name: str
    frames: Sequence[int]
    switches: Sequence[Switch]
    turns: Sequence[Turn] = ()

    def __init__(self, guards: Guards) -> None:
        self.paired = guards.paired
        self.guards = guards
        # Words such as "hospital" belong to a language, but are no evidence of mixing.
        self._alike = {
            word.bit
            for english, translation in self.paired.matches
            if not differ(english, translation)
            for word in (*english, *translation)
        }

    @cached_property
    def routes(self) -> Routes:
        return find_routes(self.paired, self.frames, self.switches, self.turns)

    def speak(self, route: Sequence[Leg]) -> list[Token] | None:
        """The sentence that a route gives, or None if it breaks a rule or a safeguard."""
        words = [word for step in route for word in step.words]
        is_sound = self.is_mixed(words) and self.guards.allow_seams(words)
        return words if is_sound and self.guards.keep_spans(words) else None

    def candidate_count(self) -> int:
        return count_routes([[step.target for step in steps] for steps in self.routes])

    def candidates(self) -> Iterator[list[Token] | None]:
        """Every sentence, perhaps more than once, among a None for each try that fails."""
        return map(self.speak, walk(self.routes))

    def is_mixed(self, words: Sequence[Token]) -> bool:
        return len({w.side for w in words if w.has_language and w.bit not in self._alike}) == 2

    @abstractmethod
    def rule_against(self, word: Token) -> str:
        """The rule that keeps a word from standing where it does, in plain words."""


def differ(english: Sequence[Token], translation: Sequence[Token]) -> bool:
    """Whether exchanging two stretches shows: both have a language, and are spelled apart."""
    if len(english) == 1 == len(translation):
        one, other = english[0], translation[0]
        return one.has_language and other.has_language and one.lower != other.lower
    return (
        any(word.has_language for word in english)
        and any(word.has_language for word in translation)
        and [word.lower for word in english] != [word.lower for word in translation]
    )
