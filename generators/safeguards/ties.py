"""Ties and bans: what keeps some words of a paired tree in one language."""

from enum import Enum
from typing import NamedTuple

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.projection.roles import MEANINGFUL

_BOUNDARIES = (Role.PUNCTUATION, Role.CONJUNCTION, Role.SUBORDINATOR)
_HOSTS = MEANINGFUL - {Role.NEGATION, Role.CLITIC} | {Role.RELATIVE}


class Reason(Enum):
    MEANING = "meaningful words with no link all come from the same side"
    THIN_LINKS = "a loosely translated phrase switches whole"
    DEMAND = "a function word is in the language of the word that demands it"
    VERB_GROUP = "a verb switches with its auxiliaries, negation, pronouns and dependent verbs"
    IDIOM = "a verb and its particle switch together"
    CONTRACTION = "there is no switch inside a contraction"
    HYPHEN = "there is no switch inside a hyphenated word"
    NAME = "there is no switch inside a name"
    OBLIQUE = "an oblique form needs its postposition"
    LONE_WORD = "an adposition or conjunction does not switch alone"
    ORDER = "rule 2: under a node in one language's order, no child has the other's tag"


class Tie(NamedTuple):
    first: Node
    second: Node
    reason: Reason


class Ban(NamedTuple):
    """A choice is ruled out when `choice & mask == value`."""

    mask: int
    value: int
    node: Node
    reason: Reason


class Ties:
    """The ties and bans of one paired tree.

    Punctuation binds nothing: each mark in `followers` just takes the side of another node.
    Quotes and brackets (`paired_marks`) all follow the main word, so that they stay balanced.
    """

    def __init__(self, paired: PairedTree) -> None:
        self.ties: list[Tie] = []
        self.bans: list[Ban] = []
        self.followers: list[tuple[Node, Node]] = []
        self.paired_marks = 0
        self.root = paired.root
        self.words = paired.words
        self.language = paired.languages[TRANSLATION]
        self.english_roles = paired.languages[ENGLISH].function_words

    def tie(self, word: Token, other: Token | None, reason: Reason) -> None:
        if other is not None and other.leaf is not word.leaf:
            self.ties.append(Tie(word.leaf, other.leaf, reason))

    def ban_alone(self, word: Token, *others: Token) -> None:
        """A word may not be the only one in its language among these."""
        rest = sum({other.leaf.bit for other in others})
        if not rest & word.leaf.bit:
            for value in (rest, word.leaf.bit):
                self.bans.append(Ban(rest | word.leaf.bit, value, word.leaf, Reason.LONE_WORD))

    def needs(self, word: Token, other: Token, reason: Reason) -> None:
        """A word is in the translation's language only if the other is too."""
        if word.leaf is not other.leaf:
            self.bans.append(Ban(word.leaf.bit | other.leaf.bit, word.leaf.bit, word.leaf, reason))

    def neighbour(self, word: Token, step: int) -> Token | None:
        words, position = self.words[word.side], word.position + step
        return words[position] if 0 <= position < len(words) else None

    def host(self, word: Token, step: int, *, across: bool) -> Token | None:
        """The nearest meaningful word in one direction. Unless `across`, the search stops at
        punctuation, a conjunction, or the far end of an adposition's phrase."""
        other = self.neighbour(word, step)
        while other is not None and other.role not in _HOSTS:
            if not across:
                if other.role in _BOUNDARIES:
                    return None
                closes = other.role is Role.ADPOSITION and other.leans_left == (step < 0)
                if closes and other.lower not in self.language.genitives:
                    return None
            other = self.neighbour(other, step)
        return other


def head_leaf(node: Node) -> Node:
    return node.head.leaf if node.head is not None else node


def enclosing_verb(leaf: Node) -> Token | None:
    head = None
    for node in leaf.ancestors():
        head = node.head
        if head is not None and head.is_verb:
            break
    return head
