"""Mixing a sentence that has no translation, by putting English from a lexicon into its tree."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import groupby, pairwise
from math import log, prod

from cmtrees.core.dependencies import DependencyTree, Word, multiword_ranges
from cmtrees.generators.preference.cues import dependency_cues
from cmtrees.generators.preference.lattice import Lattice, paths
from cmtrees.generators.preference.lexicon import Lexicon, Swap
from cmtrees.generators.preference.model import Preference
from cmtrees.generators.preference.sampling import SAMPLING
from cmtrees.generators.romanization import sounds_like
from cmtrees.generators.theories.routes import count_routes
from cmtrees.languages.language import Language

_ONE_EXPRESSION = frozenset({"fixed", "mwe", "goeswith"})
_FOLLOWS_ITS_HEAD = frozenset({"amod", "nmod", "compound"})

_Step = tuple[Swap | None, float]


class Substitutions:
    """The ways to mix one sentence: a lattice of kept words and swaps, weighed as people choose."""

    def __init__(
        self,
        tree: DependencyTree,
        language: Language,
        lexicon: Lexicon,
        preference: Preference,
        boundaries: Set[int] = frozenset(),
    ) -> None:
        """No swap reaches across one of the `boundaries`."""
        self._words = words = tree.words
        bound = _bound_words(tree, language)
        swaps = [
            swap
            for swap in lexicon.swaps(words, language)
            if bound.isdisjoint(range(swap.start, swap.end)) and _fits(swap, words)
        ]
        swaps = _with_whole_names(swaps, words, language)
        swaps += _turned_round(swaps, words)
        swaps = [one for one in swaps if boundaries.isdisjoint(range(one.start + 1, one.end))]
        self.english = english = [""] * len(words)
        # As in training, a word's counterpart is its likeliest English word.
        for swap in sorted(swaps, key=lambda swap: (swap.start - swap.end, swap.share)):
            english[swap.start : swap.end] = [swap.forms[-1].lower()] * (swap.end - swap.start)
        cues = dependency_cues(words, english, language)
        self._spoken = frozenset(cues.positions)
        self._odds = preference.odds_of(cues, len(words)).loosened(lexicon.eagerness)
        self._starting: dict[int, list[Swap]] = defaultdict(list)
        for swap in swaps:
            self._starting[swap.start].append(swap)

    def count(self) -> int:
        return count_routes([[arc[0] for arc in arcs] for arcs in self._arcs(1.0)])

    def search(self, rng: random.Random | None) -> Iterator[tuple[list[Swap], float]]:
        """Each way's swaps and log-probability: a sample, or without `rng` the likeliest first."""
        for _, steps in paths(self._arcs(SAMPLING.sharpness if rng else 1.0), rng):
            weight = sum(weight for _, weight in steps)
            yield [swap for swap, _ in steps if swap], weight - self._odds.total

    def _arcs(self, sharpness: float) -> Lattice[_Step]:
        """A state is a position, and three bits: in English, has had English, has kept a word."""
        states = 8 * (len(self._words) + 1) + 1
        arcs: list[list[tuple[int, float, _Step]]] = [[] for _ in range(states)]
        reached = {0}
        for state in range(len(arcs) - 1):
            if state in reached:
                for target, weight, swap in self._steps(state):
                    reached.add(target)
                    arcs[state].append((target, sharpness * weight, (swap, weight)))
        return arcs

    def _steps(self, state: int) -> Iterator[tuple[int, float, Swap | None]]:
        place, bits = divmod(state, 8)
        in_english, odds = bits & 1, self._odds
        if place == len(self._words):
            if bits & 6 == 6:
                yield 8 * (place + 1), in_english * odds.out[place], None
            return
        if place not in self._spoken:
            yield state + 8, 0.0, None
            return
        yield 8 * (place + 1) + (bits & 2 | 4), in_english * odds.out[place], None
        word = self._words[place]
        if in_english and word.head == place and word.relation in _FOLLOWS_ITS_HEAD:
            return  # "house white" is no English: only `_turned_round` switches both
        for swap in self._starting.get(place, ()):
            weight = sum(odds.english[place : swap.end]) + log(swap.share)
            is_english = any(tag != "X" for tag in swap.tags)
            target = 8 * swap.end + (bits | 1 | 2 * is_english)
            yield target, weight + (not in_english) * odds.into[place], swap


def _bound_words(tree: DependencyTree, language: Language) -> set[int]:
    """Words of other languages, and parts of multiword tokens, fixed expressions and names."""
    bound = {place for places, _ in multiword_ranges(tree) for place in places}
    for place, word in enumerate(tree.words):
        if word.head and word.relation in _ONE_EXPRESSION:
            bound |= {place, word.head - 1}
        if word.form == "-" and word.misc_value("SpaceAfter") == "No":
            bound |= {place - 1, place + 1}
        if place and word.form[0].isupper() and tree.words[place - 1].upos != "PUNCT":
            bound.add(place)
        if word.language not in (None, language.code):
            bound.add(place)
    return bound


def outer_words(swap: Swap, words: Sequence[Word]) -> list[int]:
    """The replaced words whose heads are not replaced with them."""
    places = range(swap.start, swap.end)
    return [place for place in places if (words[place].head or 0) - 1 not in places]


def _fits(swap: Swap, words: Sequence[Word]) -> bool:
    if swap.tags[0] in ("CCONJ", "SCONJ"):
        # A conjunction switches alone before a clause, and not between two words.
        head = words[swap.start].head or 0
        joins_clause = words[head - 1].upos in ("VERB", "AUX") or any(
            word.head == head and word.deprel == "cop" for word in words
        )
        return words[swap.start].upos in ("CCONJ", "SCONJ") and (swap.start == 0 or joins_clause)
    return len(outer_words(swap, words)) == 1


def _with_whole_names(swaps: list[Swap], words: Sequence[Word], language: Language) -> list[Swap]:
    """A name of several words changes its script whole. A title beside it may switch alone."""
    swaps = [_capitalised(swap, words) for swap in swaps]
    likeliest = {swap.start: swap for swap in reversed(swaps) if swap.end == swap.start + 1}

    def is_in_name(place: int) -> bool:
        word, swap = words[place], likeliest.get(place)
        is_title = swap is not None and swap.forms[0].islower()
        return word.upos == "PROPN" and language.is_in_script(word.form) and not is_title

    for is_name, group in groupby(range(len(words)), is_in_name):
        first, *rest = places = list(group)
        if is_name and rest:
            inside = range(first + 1, rest[-1] + 1)
            swaps = [one for one in swaps if one.start not in inside and one.end not in inside]
            parts = [likeliest[place] for place in places if place in likeliest]
            if sum(len(one.forms) == 1 for one in parts) == len(places):
                forms, tags = zip(*(one.forms + one.tags for one in parts), strict=True)
                swaps.append(Swap(first, rest[-1] + 1, forms, tags, prod(p.share for p in parts)))
    return swaps


def _capitalised(swap: Swap, words: Sequence[Word]) -> Swap:
    word, name = words[swap.start], swap.forms[0].title()
    is_lone_name = word.upos == "PROPN" and swap.end == swap.start + 1 and len(swap.forms) == 1
    if is_lone_name and swap.forms[0].islower() and sounds_like(word.form, name):
        return swap._replace(forms=(name,))
    return swap


def _turned_round(swaps: Sequence[Swap], words: Sequence[Word]) -> list[Swap]:
    """A noun and the adjective after it, in English order."""
    likeliest = {swap.start: swap for swap in reversed(swaps) if swap.end == swap.start + 1}
    heads = {word.head for word in words}
    return [
        Swap(
            noun.start,
            adjective.end,
            adjective.forms + noun.forms,
            adjective.tags + noun.tags,
            noun.share * adjective.share,
        )
        for noun, adjective in pairwise(sorted(likeliest.values()))
        if noun.end == adjective.start == words[adjective.start].head
        and words[adjective.start].relation == "amod"
        and adjective.end not in heads
    ]
