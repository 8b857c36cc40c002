"""Making one valid UD tree of arcs that came from two trees."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from cmtrees.core.dependencies import find_cycle
from cmtrees.core.validity import RIGHTWARD, Column, Mender

_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})
_LEAVES = frozenset({"aux", "case", "cc", "clf", "cop", "det", "fixed", "mark", "punct"})
# What a word of each class is, under a noun and under anything else.
_USUAL = {
    **dict.fromkeys(_NOMINAL, ("nmod", "obl")), "NUM": ("nummod", "obl"),
    "ADJ": ("amod", "xcomp"), "VERB": ("acl", "advcl"), "AUX": ("cop", "aux"),
    "DET": ("det", "obl"), "ADP": ("case", "mark"), "SCONJ": ("mark", "mark"),
    "CCONJ": ("cc", "cc"), "INTJ": ("discourse", "discourse"), "PUNCT": ("punct", "punct"),
    **dict.fromkeys(("ADV", "PART"), ("advmod", "advmod")),
}  # fmt: skip


def make_one_tree(heads: list[int], relations: list[str], tags: Sequence[str]) -> None:
    """Leave one root and no cycle, and no word under a punctuation mark."""
    marks = {number for number, tag in enumerate(tags, 1) if tag == "PUNCT"}
    marks = marks if len(marks) < len(heads) else set()
    for word, head in enumerate(heads):
        if head in marks:
            heads[word] = 0
    while cycle := find_cycle(heads):
        heads[cycle[0] - 1] = 0
    tops = [number for number, head in enumerate(heads, 1) if not head and number not in marks]
    root = max(tops, key=lambda n: (relations[n - 1] not in _LEAVES, heads.count(n)))
    for word, head in enumerate(heads):
        if not head:
            heads[word] = root
            if relations[word] == "root":
                relations[word] = "parataxis"
    heads[root - 1], relations[root - 1] = 0, "root"


class SeamMender(Mender):
    """Keeps every tag, and changes an arc across a switch (one of `seams`) before any other.

    `leans_left` says of each punctuation mark whether it belongs with what comes before it.
    """

    def __init__(
        self,
        heads: list[int],
        relations: list[str],
        tags: list[str],
        seams: Container[int],
        leans_left: Sequence[bool],
    ) -> None:
        for word, head in enumerate(heads):
            # The other language had these two in the other order.
            if relations[word].partition(":")[0] in RIGHTWARD and word < head - 1:
                above = head - 1
                heads[word], heads[above] = heads[above], word + 1
                relations[word], relations[above] = relations[above], relations[word]
        super().__init__(heads, relations, tags)
        self._seams, self._leans_left = seams, leans_left

    def mend(self) -> None:
        for word, tag in enumerate(self._tags):
            if tag == "PUNCT" and self._heads[word] and word in self._seams:
                self._put(("relations", word), "punct")
                self._put(("heads", word), next(self._heads_of_mark(word), self._heads[word]))
        super().mend()

    def alternatives(self, column: Column, word: int) -> Iterator[tuple[Any, float]]:
        head, cost = self._heads[word] - 1, 1.0 if word in self._seams else 2.0
        if column == "relations" and head >= 0:
            usual = _USUAL.get(self._tags[word], ("dep", "dep"))
            if self._plain[word] == "obj" and self._tags[word] == "PRON":
                yield "iobj", cost - 0.5
            is_attribute = self._tags[head] in _NOMINAL and self._plain[word] != "nsubj"
            yield usual[not is_attribute], cost
            yield usual[is_attribute], cost + 2
        elif column == "heads" and self._tags[word] == "PUNCT":
            yield from ((one, cost) for one in self._heads_of_mark(word))
        elif column == "heads" and head >= 0 and self._plain[head] in _LEAVES:
            yield self._heads[head], 0.5

    def _heads_of_mark(self, mark: int) -> Iterator[int]:
        """The largest phrase beside it first, and then the smaller ones down to its neighbours."""
        left, right = (self._phrases(mark, step) for step in (-1, 1))
        if left and right:
            # Of two phrases, the mark sets off the one that depends on the other side.
            above = self._heads[left[0] - 1], self._heads[right[0] - 1]
            right_depends = above[1] and (not above[0] or above[1] <= left[0])
            if right_depends or not self._leans_left[mark]:
                left, right = right, left
        return iter([*left[:1], *right[:1], *left[1:], *right[1:]])

    def _phrases(self, mark: int, step: int) -> list[int]:
        word, found = mark + step, list[int]()
        while 0 <= word < len(self._tags) and self._tags[word] == "PUNCT":
            word += step
        while 0 <= word < len(self._tags) and (word - mark) * step > 0:
            found += [word + 1] * (self._plain[word] not in _LEAVES)
            word = self._heads[word] - 1
        return found[::-1]
