"""What is wrong with a typed sentence, in its own words: as input, or under a theory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from cmtrees.core.limits import SHOWN_FAULTS
from cmtrees.generators.explaining.matching import spelled
from cmtrees.generators.explaining.mending import Change, least_changes
from cmtrees.generators.explaining.respelling import TypedSentence
from cmtrees.generators.projection.paired import BOTH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.theories.equivalence import EquivalenceConstraint
from cmtrees.generators.theories.theory import Theory


class Blame(NamedTuple):
    """The fields of an `Explanation` that tell of a fault."""

    rule: str
    node: str | None = None
    span: tuple[int, int] | None = None
    missing: tuple[str, ...] = ()


def unknown_words(typed: TypedSentence, paired: PairedTree) -> Blame | None:
    if not typed.words:
        return Blame("it has no words")
    unknown = list(dict.fromkeys(word.text for word in typed.words if not word.words))
    if not unknown:
        return None
    forms = [word.lower for words in paired.words for word in words]
    near = get_close_matches(unknown[0].lower(), forms, 1, 0.66) if len(unknown) == 1 else []
    hint = f", but “{near[0]}” is" if near else ""
    return Blame(f"{_subject(unknown)} in neither sentence of the pair{hint}")


def lost_or_doubled(typed: TypedSentence, paired: PairedTree) -> Blame | None:
    """Whatever the order, a mix says each linked unit once, in one language or the other."""
    typed_at: dict[tuple[int, int], set[int]] = defaultdict(set)
    for number, one in enumerate(typed.words):
        # A word in another form, as a bare verb is, keeps the place of the pair's own.
        for word in one.words:
            typed_at[word.side, word.position].add(number)

    def fitting(words: Iterable[Token]) -> set[int]:
        return set().union(*(typed_at[word.side, word.position] for word in words))

    def evidence(words: Sequence[Token]) -> tuple[bool, float]:
        found = [numbers for word in words if (numbers := fitting([word]))]
        shares = (max(1 / len(typed.words[n].words) for n in numbers) for numbers in found)
        return len(found) == len(words), sum(shares)

    # A slot is a word that must be said, and the typed words that could be it.
    slots: list[tuple[str, set[int]]] = []
    leaves = sorted((node for node in paired.nodes if not node.children), key=_english_place)
    for leaf in (one for one in leaves if one.side == BOTH):
        sides = [_lettered(words) for words in leaf.words]
        either = fitting(word for words in sides for word in words)
        if all(sides) and (not either or max(map(len, sides)) == 1):
            slots.append((" / ".join(dict.fromkeys(map(leaf.text, (0, 1)))), either))
        else:
            slots += [(word.form, fitting([word])) for word in max(sides, key=evidence)]
    unlinked = (w for leaf in leaves if leaf.side != BOTH for w in leaf.words[leaf.side])
    filled = _assign([*(numbers for _, numbers in slots), *(fitting([w]) for w in unlinked)])
    missing = [name for slot, (name, _) in enumerate(slots) if slot not in filled]
    used = set(filled.values()) | typed_at[TRANSLATION, -1]  # a light verb has no place
    extra = [one.text for number, one in enumerate(typed.words) if number not in used]
    faults = [f"{_subject(missing)} missing"] if missing else []
    if extra:
        faults.append(f"{_subject(extra)} said already, in one language or the other")
    return Blame(", and ".join(faults), missing=tuple(missing)) if faults else None


class Blamer:
    """Places a fault among `words`, the pair's words that were typed, if they make a tree."""

    def __init__(self, typed: TypedSentence, words: Sequence[Token]) -> None:
        self._typed, self._words = typed, words
        self._offsets = [0]
        for word in words:
            self._offsets.append(typed.letters.after([word], self._offsets[-1])[0])

    def for_choice(self, theory: EquivalenceConstraint, choice: int) -> Blame | None:
        if not (violation := theory.violation(choice)):
            return None
        rule, node, paired = violation.rule, violation.node, theory.paired
        if violation.seam:
            first, second = violation.seam
            between = _lettered(paired.words[first.side][first.position + 1 : second.position])
            absent = between if all(map(self._is_left_out, between)) else []
            span = self._words.index(first), self._words.index(second) + 1
            return _with_missing(Blame(rule, self._quote(span), span), absent)
        if node.parent is None:
            return Blame(rule)
        if not self._span(node):
            # The part has no typed word, so the fault is that its phrase lacks it.
            absent = [word for words in node.words for word in _lettered(words)]
            return _with_missing(self._at(next(filter(self._span, node.ancestors())), rule), absent)
        # A phrase is often in the wrong language by its head alone.
        if node.head and self._span(leaf := node.head.leaf) not in (None, self._span(node)):
            left = theory.violation(choice ^ leaf.bit)
            node = node if left and left.node.parent else leaf
        return self._at(node, f"{rule} ({violation.detail})")

    def for_change(self, theory: Theory, freest: Theory) -> Blame:
        """At the first words that would have to change for the sentence to be the theory's."""
        typed = self._typed.words
        # The routes of the Equivalence Constraint leave out its rarer choices.
        tried = (theory, freest) if isinstance(theory, EquivalenceConstraint) else (theory,)
        found = filter(None, (least_changes(one.routes, self._typed) for one in tried))
        changes = min(found, key=len, default=(Change(0, len(typed)),))
        # A word in the wrong place is also wanted in another, which is no second fault.
        start, end, said = next((one for one in changes if one.start < one.end), changes[0])
        blamed = typed[start:end] or [typed[min(start, len(typed) - 1)]]
        first, last = blamed[0].start, blamed[-1].end
        edges = enumerate(pairwise(self._offsets))
        places = [place for place, (left, right) in edges if left < last and first < right]
        word = self._words[places[0]] if places else blamed[0].words[0]
        tag = f"{word.tag} " if len(places) == 1 else ""
        rule = theory.rule_against(word if start < end or not said else said[0])
        if start < end and said:
            rule += f" (“{' '.join(one.form for one in said)}” would fit here)"
        span = (places[0], places[-1] + 1) if places else None
        blame = Blame(rule, tag + self._typed.quote(first, last), span)
        return _with_missing(blame, said if start == end else ())

    def _is_left_out(self, word: Token) -> bool:
        return word.leaf.side != BOTH and word not in self._words

    def _span(self, node: Node) -> tuple[int, int] | None:
        inside = [n for n, word in enumerate(self._words) if word.leaf.bit & node.mask]
        has_letters = inside and self._offsets[inside[0]] < self._offsets[inside[-1] + 1]
        return (inside[0], inside[-1] + 1) if has_letters else None

    def _at(self, node: Node, rule: str) -> Blame:
        span = self._span(node)
        return Blame(rule, span and f"{node.label} {self._quote(span)}", span)

    def _quote(self, span: tuple[int, int]) -> str:
        return self._typed.quote(*(self._offsets[edge] for edge in span))


def _with_missing(blame: Blame, absent: Sequence[Token]) -> Blame:
    if not absent:
        return blame
    text = " ".join(word.form for word in absent)
    return blame._replace(rule=f"{blame.rule} (“{text}” is missing)", missing=(text,))


def _lettered(words: Iterable[Token]) -> list[Token]:
    return [word for word in words if spelled([word])]


def _assign(slots: Sequence[set[int]]) -> dict[int, int]:
    """A largest matching of slots to the items that they accept. Earlier slots come first."""
    filled: dict[int, int] = {}
    holders: dict[int, int] = {}
    for first in range(len(slots)):
        wanted_by: dict[int, int] = {}
        queue, free = [first], None
        while queue and free is None:
            slot = queue.pop()
            items = sorted(slots[slot] - wanted_by.keys())
            wanted_by |= dict.fromkeys(items, slot)
            free = next((item for item in items if item not in holders), None)
            queue += [holders[item] for item in items if item in holders]
        while free is not None:
            slot = holders[free] = wanted_by[free]
            filled[slot], free = free, filled.get(slot)
    return filled


def _english_place(leaf: Node) -> int:
    return next((word.position for word in leaf.words[0]), 0)


def _subject(texts: Sequence[str]) -> str:
    *first, last = [f"“{text[:40]}”" for text in texts[:SHOWN_FAULTS]] + (
        [f"{len(texts) - SHOWN_FAULTS} more"] if len(texts) > SHOWN_FAULTS else []
    )
    return f"{', '.join(first)} and {last} are" if first else f"{last} is"
