"""Carrying a sentence's token tags and spans onto its translation and its mixed sentences."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from cmtrees.core.pairs import Bracket, Tags, link_score
from cmtrees.generators.projection.paired import PairedTree, Token
from cmtrees.generators.projection.stretches import Stretches, is_content, nested_in
from cmtrees.io.formats.slots import column_spans, is_chunking, repaired, span_column
from cmtrees.languages.language import Language

_SURE_LINK = 0.5

Place = tuple[bool, int]
"""Whether a word is of the labelled sentence or of the other, and its position: -1 if added."""


class _Reach(NamedTuple):
    """A span, the other sentence's words that are in it, and those that it `may` close round."""

    span: Bracket
    words: Set[int] = frozenset()
    may: Set[int] = frozenset()

    def members(self, places: Sequence[Place]) -> list[int]:
        sides = self.words, range(self.span.start, self.span.end)
        return [index for index, (is_own, place) in enumerate(places) if place in sides[is_own]]


class Carrier:
    """The tags of `source`, for sentences made of its words and those of `target`."""

    def __init__(
        self, tags: Tags, source: Sequence[str], language: Language, target: Stretches | None = None
    ) -> None:
        self._tags, self._length, self._target = tags, len(source), target
        self._content = [is_content(word, language) for word in source]
        found = [None if is_chunking(one) else column_spans(one) for one in tags.columns]
        self._layers = [
            None if spans is None else list(self._reaches(spans)) for spans in (*found, tags.spans)
        ]
        self._all = [reach for layer in self._layers for reach in layer or ()]

    def _reaches(self, spans: Sequence[Bracket]) -> Iterator[_Reach]:
        if self._target is None:
            yield from map(_Reach, spans)
            return
        for span, stretch in zip(spans, self._target.of(spans), strict=True):
            words, may = set(), set()
            for position in stretch:
                sure = [i for score, i in self._target.sources[position] if score >= _SURE_LINK]
                own = [i for _, i in self._target.sources[position] if span.start <= i < span.end]
                if own or not sure:
                    words.add(position)
                elif not any(self._content[i] for i in sure):
                    may.add(position)
            yield _Reach(span, words, may)

    def boundaries(self) -> set[int]:
        """The places in the source at which a span starts or ends."""
        return {edge for reach in self._all for edge in reach.span[:2]}

    def keeps(self, places: Sequence[Place]) -> bool:
        """Whether every span is there once, unbroken, and with all that it says and no more."""
        present = set(places)
        for reach in self._all:
            if reach.span.end - reach.span.start in (0, self._length):
                continue
            members = reach.members(places)
            if not members or not self._is_whole(reach, present):
                return False
            between = places[members[0] : members[-1] + 1]
            free = sum(at < 0 or (not is_own and at in reach.may) for is_own, at in between)
            if len(between) > len(members) + free:
                return False
        return True

    def _is_whole(self, reach: _Reach, present: Set[Place]) -> bool:
        """Whether each content word is there, or the span holds what stands for it."""
        said = {position for position in reach.words if (False, position) in present}
        for place in range(reach.span.start, reach.span.end):
            if self._target and self._content[place] and (True, place) not in present:
                own = self._target.counterparts[place]
                if not (said.intersection(own) if own else said):
                    return False
        return True

    def carry(self, places: Sequence[Place]) -> Tags:
        """The tags of these words. A span that has none of them is left out."""
        *moved, brackets = [
            None if layer is None else tuple(self._moved(layer, places)) for layer in self._layers
        ]
        columns = [
            self._copied(column, places)
            if spans is None
            else span_column(spans, len(places), column)
            for column, spans in zip(self._tags.columns, moved, strict=True)
        ]
        return Tags(self._tags.names, tuple(columns), brackets or ())

    def _moved(self, layer: Sequence[_Reach], places: Sequence[Place]) -> Iterator[Bracket]:
        """Parents first, and siblings in their new order."""
        children = nested_in([reach.span for reach in layer])

        def placed(parent: int | None, start: int) -> list[tuple[Bracket, int]]:
            found = []
            for number in children[parent]:
                span = layer[number].span
                if span.end - span.start == self._length:
                    found.append((Bracket(0, len(places), span.label), number))
                elif span.start == span.end:
                    found.append((Bracket(start, start, span.label), number))
                elif members := layer[number].members(places):
                    found.append((Bracket(members[0], members[-1] + 1, span.label), number))
            return sorted(found, reverse=True)

        waiting = placed(None, 0)
        while waiting:
            span, number = waiting.pop()
            yield span
            waiting += placed(number, span.start)

    def _copied(self, column: Sequence[str], places: Sequence[Place]) -> tuple[str, ...]:
        """A word of the other sentence takes the tag of the word that it surest translates."""
        nothing = "O" if is_chunking(column) else "_"
        tags = []
        for is_own, position in places:
            if not is_own and position >= 0 and self._target:
                position = max(self._target.sources[position], default=(0, -1))[1]
            tags.append(column[position] if position >= 0 else nothing)
        return repaired(tags) if nothing == "O" else tuple(tags)


class PairLabels:
    """A `Carrier` for the words of a paired tree. `has_refused` tells why a pair gave nothing."""

    def __init__(self, paired: PairedTree, tags: Tags) -> None:
        pair, side = paired.pair, int(tags.of_translation)
        sides = pair.english, pair.translation
        links = [((link[side], link[1 - side]), link_score(link)) for link in pair.links or ()]
        target = Stretches(sides[side], sides[1 - side], links, paired.languages[1 - side])
        self._carrier = Carrier(tags, sides[side], paired.languages[side], target)
        self._side = side
        self.has_refused = False

    def keeps(self, words: Sequence[Token]) -> bool:
        is_kept = self._carrier.keeps(self._places(words))
        self.has_refused |= not is_kept
        return is_kept

    def carry(self, words: Sequence[Token]) -> Tags:
        return self._carrier.carry(self._places(words))

    def _places(self, words: Sequence[Token]) -> list[Place]:
        return [(word.side == self._side, word.position) for word in words]
