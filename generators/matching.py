"""Finding a typed sentence among those of a pair. Spacing, punctuation and case do not count."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.theories.routes import Leg
from cmtrees.generators.theories.theory import Theory

_READINGS_KEPT = 8
_NOT_SPELLING = regex.compile(r"[^\p{L}\p{M}\p{N}]")

# Where a reading ends in the sentence's letters, the bits that it settles, and their values.
_Reading = tuple[int, int, int]


@lru_cache(maxsize=1 << 12)
def letters_of(text: str) -> str:
    return _NOT_SPELLING.sub("", text).lower()


def spelled(words: Sequence[Token]) -> str:
    return "".join([letters_of(word.form) for word in words])


def find_route(theory: Theory, letters: str) -> tuple[list[Token] | None, int]:
    """The words of a route that spells the letters, and the most letters that any route spells."""
    routes, furthest = theory.routes, 0
    arrived: list[dict[int, list[list[Leg]]]] = [{} for _ in routes]
    arrived[0][0] = [[]]
    for steps, ways in zip(routes, arrived, strict=True):
        for offset, trails in ways.items():
            for step in steps:
                end = offset
                for word in step.words:
                    if not letters.startswith(text := letters_of(word.form), end):
                        break
                    end += len(text)
                    furthest = max(furthest, end)
                else:
                    kept = arrived[step.target].setdefault(end, [])
                    kept += [[*trail, step] for trail in trails[: _READINGS_KEPT - len(kept)]]
    spoken = map(theory.speak, arrived[-1].get(len(letters), ()))
    return next(filter(None, spoken), None), furthest


class ChoiceReader:
    """Finds the choices that give a string of letters, with no regard to any rule."""

    def __init__(self, paired: PairedTree, letters: str) -> None:
        self._root = paired.root
        self._letters = letters
        self._memo: dict[tuple[Node, int], list[_Reading]] = {}
        self.furthest = 0

    def whole_readings(self) -> list[tuple[int, int]]:
        """For each, the bits that the letters settle, and their values."""
        found = self._readings(self._root, 0)
        return [(care, value) for end, care, value in found if end == len(self._letters)]

    def _readings(self, node: Node, start: int) -> list[_Reading]:
        if (node, start) not in self._memo:
            read = self._phrase if node.children else self._leaf
            self._memo[node, start] = read(node, start)
        return self._memo[node, start]

    def _leaf(self, leaf: Node, start: int) -> list[_Reading]:
        english, translation = map(spelled, leaf.words)
        options = [(english, leaf.bit, 0), (translation, leaf.bit, leaf.bit)]
        if english == translation:
            options = [(english, 0, 0)]
        found = [
            (start + len(text), care, value)
            for text, care, value in options
            if self._letters.startswith(text, start)
        ]
        self.furthest = max([self.furthest, *(end for end, _, _ in found)])
        return found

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
