"""Carrying a sentence's token tags and spans onto its translation and its mixed sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cmtrees.core.formats.slots import column_spans, is_chunking, repaired, span_column
from cmtrees.core.language import Language
from cmtrees.core.pairs import Bracket, Tags, link_score
from cmtrees.generators.projection.paired import PairedTree, Token
from cmtrees.generators.projection.stretches import Stretches, is_content, nested_in

_SURE_LINK = 0.5

Place = tuple[bool, int]
"""Whether a word is of the labelled sentence or of the other, and its position: -1 if added."""


class _Layer(NamedTuple):
    """The spans of one column or of the brackets, and where each lies in the other sentence."""

    spans: Sequence[Bracket]
    stretches: Sequence[range]


class Carrier:
    """The tags of `source`, for sentences made of its words and those of `target`."""

    def __init__(
        self, tags: Tags, source: Sequence[str], language: Language, target: Stretches | None = None
    ) -> None:
        self._tags, self._length, self._target = tags, len(source), target
        self._content = [is_content(word, language) for word in source]
        found = [None if is_chunking(one) else column_spans(one) for one in tags.columns]
        self._layers = [
            None if spans is None else _Layer(spans, target.of(spans) if target else ())
            for spans in (*found, tags.spans)
        ]

    def boundaries(self) -> set[int]:
        """The places in the source at which a span starts or ends."""
        return {edge for one in self._layers if one for span in one.spans for edge in span[:2]}

    def keeps(self, places: Sequence[Place]) -> bool:
        """Whether every span is there once, unbroken, and with all that it says and no more."""
        present = set(places)
        for layer in filter(None, self._layers):
            for span, stretch in zip(*layer, strict=True):
                if span.end - span.start in (0, self._length):
                    continue
                members = _members(span, stretch, places)
                if not members or not self._is_whole(span, stretch, present):
                    return False
                between = places[members[0] : members[-1] + 1]
                if sum(position >= 0 for _, position in between) > len(members):
                    return False
        return True

    def _is_whole(self, span: Bracket, stretch: range, present: set[Place]) -> bool:
        assert self._target is not None
        said = {position for position in stretch if (False, position) in present}
        for place in range(span.start, span.end):
            own = self._target.counterparts[place]
            is_said = (True, place) in present or (said.intersection(own) if own else said)
            if self._content[place] and not is_said:
                return False
        for position in said:
            sources = [i for score, i in self._target.sources[position] if score >= _SURE_LINK]
            is_foreign = not any(span.start <= i < span.end for i in sources)
            if is_foreign and any(self._content[i] for i in sources):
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

    def _moved(self, layer: _Layer, places: Sequence[Place]) -> Iterator[Bracket]:
        """Parents first, and siblings in their new order."""
        children = nested_in(layer.spans)

        def placed(parent: int | None, start: int) -> list[tuple[Bracket, int]]:
            found = []
            for number in children[parent]:
                span = layer.spans[number]
                stretch = layer.stretches[number] if layer.stretches else range(0)
                if span.end - span.start == self._length:
                    found.append((Bracket(0, len(places), span.label), number))
                elif span.start == span.end:
                    found.append((Bracket(start, start, span.label), number))
                elif members := _members(span, stretch, places):
                    found.append((Bracket(members[0], members[-1] + 1, span.label), number))
            return sorted(found, reverse=True)

        waiting = placed(None, 0)
        while waiting:
            span, number = waiting.pop()
            yield span
            waiting += placed(number, span.start)

    def _copied(self, column: Sequence[str], places: Sequence[Place]) -> tuple[str, ...]:
        """A word of the other sentence takes the tag of the word that it surest translates."""
        nothing = "O" if "O" in column or is_chunking(column) else "_"
        tags = []
        for is_own, position in places:
            if not is_own and position >= 0 and self._target:
                position = max(self._target.sources[position], default=(0, -1))[1]
            tags.append(column[position] if position >= 0 else nothing)
        return repaired(tags)


def _members(span: Bracket, stretch: range, places: Sequence[Place]) -> list[int]:
    sides = stretch, range(span.start, span.end)
    return [index for index, (is_own, place) in enumerate(places) if place in sides[is_own]]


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


def pair_labels(paired: PairedTree) -> PairLabels | None:
    return PairLabels(paired, paired.pair.tags) if paired.pair.tags else None
