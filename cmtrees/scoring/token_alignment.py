"""Pairing the words of two tokenisations of one text, by the rules of the CoNLL 2018 scorer.

Two words are partners if they cover the same characters. The words of multiword tokens have no
characters of their own, so they are paired by their longest common subsequence.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word


class WordPlace(NamedTuple):
    """A word's sentence and its position there, from 0, and the characters of its token."""

    sentence: int
    position: int
    start: int
    end: int
    form: str
    in_multiword: bool


class Tokenisation:
    """Sentences as one `text` without spaces, and the place of each word in it."""

    def __init__(self, sentences: Sequence[DependencyTree]) -> None:
        self.sentences = sentences
        self.places: list[WordPlace] = []
        pieces, end = [], 0
        for number, sentence in enumerate(sentences):
            for token, positions in sentence.tokens():
                pieces.append(_squeezed(token))
                start, end = end, end + len(pieces[-1])
                for position in positions:
                    form = _squeezed(sentence.words[position].form).lower()
                    place = WordPlace(number, position, start, end, form, len(positions) > 1)
                    self.places.append(place)
        self.text = "".join(pieces)

    def place_at(self, offset: int) -> WordPlace | None:
        """The first word whose token has this character."""
        index = bisect_right(self.places, offset, key=lambda place: place.end)
        return self.places[index] if index < len(self.places) else None

    def word(self, place: WordPlace) -> Word:
        return self.sentences[place.sentence].words[place.position]


class Aligned(NamedTuple):
    """What was predicted for one gold sentence.

    `tree` has the gold's words. One without a partner has no tag and no head, and neither has a
    word a head whose own has no partner here. `unpaired` are the predicted words that have no
    partner, and `sentences` the predicted sentences, that start in the gold sentence.
    """

    tree: DependencyTree
    unpaired: list[Word]
    sentences: list[DependencyTree]


def first_difference(gold: Tokenisation, predicted: Tokenisation) -> int | None:
    """Where the two texts part, if they do."""
    if gold.text == predicted.text:
        return None
    return next(i for i, (a, b) in enumerate(zip_longest(gold.text, predicted.text)) if a != b)


def align_tokens(gold: Tokenisation, predicted: Tokenisation) -> list[Aligned]:
    """One result for each gold sentence. The two texts must be the same."""
    pairs = _partners(gold.places, predicted.places)
    partner = {(theirs.sentence, theirs.position): ours for ours, theirs in pairs}
    words = [[Word(form, upos="") for form in one.forms()] for one in gold.sentences]
    lines: dict[int, int | None] = {}
    unpaired: list[list[Word]] = [[] for _ in words]
    starting: list[list[DependencyTree]] = [[] for _ in words]
    for place in predicted.places:
        word, ours = predicted.word(place), partner.get(place[:2])
        number = (ours or gold.place_at(place.start) or gold.places[-1]).sentence
        lines.setdefault(number, predicted.sentences[place.sentence].line)
        if place.position == 0:
            starting[number].append(predicted.sentences[place.sentence])
        if ours is None:
            unpaired[number].append(word)
            continue
        if word.head:
            head = partner.get((place.sentence, word.head - 1))
            is_here = head and head.sentence == number
            word = replace(word, head=head.position + 1 if head and is_here else None)
        words[number][ours.position] = word
    return [
        Aligned(DependencyTree(tuple(own), line=lines.get(n)), unpaired[n], starting[n])
        for n, own in enumerate(words)
    ]


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).split())


def _partners(
    ours: Sequence[WordPlace], theirs: Sequence[WordPlace]
) -> Iterator[tuple[WordPlace, WordPlace]]:
    i = j = 0
    while i < len(ours) and j < len(theirs):
        a, b = ours[i], theirs[j]
        if a.in_multiword or b.in_multiword:
            # A plain word that began before the multiword token has no part in it.
            i += not a.in_multiword and a.start < b.start
            j += not b.in_multiword and b.start < a.start
            last_i, last_j = _stretch_ends(ours, theirs, i, j, a.end if a.in_multiword else b.end)
            yield from _common_words(ours[i:last_i], theirs[j:last_j])
            i, j = last_i, last_j
        elif (a.start, a.end) == (b.start, b.end):
            yield a, b
            i, j = i + 1, j + 1
        elif a.start <= b.start:
            i += 1
        else:
            j += 1


def _stretch_ends(
    ours: Sequence[WordPlace], theirs: Sequence[WordPlace], i: int, j: int, end: int
) -> tuple[int, int]:
    """Where each side leaves the stretch up to `end`, which overlapping multiwords lengthen."""

    def is_inside(places: Sequence[WordPlace], index: int) -> bool:
        if index >= len(places):
            return False
        return places[index].start < end if places[index].in_multiword else places[index].end <= end

    while is_inside(ours, i) or is_inside(theirs, j):
        if i < len(ours) and (j >= len(theirs) or ours[i].start <= theirs[j].start):
            taken, i = ours[i], i + 1
        else:
            taken, j = theirs[j], j + 1
        end = max(end, taken.end) if taken.in_multiword else end
    return i, j


def _common_words(
    ours: Sequence[WordPlace], theirs: Sequence[WordPlace]
) -> Iterator[tuple[WordPlace, WordPlace]]:
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i in reversed(range(len(ours))):
        for j in reversed(range(len(theirs))):
            paired = longest[i + 1][j + 1] + (ours[i].form == theirs[j].form)
            longest[i][j] = max(paired, longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(ours) and j < len(theirs):
        if ours[i].form == theirs[j].form:
            yield ours[i], theirs[j]
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
