"""What the mixing theories have in common: a space of choices over one paired tree."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cmtrees.core.language import Role
from cmtrees.generators.paired import (
    BOTH,
    ENGLISH,
    NO_SUBSTITUTES,
    TRANSLATION,
    Node,
    PairedTree,
    Substitutes,
    Word,
)
from cmtrees.generators.ties import Tie, Ties

_DOUBTFUL = 0.1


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

    def violation(self, choice: int, words: list[Word]) -> Violation | None:
        """The rule that a candidate breaks, if any."""
        for mask, value, node, reason in self.ties.bans:
            if choice & mask == value:
                return Violation(reason.value, node)
        if len({w.side for w in words if w.has_language and w.leaf not in self._alike}) < 2:
            return Violation("rule 6: a sentence has a word of each language", self.paired.root)
        return None

    def words(self, choice: int) -> list[Word] | None:
        """A candidate's sentence, or None if it breaks a rule."""
        words = self.paired.read(choice, self.substitutes(choice))
        return None if self.violation(choice, words) else without_doubled_marks(words)


def without_doubled_marks(words: list[Word]) -> list[Word] | None:
    """None where each side has put its own comma in the same gap."""
    before = words[0]
    for word in words:
        if word.side != before.side and word.tag in ",.:" and before.tag in ",.:":
            return None
        before = word
    return words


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


def trust(head: Word) -> float:
    """How safe it is to switch a word or its phrase: less where the translation is built
    otherwise round it, since a link there seldom joins words that could replace each other."""
    governor = head.governor
    if governor is None:
        return 1.0
    if governor.leaf.side != BOTH or head.leaf.side != BOTH:
        return _DOUBTFUL
    words = head.leaf.words[TRANSLATION]
    if any(word.role is not Role.CONTENT or word.upos != head.upos for word in words):
        return _DOUBTFUL if head.upos != "PROPN" else 1.0
    gap = abs(words[0].position - governor.leaf.words[TRANSLATION][0].position)
    is_modifier = head.phrase == head.tag and not governor.is_verb
    return _DOUBTFUL if is_modifier and gap > abs(head.position - governor.position) + 2 else 1.0


def strands_determiner(node: Node) -> bool:
    """Whether switching a noun phrase would put its article after its modifier: "X का the name"."""
    parent, english = node.parent, node.words[ENGLISH]
    return (
        parent is not None
        and parent.reordered
        and parent.head is node.head
        and english[0].role is Role.DETERMINER
        and parent.words[TRANSLATION][0].leaf.bit & node.mask == 0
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
