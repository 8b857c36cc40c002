"""The paired tree: one tree that reads as either sentence of a pair.

Every node has one bit. A *choice* is an integer that holds all the bits: where a bit is set, a
leaf speaks the translation's words and a phrase takes the translation's order.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cmtrees.core.dependencies import Word
from cmtrees.core.pairs import Link, SentencePair
from cmtrees.languages.language import Language, Role

if TYPE_CHECKING:
    from cmtrees.generators.projection.syntax import Syntax

ENGLISH, TRANSLATION, BOTH = 0, 1, 2


@dataclass(slots=True, eq=False)
class Token:
    """A word of one side, with what projection has found out about it."""

    form: str
    lower: str
    side: int
    position: int
    """-1 for a word that neither sentence has."""
    has_language: bool
    sentence: Sequence[Token] = field(repr=False)
    role: Role = Role.CONTENT
    tag: str = ""
    upos: str = ""
    leans_left: bool = False
    governor: Token | None = None
    """The word that it depends on, by the English brackets or the translation's own analysis."""
    phrase: str = ""
    """For an English word, the label of the largest phrase that it heads."""
    bit: int = 0
    """Its own bit in a set of words of both sides."""
    link_score: float = 0.0
    """How sure the aligner is of its best believable link; 0 if it has none."""
    match: tuple[list[Token], list[Token]] | None = field(default=None, repr=False)
    """The two sides of the believable unit that it is in, even if the tree could not keep that."""
    is_linked: bool = False
    """Whether it has a counterpart at its place in the tree."""
    is_loose: bool = False
    """Whether it is a content word that nothing is known to translate."""
    parts: tuple[str, ...] = ()
    """If it is an English word with the frame's affixes, its pieces in each language."""
    analysis: Word | None = field(default=None, repr=False)
    """For a word of the translation, its row in the translation's own analysis."""
    lemma: str | None = None
    feats: str | None = None
    """These two take the place of its analysis's, where we have changed its form."""
    leaf: Node = field(default=None, repr=False)  # type: ignore[assignment]

    def neighbour(self, step: int) -> Token | None:
        position = self.position + step
        return self.sentence[position] if 0 <= position < len(self.sentence) else None

    @property
    def is_verb(self) -> bool:
        return self.upos in ("VERB", "AUX")

    @property
    def is_modifier(self) -> bool:
        """Whether an English word heads no phrase of its own, as an adjective before its noun."""
        return self.phrase == self.tag

    @property
    def parent_head(self) -> Token | None:
        """The English head of the phrase that it stands in."""
        return self.leaf.parent.head if self.leaf.parent else None


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A phrase, or a leaf: a unit of words that switch together, or one word with no link."""

    label: str
    side: int
    head: Token | None  # English; None where there is no English word
    children: list[Node]
    # Indexed by side. Each order holds all the children, even those that its side lacks.
    words: tuple[Sequence[Token], Sequence[Token]] = ((), ())
    orders: tuple[Sequence[Node], Sequence[Node]] = ((), ())
    parent: Node | None = None
    path: tuple[Node, ...] = ()  # from the root down to itself
    reordered: bool = False
    added: bool = False  # wraps a phrase and its unlinked adposition; not an English bracket
    host: Node | None = None  # what an unlinked word of the translation leans on
    bit: int = 0
    mask: int = 0  # all the bits of its subtree

    def present(self, choice: int) -> list[Node]:
        """The children that a choice keeps, in the order that it gives them."""
        return [
            child
            for child in self.orders[choice & self.bit != 0]
            if child.side == BOTH or child.side == (choice & child.bit != 0)
        ]

    def tagged_side(self, choice: int) -> int | None:
        """The side whose tag the node bears (rules 1 to 4), if any."""
        node = self
        while node.children and not node.reordered:
            present = node.present(choice)
            if len(present) != 1:
                return None
            node = present[0]
        side = int(choice & node.bit != 0)
        if node.children or any(word.has_language for word in node.words[side]):
            return side
        return None

    def has_language(self) -> bool:
        return any(word.has_language for words in self.words for word in words)

    def ancestors(self) -> tuple[Node, ...]:
        return self.path[-2::-1]

    def text(self, side: int) -> str:
        return " ".join(word.form for word in self.words[side])


@dataclass(slots=True, eq=False)
class PairedTree:
    """The English tree projected onto the translation. `nodes` has children before parents."""

    pair: SentencePair
    languages: tuple[Language, Language]
    words: tuple[list[Token], list[Token]]
    root: Node
    nodes: list[Node]
    links: tuple[Link, ...]
    """The links that projection kept."""
    implied: list[tuple[Token, Token]]
    """English pronouns, each with the verb of the translation that holds it (I, sabía)."""
    doubts: list[tuple[Token, Token]]
    """Links between content words that had to go, though they may be right."""
    matches: list[tuple[list[Token], list[Token]]]
    """The two sides of every believable unit, even of those given up to save brackets."""
    syntax: Syntax | None
    """The translation's own analysis, if it has one."""

    def read(self, choice: int) -> list[Token]:
        """The words of the sentence that a choice gives."""
        words: list[Token] = []
        stack = [self.root]
        while stack:
            node = stack.pop()
            chosen = choice & node.mask
            if chosen and chosen != node.mask:
                stack += node.orders[chosen & node.bit != 0][::-1]
            else:
                words += node.words[chosen != 0]
        return words

    def discard(self) -> None:
        """Undo its cycles, so that it is freed at once, while its memory is still in the cache."""
        for node in self.nodes:
            del node.parent, node.path, node.host
        for word in (*self.words[ENGLISH], *self.words[TRANSLATION]):
            del word.leaf, word.sentence, word.match
