"""Constituency trees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from cmtrees.core import notebook
from cmtrees.core.rows import short_repr
from cmtrees.core.spacing import join_tokens
from cmtrees.core.tagsets import split_label

if TYPE_CHECKING:
    import nltk

ROOT = "ROOT"
FLAT_PHRASE = "D"

_WHITE_SPACE = re.compile(r"\s")
_SPECIAL = re.compile(r"[\s()\\]")


def escape_word(word: str) -> str:
    """Spell a word so that NLTK and EVALB both read it as one leaf."""
    if not _SPECIAL.search(word):
        return word
    word = _WHITE_SPACE.sub("_", word).replace("(", "-LRB-").replace(")", "-RRB-")
    # NLTK takes a backslash before the closing bracket for an escape.
    return word[:-1] + "-BSL-" if word.endswith("\\") else word


def unescape_word(word: str) -> str:
    if "-" not in word:
        return word
    return word.replace("-LRB-", "(").replace("-RRB-", ")").replace("-BSL-", "\\")


class Tree(NamedTuple):
    """A phrase with children, or a preterminal with one (unescaped) word.

    `str(tree)` is its bracketed form on one line.
    """

    label: str
    children: tuple[Tree, ...] = ()
    word: str | None = None

    def subtrees(self) -> Iterator[Tree]:
        """Every node, parents first, left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def words(self) -> tuple[str, ...]:
        return tuple([word for _, _, word in self.subtrees() if word is not None])

    def tags(self) -> tuple[str, ...]:
        return tuple([label for label, _, word in self.subtrees() if word is not None])

    @property
    def text(self) -> str:
        """The words as they would be written."""
        return join_tokens(self.words(), [split_label(tag)[0] for tag in self.tags()])

    def spans(self) -> list[tuple[int, int, str]]:
        """(start, end, label) of every phrase, children before their parents."""
        found: list[tuple[int, int, str]] = []

        def visit(node: Tree, start: int) -> int:
            if node.word is not None:
                return start + 1
            end = start
            for child in node.children:
                end = visit(child, end)
            found.append((start, end, node.label))
            return end

        visit(self, 0)
        return found

    def height(self) -> int:
        """Nodes on the longest path down, with the preterminal but not its word."""
        return 1 + max([child.height() for child in self.children], default=0)

    def to_nltk(self) -> nltk.Tree:
        import nltk

        if self.word is not None:
            return nltk.Tree(self.label, [escape_word(self.word)])
        return nltk.Tree(self.label, [child.to_nltk() for child in self.children])

    @staticmethod
    def from_nltk(tree: nltk.Tree) -> Tree:
        if len(tree) == 1 and isinstance(tree[0], str):
            return Tree(tree.label(), word=unescape_word(tree[0]))
        return Tree(tree.label(), tuple([Tree.from_nltk(child) for child in tree]))

    def _repr_svg_(self) -> str | None:
        """What a notebook shows."""
        return notebook.drawer(self) if self.words() else None

    def __reduce__(self) -> tuple[Any, ...]:
        """As one list, which goes to a worker process in half the time that nested nodes take."""
        parts: list[str | int] = []
        for label, children, word in self.subtrees():
            parts += label, len(children) if word is None else word
        return _from_parts, (parts,)

    def __repr__(self) -> str:
        return short_repr(self, str(self))

    def __str__(self) -> str:
        if self.word is not None:
            return f"({self.label} {escape_word(self.word)})"
        return f"({self.label} {' '.join([child.__str__() for child in self.children])})"


def _from_parts(parts: list[Any]) -> Tree:
    """Each node, parents first, is its label and then its word or its number of children."""
    made: list[Tree] = []
    for content, label in zip(parts[::-2], parts[-2::-2], strict=True):
        if isinstance(content, str):
            made.append(Tree(label, (), content))
        else:
            first = len(made) - content
            made[first:] = [Tree(label, tuple(made[first:][::-1]))]
    return made[0]
