"""The paired tree: one tree that reads as either sentence of a pair.

Every node has one bit. A *choice* is an integer that holds all the bits: where a bit is set, a
leaf speaks the translation's words and a phrase takes the translation's order.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

from cmtrees.core.language import Language, Role
from cmtrees.core.pairs import Link, SentencePair
from cmtrees.core.trees import Tree

ENGLISH, TRANSLATION, BOTH = 0, 1, 2


@dataclass(slots=True, eq=False)
class Token:
    """A word of one side, with what projection has found out about it."""

    form: str
    lower: str
    side: int
    position: int
    """-1 for a word that neither sentence has."""
    role: Role = Role.CONTENT
    tag: str = ""
    upos: str = ""
    has_language: bool = True
    leans_left: bool = False
    governor: Token | None = None
    """For an English word, the content word that it depends on."""
    phrase: str = ""
    """For an English word, the label of the largest phrase that it heads."""
    leaf: Node = field(init=False, repr=False)

    @property
    def is_verb(self) -> bool:
        return self.upos in ("VERB", "AUX")


class Node:
    """A phrase, or a leaf: a unit of words that switch together, or one word with no link."""

    __slots__ = (
        "added", "bit", "children", "head", "host", "label", "mask", "orders", "parent",
        "reordered", "side", "words",
    )  # fmt: skip

    def __init__(self, label: str, side: int, head: Token | None) -> None:
        self.label = label
        self.side = side
        self.head = head  # English; None where there is no English word
        self.children: list[Node] = []
        self.parent: Node | None = None
        # Indexed by side. Each order holds all the children, even those that its side lacks.
        self.words: tuple[Sequence[Token], Sequence[Token]] = ((), ())
        self.orders: tuple[Sequence[Node], Sequence[Node]] = ((), ())
        self.reordered = False
        self.added = False  # wraps a phrase and its unlinked adposition; not an English bracket
        self.host: Node | None = None  # what an unlinked word of the translation leans on
        self.bit = self.mask = 0  # its own bit, and all those of its subtree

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

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def text(self, side: int) -> str:
        return " ".join(word.form for word in self.words[side])


Substitutes = Mapping[Node, Sequence[Token]]
"""Leaves that speak other words than their own, as a borrowed verb does."""

NO_SUBSTITUTES: Substitutes = MappingProxyType({})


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
    _subtrees: dict[tuple[Node, int], tuple[list[Tree], str]] = field(default_factory=dict)

    def english_tree(self) -> Tree:
        """The brackets that survived, over the English words."""
        return self._plain(self.root, ENGLISH)[0]

    def translation_tree(self) -> Tree:
        return self._plain(self.root, TRANSLATION)[0]

    def _plain(self, node: Node, side: int) -> list[Tree]:
        if not node.children:
            return [Tree(word.tag, (), word.form) for word in node.words[side]]
        present = node.present(-side)
        children = [tree for child in present for tree in self._plain(child, side)]
        return children if node.added and len(present) == 1 else [Tree(node.label, tuple(children))]

    def read(self, choice: int, substitutes: Substitutes = NO_SUBSTITUTES) -> list[Token]:
        """The words of the sentence that a choice gives."""
        special = sum(leaf.bit for leaf in substitutes) if substitutes else 0
        words: list[Token] = []
        stack = [self.root]
        while stack:
            node = stack.pop()
            mask = node.mask
            chosen = choice & mask
            if special & mask or 0 != chosen != mask:
                if node.children:
                    stack += node.orders[chosen & node.bit != 0][::-1]
                else:
                    words += substitutes[node]
            else:
                words += node.words[chosen != 0]
        return words

    def mixed_tree(self, choice: int, substitutes: Substitutes = NO_SUBSTITUTES) -> Tree:
        """The language-tagged tree that a choice gives."""
        special = sum(leaf.bit for leaf in substitutes)
        suffixes = [f"_{language.tag}" for language in self.languages]
        cache = self._subtrees

        def build(node: Node) -> tuple[list[Tree], str]:
            chosen = choice & node.mask
            key = (node, chosen)
            ordinary = not special & node.mask
            if ordinary and key in cache:
                return cache[key]
            side = chosen & node.bit != 0
            trees: list[Tree] = []
            suffix = ""
            if not node.children:
                for word in node.words[side] if ordinary else substitutes[node]:
                    if word.has_language:
                        suffix = suffixes[word.side]
                        trees.append(Tree(word.tag + suffix, (), word.form))
                    else:
                        trees.append(Tree(word.tag, (), word.form))
                if not ordinary and len(trees) > 1:
                    suffix = ""
            else:
                parts = 0
                for child in node.orders[side]:
                    if child.side == BOTH or child.side == (chosen & child.bit != 0):
                        subtrees, child_suffix = build(child)
                        if subtrees:
                            trees += subtrees
                            suffix = child_suffix
                            parts += 1
                if parts > 1:
                    suffix = suffixes[side] if node.reordered else ""
                if parts > node.added:
                    trees = [Tree(node.label + suffix, tuple(trees))]
            if ordinary:
                cache[key] = trees, suffix
            return trees, suffix

        children = [tree for child in self.root.present(choice) for tree in build(child)[0]]
        return Tree(self.root.label, tuple(children))
