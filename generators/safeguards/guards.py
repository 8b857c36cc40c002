"""All the safeguards, and those of them that are in force over one pair."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import or_

from cmtrees.core.errors import CmtreesError
from cmtrees.generators.projection.labels import PairLabels
from cmtrees.generators.projection.neighbours import stretch_bits
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards import (
    function_words,
    loose_links,
    morphology,
    seams,
    single_words,
    verbs,
    wholes,
)
from cmtrees.generators.safeguards.safeguard import Needs, NotAlone, Reach, Safeguard
from cmtrees.generators.theories.switches import Kind, Switch, Turn
from cmtrees.languages.language import Role

_JOIN_CLAUSES = (Role.SUBORDINATOR, Role.RELATIVE)

SAFEGUARDS = {
    value.name: value
    for module in (wholes, verbs, function_words, morphology, loose_links, single_words, seams)
    for value in vars(module).values()
    if isinstance(value, Safeguard)
}


def all_but(without: Iterable[str]) -> tuple[str, ...]:
    """The names of the safeguards that stay in force. `all` switches every one off."""
    named = [without] if isinstance(without, str) else without
    off = {name.strip().lower().replace("_", "-") for text in named for name in text.split(",")}
    if unknown := off - {*SAFEGUARDS, "all"}:
        raise CmtreesError(
            f"there is no safeguard {min(unknown)!r}. Choose from {', '.join(SAFEGUARDS)}, or all."
        )
    return tuple(name for name in SAFEGUARDS if not off & {name, "all"})


class Guards:
    """Sets of words are bit masks here: see `Token.bit`."""

    def __init__(
        self, paired: PairedTree, names: Iterable[str], labels: PairLabels | None = None
    ) -> None:
        self.paired = paired
        self._labels = labels
        self.ties: list[tuple[Token, Token]] = []
        self.needs: list[Needs] = []
        self.not_alone: list[NotAlone] = []
        self._ties_by_reach: dict[Reach, list[tuple[Token, Token]]] = {one: [] for one in Reach}
        self._needs_of_words: list[Needs] = []
        self._of_switches, self._of_seams = [], []
        for safeguard in map(SAFEGUARDS.__getitem__, names):
            if safeguard.reach is Reach.WORDS:
                self._of_switches.append(safeguard.check)
            elif safeguard.reach is Reach.SEAMS:
                self._of_seams.append(safeguard.check)
            else:
                self._bind(safeguard)

    def _bind(self, safeguard: Safeguard) -> None:
        for bond in safeguard.check(self.paired):
            if isinstance(bond, NotAlone):
                self.not_alone.append(bond)
            elif isinstance(bond, Needs):
                self.needs.append(bond)
                self._needs_of_words += [bond] * (safeguard.reach is Reach.ALL)
            elif bond[1] is not None and bond[0].leaf is not bond[1].leaf:
                self.ties.append(bond)
                self._ties_by_reach[safeguard.reach].append(bond)

    @cached_property
    def _tied(self) -> dict[Token, int]:
        return _partners(self.ties)

    @cached_property
    def _held(self) -> dict[Token, int]:
        return _partners(self._ties_by_reach[Reach.ALL])

    @cached_property
    def _leaning(self) -> dict[Token, int]:
        return _partners(self.ties, mutual=False)

    @cached_property
    def _tied_before(self) -> dict[bool, list[list[int]]]:
        """For turns that open a clause and for others: all that each side's start is tied to."""
        far = _partners(self._ties_by_reach[Reach.ALL] + self._ties_by_reach[Reach.PHRASES])
        return {
            opens_clause: [
                list(accumulate([table.get(word, 0) for word in words], or_, initial=0))
                for words in self.paired.words
            ]
            for opens_clause, table in ((True, self._held), (False, far))
        }

    def allow_switch(self, switch: Switch) -> bool:
        english, translation = switch.sides
        inside = stretch_bits(english) | stretch_bits(translation)
        is_phrase = switch.kind is Kind.PHRASE
        table = self._tied if is_phrase else self._held
        if any(table.get(word, 0) & ~inside for word in (*english, *translation)):
            return False
        translated = ~inside if switch.frame == TRANSLATION else inside
        if _unmet(self.needs if is_phrase else self._needs_of_words, translated):
            return False
        return is_phrase or self.allow_words(switch)

    def allow_words(self, switch: Switch) -> bool:
        return not any(refuses(switch, self.paired) for refuses in self._of_switches)

    def allow_turn(self, turn: Turn) -> bool:
        """Between clauses, a tie that spans the cut is more often the parser's slip than a bond."""
        before = tied = 0
        for side in (ENGLISH, TRANSLATION):
            before |= stretch_bits(self.paired.words[side][: turn.places[side]])
            tied |= self._tied_before[turn.opens_clause][side][turn.places[side]]
        translated = before if turn.frame == TRANSLATION else ~before
        if tied & ~before or (not turn.opens_clause and _unmet(self.needs, translated)):
            return False
        return not any(
            self._leaning.get(word, 0) & (~before if word.bit & before else before)
            for words, start, end in zip(self.paired.words, *turn.gap, strict=True)
            for word in words[start:end]
            if not (turn.opens_clause and word.role in _JOIN_CLAUSES)
        )

    def keep_spans(self, words: Sequence[Token]) -> bool:
        """No safeguard, and never off: a labelled sentence must keep its labels."""
        return self._labels is None or self._labels.keeps(words)

    @cached_property
    def _never_alone(self) -> set[Token]:
        leaves = (bond.word.leaf for bond in self.not_alone)
        return {w for leaf in leaves for side in leaf.words for w in side if not w.leans_left}

    def allow_seams(self, words: Sequence[Token]) -> bool:
        for before, word, after in zip([None, *words], words, words[1:], strict=False):
            if word.side == after.side and word.bit << 1 == after.bit:
                continue
            is_cut_off = word.side != after.side and not (before and before.side == word.side)
            if is_cut_off and after.has_language and word in self._never_alone:
                return False
            for refuses in self._of_seams:
                if refuses(word, after, self.paired):
                    return False
        return True


def _unmet(needs: Iterable[Needs], translated: int) -> bool:
    return any(word.bit & translated and not other.bit & translated for word, other in needs)


def _partners(ties: Iterable[tuple[Token, Token]], *, mutual: bool = True) -> dict[Token, int]:
    table: dict[Token, int] = {}
    for first, second in ties:
        table[first] = table.get(first, 0) | second.bit
        if mutual:
            table[second] = table.get(second, 0) | first.bit
    return table
