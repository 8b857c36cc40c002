"""What the mixing theories have in common: a space of choices over one paired tree."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import (
    BOTH,
    ENGLISH,
    NO_SUBSTITUTES,
    TRANSLATION,
    Node,
    PairedTree,
    Substitutes,
    Token,
)
from cmtrees.generators.safeguards.ties import Tie, Ties

_STOPS = (",", ".", ":")


class Site(NamedTuple):
    """A place to switch: the bits to flip, how natural that is, and its head's part of speech."""

    mask: int
    weight: float
    upos: str


class Violation(NamedTuple):
    rule: str
    node: Node


class Theory(ABC):
    """The mixed sentences of one pair under one theory.

    Flipping the bits of some `sites` in one of the `frames` (the choices that give a whole
    sentence of one side) makes a candidate; `words` then checks the rest of the rules.
    """

    name: str
    frames: Sequence[int]
    sites: Sequence[Site]
    sites_nest: bool

    def __init__(self, paired: PairedTree, ties: Ties) -> None:
        self.paired = paired
        self.ties = ties
        # Words such as "hospital" belong to a language, but are no evidence of mixing.
        self._alike = {
            node
            for node in paired.nodes
            if node.side == BOTH and not node.children and not differs(node)
        }

    @abstractmethod
    def candidates(self) -> Iterator[int]:
        """Every choice that may be valid, once."""

    @abstractmethod
    def candidate_count(self) -> int: ...

    @abstractmethod
    def structure_violation(self, choice: int) -> Violation | None:
        """Why a choice is not among the candidates, if it is not."""

    @abstractmethod
    def complete(self, care: int, value: int) -> int:
        """A choice whose `care` bits are `value`, with the other bits as the theory would have."""

    def borrowings(self) -> Substitutes:
        """Every leaf's substitute, whichever choice calls for it."""
        return NO_SUBSTITUTES

    def substitutes(self, choice: int) -> Substitutes:
        return NO_SUBSTITUTES

    def violation(self, choice: int, words: list[Token]) -> Violation | None:
        """The rule that a candidate breaks, if any."""
        for mask, value, node, reason in self.ties.bans:
            if choice & mask == value:
                return Violation(reason.value, node)
        if len({w.side for w in words if w.has_language and w.leaf not in self._alike}) < 2:
            return Violation("rule 6: both languages must show", self.paired.root)
        for before, word in pairwise(words):
            if before.side != word.side and (rule := self._clash(before, word)):
                return Violation(rule, word.leaf)
        return None

    def _clash(self, before: Token, word: Token) -> str | None:
        """Why two words of different sides cannot be neighbours."""
        if before.tag in _STOPS and word.tag in _STOPS:
            return "nothing is doubled, not even punctuation"
        if word.role is Role.DETERMINER and word.side == ENGLISH:
            language = self.paired.languages[TRANSLATION]
            opens_phrase = (
                before.role in (Role.DETERMINER, Role.POSSESSIVE)
                or before.lower in language.contractions
                or (before.leans_left and before.lower in language.genitives)
                or (before.upos == "ADJ" and Role.ADPOSITION in language.lean_left)
            )
            if opens_phrase and before.role is not Role.LIGHT_VERB:
                return "a determiner cannot stand inside a noun phrase that has begun"
        return None

    def words(self, choice: int) -> list[Token] | None:
        """A candidate's sentence, or None if it breaks a rule."""
        words = self.paired.read(choice, self.substitutes(choice))
        return None if self.violation(choice, words) else words


def differs(leaf: Node) -> bool:
    """Whether switching a linked unit shows: both sides have a language, and are spelled apart."""
    english, translation = leaf.words
    if len(english) == 1 == len(translation):
        one, other = english[0], translation[0]
        return one.has_language and other.has_language and one.lower != other.lower
    return (
        any(word.has_language for word in english)
        and any(word.has_language for word in translation)
        and leaf.text(ENGLISH).lower() != leaf.text(TRANSLATION).lower()
    )


def broken_tie(ties: Iterable[Tie], choice: int) -> Violation | None:
    for first, second, reason in ties:
        if bool(choice & first.bit) != bool(choice & second.bit):
            words = " and ".join(map(describe, (first, second)))
            return Violation(f"{reason.value} ({words} go together)", first)
    return None


def describe(node: Node) -> str:
    """A node in a message: its words on each side that has some."""
    return "“" + " / ".join(filter(None, (node.text(ENGLISH), node.text(TRANSLATION)))) + "”"
