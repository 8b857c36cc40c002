"""Finding a typed sentence among those of a pair. Spacing, punctuation and case do not count."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, combinations, islice

import regex

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.theories.equivalence import EquivalenceConstraint
from cmtrees.generators.theories.routes import Leg
from cmtrees.generators.theories.theory import Theory

_READINGS_KEPT = 8
_GUESSES_TRIED = 512
_NOT_SPELLING = regex.compile(r"[^\p{L}\p{M}\p{N}]")

# Where a reading ends in the sentence's letters, the bits that it settles, and their values.
_Reading = tuple[int, int, int]


@lru_cache(maxsize=1 << 12)
def letters_of(text: str) -> str:
    return _NOT_SPELLING.sub("", text).lower()


def spelled(words: Sequence[Token]) -> str:
    return "".join([letters_of(word.form) for word in words])


@dataclass(frozen=True, slots=True)
class Letters:
    """A sentence's letters. At an offset, `aliases` say where a word ends in another spelling."""

    text: str
    aliases: Mapping[tuple[int, str], int] = field(default_factory=dict)

    def after(self, words: Sequence[Token], start: int) -> tuple[int, bool]:
        """How far the words go from `start`, and whether all of them stand there."""
        for word in words:
            own = letters_of(word.form)
            if (start, own) in self.aliases:
                start = self.aliases[start, own]
            elif self.text.startswith(own, start):
                start += len(own)
            else:
                return start, False
        return start, True


def find_sentences(theory: Theory, letters: Letters) -> Iterator[list[Token]]:
    """The sentences with these letters that the theory and its guards allow."""
    if isinstance(theory, EquivalenceConstraint):
        choices = ChoiceReader(theory.paired, letters).choices(theory)
        sound = (one for one in choices if theory.keeps_ties(one) and not theory.violation(one))
        return filter(None, map(theory.words, sound))
    return filter(None, map(theory.speak, _follow_routes(theory, letters)))


def _follow_routes(theory: Theory, letters: Letters) -> list[list[Leg]]:
    """Some routes that spell the letters."""
    routes = theory.routes
    arrived: list[dict[int, list[list[Leg]]]] = [{} for _ in routes]
    arrived[0][0] = [[]]
    for steps, ways in zip(routes, arrived, strict=True):
        for offset, trails in ways.items():
            for step in steps:
                end, is_whole = letters.after(step.words, offset)
                if is_whole:
                    kept = arrived[step.target].setdefault(end, [])
                    kept += [[*trail, step] for trail in trails[: _READINGS_KEPT - len(kept)]]
    return arrived[-1].get(len(letters.text), [])


class ChoiceReader:
    """Finds the choices that give a string of letters, with no regard to any rule."""

    def __init__(self, paired: PairedTree, letters: Letters) -> None:
        self._root = paired.root
        self._letters = letters
        self._memo: dict[tuple[Node, int], list[_Reading]] = {}
        # The bits of the leaves whose two sides can be typed alike, as a loan and its source can.
        self._ambiguous = 0

    def whole_readings(self) -> list[tuple[int, int]]:
        """For each, the bits that the letters settle, and their values."""
        found = self._readings(self._root, 0)
        return [(care, value) for end, care, value in found if end == len(self._letters.text)]

    def choices(self, theory: EquivalenceConstraint) -> Iterator[int]:
        """The whole readings, with each side in turn for what the letters leave open."""
        for care, value in self.whole_readings():
            bits = (1 << n for n in range(self._ambiguous.bit_length()) if self._ambiguous >> n & 1)
            groups = sorted({theory.complete(0, bit) for bit in bits})
            open_groups = [group for group in groups if not group & care]
            settled, every = theory.complete(care, value), sum(open_groups)
            sizes = range(len(open_groups) // 2 + 1)
            few = chain.from_iterable(combinations(open_groups, size) for size in sizes)
            for some in map(sum, islice(few, _GUESSES_TRIED)):
                yield from dict.fromkeys((settled | some, settled | every ^ some))

    def _readings(self, node: Node, start: int) -> list[_Reading]:
        if (node, start) not in self._memo:
            read = self._phrase if node.children else self._leaf
            self._memo[node, start] = read(node, start)
        return self._memo[node, start]

    def _leaf(self, leaf: Node, start: int) -> list[_Reading]:
        found = []
        for side, words in enumerate(leaf.words):
            end, is_whole = self._letters.after(words, start)
            if is_whole:
                found.append((end, leaf.bit, leaf.bit * side))
        if len(found) < 2 or found[0][0] != found[1][0]:
            return found
        if spelled(leaf.words[ENGLISH]) != spelled(leaf.words[TRANSLATION]):
            self._ambiguous |= leaf.bit
        return [(found[0][0], 0, 0)]

    def _phrase(self, node: Node, start: int) -> list[_Reading]:
        found: list[_Reading] = []
        for side in (ENGLISH, TRANSLATION) if node.reordered else (ENGLISH,):
            care = node.bit if node.reordered else 0
            partial = [(start, care, care * side)]
            for child in node.orders[side]:
                by_end: dict[int, list[_Reading]] = {}
                for offset, settled, value in partial:
                    for end, more, bits in self._readings(child, offset):
                        by_end.setdefault(end, []).append((end, settled | more, value | bits))
                partial = [one for some in by_end.values() for one in some[:_READINGS_KEPT]]
            found += partial
        return found
