"""Drawing a few natural sentences from the many that a theory allows."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from cmtrees.generators.projection.paired import Token
from cmtrees.generators.theories.theory import Site, Theory

# Real mixed text is mostly framed by the language that is not English.
_TRANSLATION_FRAMES = 0.7
_CARRY_A_RUN = ("NOUN", "PROPN", "ADJ", "ADV", "INTJ")
_WORDS_PER_SWITCH = 8
_TRIES_PER_SENTENCE = 4
_SEARCHED_CANDIDATES = 128


class Variant(NamedTuple):
    theory: Theory
    choice: int
    words: list[Token]

    def key(self) -> tuple[str, ...]:
        """Equal for sentences that differ only in punctuation, letter case or provenance."""
        return tuple([word.lower for word in self.words if word.upos != "PUNCT"])

    def sides(self) -> list[int]:
        return [word.side for word in self.words if word.has_language]

    def awkwardness(self) -> int:
        """Its runs of one language, counting thrice those with no noun, adjective or adverb."""
        spoken = (word for word in self.words if word.has_language)
        runs = groupby(spoken, lambda word: word.side)
        return sum(1 if any(word.upos in _CARRY_A_RUN for word in run) else 3 for _, run in runs)


def all_variants(theories: Sequence[Theory], limit: int | None = None) -> Iterator[Variant]:
    """Every sentence once, from the first `limit` candidates of each theory."""
    seen = set()
    for theory in theories:
        for choice in islice(theory.candidates(), limit):
            if words := theory.words(choice):
                variant = Variant(theory, choice, words)
                if (key := variant.key()) not in seen:
                    seen.add(key)
                    yield variant


def pick_frame(theory: Theory, rng: random.Random, translation_share: float) -> int:
    return theory.frames[len(theory.frames) > 1 and rng.random() < translation_share]


def _natural_variant(theory: Theory, weights: list[float], rng: random.Random) -> Variant | None:
    choice = pick_frame(theory, rng, _TRANSLATION_FRAMES)
    length = len(theory.paired.words[0])
    count = 1 + int(rng.random() * (1 + length / _WORDS_PER_SWITCH))
    sites: list[Site] = rng.choices(theory.sites, cum_weights=weights, k=count)
    flipped, found = 0, None
    for site in sites:
        # A switch inside a switch is rare, and hard to read.
        if not flipped & site.mask and (words := theory.words(choice ^ site.mask)):
            choice ^= site.mask
            flipped |= site.mask
            found = words
    return Variant(theory, choice, found) if found else None


def sample_variants(theories: Sequence[Theory], count: int, rng: random.Random) -> list[Variant]:
    """Up to `count` different sentences, natural ones first."""
    usable = [
        (theory, list(accumulate(site.weight for site in theory.sites)))
        for theory in theories
        if theory.sites
    ]
    found: dict[tuple[str, ...], Variant] = {}
    most = min(count, sum(theory.candidate_count() for theory in theories))
    for attempt in range(most * _TRIES_PER_SENTENCE if usable else 0):
        if variant := _natural_variant(*usable[attempt % len(usable)], rng):
            found.setdefault(variant.key(), variant)
            if len(found) == count:
                return list(found.values())
    rest = list(all_variants(theories, max(_SEARCHED_CANDIDATES, most * _TRIES_PER_SENTENCE)))
    rng.shuffle(rest)
    for variant in sorted(rest, key=Variant.awkwardness):
        if len(found) < count:
            found.setdefault(variant.key(), variant)
    return list(found.values())
