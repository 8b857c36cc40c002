"""Changing a tree as little as it can be changed, until UD's validator passes it at level 3."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

from cmtrees.core.tagsets import UPOS_TAGS

Column = Literal["heads", "relations", "tags"]
_Cell = tuple[Column, int]


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


_CONTENT = _set("PROPN ADJ PRON DET NUM AUX")
_TAGS = {
    "det": _set("DET PRON"),
    "nummod": _set("NUM NOUN SYM"),
    "advmod": _set("ADV ADJ CCONJ DET PART SYM"),
    "expl": _set("PRON DET PART"),
    "aux": _set("AUX"),
    "cop": _set("AUX PRON DET SYM"),
    "case": frozenset(UPOS_TAGS) - _CONTENT,
    "mark": frozenset(UPOS_TAGS) - _CONTENT - {"NOUN", "INTJ"},
    "cc": frozenset(UPOS_TAGS) - _CONTENT - {"NOUN", "INTJ", "VERB"},
    "fixed": frozenset(UPOS_TAGS) - {"PROPN"},
    # It needs a lemma, a tag and spacing of its own, and a writer's slip is better left to people.
    "goeswith": frozenset(),
}
_UNDER_ANY = _set("reparandum conj punct fixed")
_DEPENDENTS = {
    **dict.fromkeys(("case", "mark", "clf"), _UNDER_ANY | {"advmod", "obl", "cc"}),
    **dict.fromkeys(("aux", "cop"), _UNDER_ANY | {"cc"}),
    "det": _UNDER_ANY | _set("det case advmod obl clf flat compound discourse parataxis cc"),
    "cc": _UNDER_ANY,
    "fixed": _UNDER_ANY - {"fixed"},
    "punct": _set("punct"),
}
RIGHTWARD = _set("conj fixed flat appos")
_ONE_A_HEAD = {"nsubj": "subject", "csubj": "subject", "obj": "object"}
_NOMINAL_TAGS = _set("NOUN PROPN PRON")
_NOMINAL_RELATIONS = _set("nsubj obj iobj obl vocative dislocated expl nmod")
# What a fixed expression counts as, whatever its first word is.
_EXTERNAL_TAGS = {"advmod": "ADV", "case": "ADP", "mark": "SCONJ", "cc": "CCONJ", "det": "DET"}
_PASSES, _TRIED = 4, 6
_EXTERNAL = "ExtPos="


def with_external_tag(feats: str, upos: str | None) -> str:
    """`ExtPos` follows from the tree, so it is not learnt."""
    if upos is None and _EXTERNAL not in feats:
        return feats
    items = [one for one in feats.split("|") if one != "_" and not one.startswith(_EXTERNAL)]
    return "|".join(sorted(items + ([_EXTERNAL + upos] if upos else []), key=str.lower)) or "_"


class Mender(ABC):
    """Edits its columns in place. Words count from 0, and heads from 1."""

    def __init__(self, heads: list[int], relations: list[str], tags: list[str]) -> None:
        self._columns: dict[Column, list[Any]] = {
            "heads": heads, "relations": relations, "tags": tags,
        }  # fmt: skip
        self._heads, self._relations, self._tags = heads, relations, tags
        self._plain = [relation.partition(":")[0] for relation in self._relations]
        self._below: list[list[int]] = [[] for _ in range(len(self._heads) + 1)]
        for word, head in enumerate(self._heads):
            self._below[head].append(word)

    @abstractmethod
    def alternatives(self, column: Column, word: int) -> Iterable[tuple[Any, float]]:
        """The values that a word could have, each with the cost of changing to it, least first."""

    def mend(self) -> None:
        words = range(len(self._heads))
        for _ in range(_PASSES):
            if not (faulty := [word for word in words if self._suspects(word)]):
                break
            for word in faulty:
                changes = [one for cell in self._suspects(word) for one in self._cures(word, cell)]
                if changes:
                    self._put(*min(changes)[2:])
        while faulty and (faulty := [word for word in words if self._suspects(word)]):
            for word in faulty:
                self._give_up(word)
        self._untangle_punctuation()

    def _give_up(self, word: int) -> None:
        """An unnamed arc from a word that may have any dependent keeps every rule."""
        while self._plain[self._heads[word] - 1] in _DEPENDENTS:
            self._put(("heads", word), self._heads[self._heads[word] - 1])
        self._put(("relations", word), "punct" if self._tags[word] == "PUNCT" else "dep")

    def external_tag(self, word: int) -> str | None:
        """The `ExtPos` of a word that starts a fixed expression."""
        if any(self._plain[one] == "fixed" for one in self._below[word + 1]):
            return _EXTERNAL_TAGS.get(self._plain[word])
        return None

    def _suspects(self, word: int) -> list[_Cell]:
        """The values that together break a rule at this word; none if it keeps them all."""
        plain, tags, head = self._plain, self._tags, self._heads[word] - 1
        own = plain[word]
        if head < 0:
            return []
        is_mark, allowed = tags[word] == "PUNCT", _TAGS.get(own)
        is_wrong = allowed is not None and tags[word] not in allowed and not self.external_tag(word)
        if is_wrong or is_mark != (own == "punct"):
            return [("relations", word), ("tags", word)]
        arc: list[_Cell] = [("relations", word), ("heads", word)]
        if own in RIGHTWARD and word < head:
            return arc
        if own == "fixed" and tags[head] == "PROPN":
            return [*arc, ("tags", head)]
        if own not in _DEPENDENTS.get(plain[head], (own,)):
            return [*arc, ("relations", head)]
        beside = self._below[head + 1]
        if own == "obl" and tags[head] in _NOMINAL_TAGS and plain[head] in _NOMINAL_RELATIONS:
            return [] if any(plain[one] in ("cop", "nsubj", "csubj") for one in beside) else arc
        if own in _ONE_A_HEAD and (slot := self._slot(word)):
            for other in beside:
                if other < word and self._slot(other) == slot:
                    return [*arc, ("relations", other), ("heads", other)]
        return []

    def _slot(self, word: int) -> str | None:
        is_outer = self._relations[word].endswith(":outer")
        return None if is_outer else _ONE_A_HEAD.get(self._plain[word])

    def _cures(self, faulty: int, cell: _Cell) -> Iterator[tuple[bool, float, _Cell, Any]]:
        """New values that end the fault: whether each leaves as many faults, and its cost."""
        column, word = cell
        old = self._columns[column][word]
        for new, cost in islice(self._others(cell), _TRIED if column == "heads" else None):
            heads = {word + 1, self._heads[word], new if column == "heads" else 0} - {0}
            near = {one for head in heads for one in (head - 1, *self._below[head])}
            before = sum(bool(self._suspects(one)) for one in near)
            self._put(cell, new)
            is_cured = not self._suspects(faulty)
            is_idle = sum(bool(self._suspects(one)) for one in near) >= before
            self._put(cell, old)
            if is_cured or not is_idle:
                yield is_idle, cost, cell, new
            if not is_idle:
                return

    def _others(self, cell: _Cell) -> Iterator[tuple[Any, float]]:
        column, word = cell
        for value, cost in self.alternatives(column, word):
            is_other = value != self._columns[column][word]
            if is_other and (column != "heads" or self._can_head(value, word)):
                yield value, cost

    def _can_head(self, head: int, word: int) -> bool:
        above = head
        while above not in (0, word + 1):
            above = self._heads[above - 1]
        return head > 0 and above == 0

    def _put(self, cell: _Cell, value: Any) -> None:
        column, word = cell
        if column == "heads":
            self._below[self._heads[word]].remove(word)
            self._below[value].append(word)
        elif column == "relations":
            self._plain[word] = value.partition(":")[0]
        self._columns[column][word] = value

    def _untangle_punctuation(self) -> None:
        """A mark takes the likeliest head that it reaches without crossing an arc."""
        marks = [word for word, relation in enumerate(self._plain) if relation == "punct"]
        for _ in range(_PASSES):
            if not (tangled := [word for word in marks if self._crosses(word, self._heads[word])]):
                return
            for word in tangled:
                heads = self._heads[word], *(head for head, _ in self._others(("heads", word)))
                free = (head for head in heads if not self._crosses(word, head))
                self._put(("heads", word), next(free, heads[0]))

    def _crosses(self, word: int, head: int) -> bool:
        first, last = sorted((word + 1, head))
        ends = (
            end
            for inner in range(first + 1, last)
            for end in (self._heads[inner - 1], *(one + 1 for one in self._below[inner]))
        )
        return any(not first <= end <= last for end in ends)
