"""Where a labelled span of one sentence lies in the other, across the word links."""

from collections.abc import Sequence, Set

import regex

from cmtrees.core.pairs import Bracket, Link
from cmtrees.languages.language import Language

# What a word of the stretch costs if it translates a word outside the span, or nothing.
_FOREIGN, _UNLINKED = 0.4, 0.01
_NUMBER_WITH_UNIT = regex.compile(r"[\d.:]+\p{L}+")


def is_content(word: str, language: Language) -> bool:
    return any(map(str.isalnum, word)) and word.lower() not in language.function_words


def nested_in(spans: Sequence[Bracket]) -> dict[int | None, list[int]]:
    """The children of each span, and under None the outermost. Parents come before children."""
    children: dict[int | None, list[int]] = {None: []}
    above: list[int] = []
    for number, span in enumerate(spans):
        while above and not span.start < spans[above[-1]].end >= span.end:
            above.pop()
        children[above[-1] if above else None].append(number)
        children[number] = []
        above.append(number)
    return children


class Stretches:
    """Carries spans from `source` to `target`, which is in `language`. Links run the same way."""

    def __init__(
        self,
        source: Sequence[str],
        target: Sequence[str],
        links: Sequence[tuple[Link, float]],
        language: Language,
    ) -> None:
        self._source, self._length = source, len(target)
        content = {place for place, word in enumerate(target) if is_content(word, language)}
        self._loose = content - {j for (_, j), _ in links}
        # "week's" is Woche, whichever articles the aligner gives it besides.
        has_content = {i for (i, j), _ in links if j in content}
        self.counterparts: list[dict[int, float]] = [{} for _ in source]
        """For each source word, the target's words that translate it, and how surely."""
        for (i, j), score in links:
            if j in content or i not in has_content:
                self.counterparts[i][j] = score
        self.sources: list[list[tuple[float, int]]] = [[] for _ in target]
        for i, own in enumerate(self.counterparts):
            for j, score in own.items():
                self.sources[j].append((score, i))

    def of(self, spans: Sequence[Bracket]) -> list[range]:
        """Each span's stretch, which is empty if it has none.

        A stretch lies inside its parent's and apart from its siblings'. The surest comes first.
        """
        found = [range(0)] * len(spans)
        for parent, siblings in nested_in(spans).items():
            free = set(range(self._length) if parent is None else found[parent])
            gains = {number: self._gains(spans[number]) for number in siblings}
            claims = [max(column) for column in zip(*gains.values(), strict=True)]
            for number in sorted(siblings, key=lambda number: -max(gains[number])):
                # It may reach over other words, but not over one that is a sibling's.
                own = {j for j in free if claims[j] <= max(gains[number][j], _FOREIGN)}
                is_whole = spans[number].end - spans[number].start == len(self._source)
                found[number] = range(self._length) if is_whole else _best(gains[number], own)
                free.difference_update(found[number])
            for number in siblings:
                found[number] = self._widened(spans[number], found[number], free)
                free.difference_update(found[number])
        return found

    def _gains(self, span: Bracket) -> list[float]:
        gains = []
        for sources in self.sources:
            inside = max((s for s, i in sources if span.start <= i < span.end), default=0.0)
            outside = max((s for s, i in sources if not span.start <= i < span.end), default=0.0)
            gains.append(inside - _FOREIGN * outside - _UNLINKED * (not inside))
        return gains

    def _widened(self, span: Bracket, stretch: range, free: Set[int]) -> range:
        """With an unlinked content word for each word that found none, as the "pm" of 5pm."""
        start, stop = stretch.start, stretch.stop
        for place in range(span.start, span.end) if stretch else ():
            word = self._source[place]
            parts = 2 if _NUMBER_WITH_UNIT.fullmatch(word) else any(map(str.isalnum, word))
            if len(self.counterparts[place]) >= parts:
                continue
            if stop in free and stop in self._loose:
                stop += 1
            elif start - 1 in free and start - 1 in self._loose:
                start -= 1
        return range(start, stop)


def _best(gains: Sequence[float], free: Set[int]) -> range:
    """The run of free places whose gains have the greatest sum."""
    best, found, total, start = 0.0, range(0), 0.0, 0
    for place, gain in enumerate(gains):
        total = total + gain if place in free else 0.0
        if total <= 0:
            total, start = 0.0, place + 1
        elif total > best:
            best, found = total, range(start, place + 1)
    return found
