"""Growing a word's phrase outwards from it, a layer at a time.

A layer takes dependents on whichever side they stand, so one set of rules serves head-first and
head-final languages, and their mixtures.
"""

from collections.abc import Callable, Sequence

from cmtrees.converters.analysis import FUNCTION_WORDS, NAME_PARTS, Analysis
from cmtrees.converters.language_tags import Tagger
from cmtrees.core.trees import Tree

Test = Callable[[int], bool]


class Layers:
    """A word's outermost layer so far, and on each side its waiting dependents, nearest first."""

    def __init__(self, head: int, words: Analysis, built: dict[int, Tree], tagger: Tagger) -> None:
        self.head, self.words, self.built, self.tagger = head, words, built, tagger
        self.role, self.function = words.roles[head], words.functions[head]
        own = words.dependents[head]
        self.sides = [one for one in own[::-1] if one < head], [one for one in own if one > head]
        self.label, self.nodes = "", [tagger.leaf(head)]
        self._taken: list[int] = []

    def waiting(self, *roles: str) -> list[int]:
        found = [*self.sides[0], *self.sides[1]]
        return [one for one in found if not roles or self.words.roles[one] in roles]

    def among(self, *roles: str) -> Test:
        return lambda word: self.words.roles[word] in roles

    def reach(self, wanted: Test | None = None, until: Test | None = None) -> list[int]:
        """The dependents on each side out to the last that is wanted, short of any `until`."""
        found = []
        for side in self.sides:
            free = side[: next((n for n, one in enumerate(side) if until and until(one)), None)]
            while free and wanted and not wanted(free[-1]):
                free.pop()
            found += free
        return found

    def open(self, label: str) -> None:
        """End the outermost layer, and start another round it."""
        if self.label:
            self.nodes = [self.tagger.phrase(self.label, self.nodes, self.head, self._taken)]
        self.label, self._taken = label, []

    def take(self, wanted: Test | None = None, until: Test | None = None) -> None:
        """Put what is in reach into the outermost layer."""
        for one in self.reach(wanted, until):
            del self.sides[one > self.head][0]
            parts = self._parts(one)
            self.nodes = [*self.nodes, *parts] if one > self.head else [*parts, *self.nodes]
            self._taken.append(one)

    def layer(self, label: str, wanted: Test | None = None, until: Test | None = None) -> None:
        """Put what is in reach, if anything is, into a new layer."""
        if self.reach(wanted, until):
            self.open(label)
            self.take(wanted, until)

    def _parts(self, word: int) -> Sequence[Tree]:
        """A dependent's phrase, or only its children where Penn trees are flat."""
        words, tree = self.words, self.built[word]
        role, below = words.roles[word], words.dependents[word]
        if self.label == "QP" or role in FUNCTION_WORDS:
            return [node for node in tree.subtrees() if node.word is not None]
        if tree.word is not None or words.is_in_parentheses(word):
            return [tree]
        if role == "verb_conj":
            is_flat = not below and self.nodes[0].word is not None
        elif words.is_clause(word):
            is_flat = self.label == "SBAR" and role == "acl" and len(tree.children) == 1
        elif role in NAME_PARTS or (role == "appos" and self.nodes[0].word is not None):
            is_flat = self.label != "VP" and not words.having(word, "case")
        elif role == "advmod":
            is_before = word < self.head and self.label in ("NP", "WHNP")
            is_flat = not below and (is_before or self.label.endswith(("ADJP", "ADVP")))
        else:
            is_flat = not below and role in ("conj", "nmod") and self.nodes[0].word is not None
        return tree.children if is_flat else [tree]
