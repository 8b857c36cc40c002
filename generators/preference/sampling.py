"""Choosing among the many sentences that a theory allows: all, the likeliest, or a sample."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from math import exp, log
from typing import NamedTuple

from cmtrees.generators.preference.lattice import paths
from cmtrees.generators.preference.weighing import Scales, Tilt
from cmtrees.generators.projection.paired import Token
from cmtrees.generators.theories.theory import Theory

# People's own choices include slips and rarities, which read worse from a machine.
SAMPLING = Tilt(sharpness=2.0, caution=2.0)
_ROUTES_A_SENTENCE = 8
_SEARCHED = 128
# Among five sentences, none is under a tenth as likely as the best. Among more, some may be.
_USUAL_COUNT, _LEAST_SHARE = 5, 0.1
_COMPARED = 4
_ROUNDING = 1e-9


class Variant(NamedTuple):
    theory: str
    words: list[Token]

    def key(self) -> tuple[str, ...]:
        """Equal for sentences that differ only in punctuation, letter case or provenance."""
        return tuple([word.lower for word in self.words if word.upos != "PUNCT"])


def distinct(variants: Iterable[Variant | None]) -> Iterator[Variant]:
    seen = set()
    for variant in variants:
        if variant and (key := variant.key()) not in seen:
            seen.add(key)
            yield variant


def all_variants(theories: Sequence[Theory], limit: int | None = None) -> Iterator[Variant]:
    """Every sentence once, from the first `limit` candidates of each theory."""
    return distinct(
        Variant(theory.name, words)
        for theory in theories
        for words in islice(theory.candidates(), limit)
        if words
    )


def likeliest_variants(theories: Sequence[Theory], scales: Scales, count: int) -> list[Variant]:
    """The likeliest first: `count` of them, and some to spare.

    A route's weight is close to its sentence's, so the best routes are ranked again exactly.
    """
    tries = max(_SEARCHED, count * _ROUTES_A_SENTENCE)
    found: list[Variant] = []
    for theory in theories:
        routes = islice(paths(scales.lattice(theory, Tilt()), None), tries)
        spoken = (Variant(theory.name, words) for _, r in routes if (words := theory.speak(r)))
        best = list(islice(distinct(spoken), 2 * count + 2))
        found += best if len(best) > count else [*best, *all_variants([theory], tries)]
    return _ranked(found, scales)


def _ranked(variants: Iterable[Variant], scales: Scales) -> list[Variant]:
    return list(distinct(sorted(variants, key=lambda one: -scales.log_probability(one.words))))


def least_share(count: int) -> float:
    """How likely one of so many sentences must be, beside the pair's best, to be worth writing."""
    return _LEAST_SHARE * min(_USUAL_COUNT / count, 1) ** 2


def worthwhile(
    variants: Iterable[Variant], scales: Scales, least: float, *, in_order: bool = True
) -> Iterator[Variant]:
    """Those that are at `least` so likely beside the best, which is among the first or near it.

    Unless they stay `in_order`, the least odd of the first ones come first.
    """
    rest = iter(variants)
    first = list(islice(rest, _COMPARED))
    best = max((scales.log_probability(one.words) for one in first), default=0.0)
    if not in_order:
        first.sort(key=lambda one: scales.oddness(one.words))
    for variant in chain(first, rest):
        best = max(best, weight := scales.log_probability(variant.words))
        if not least or weight >= best + log(least):
            yield variant


def sample_variants(
    theories: Sequence[Theory], scales: Scales, count: int, rng: random.Random, least: float = 0.0
) -> Iterator[Variant]:
    """Different sentences, drawn as people would choose them, from each theory in turn."""
    streams = [
        worthwhile(_draws(theory, scales, count, rng, least), scales, least, in_order=False)
        for theory in theories
    ]
    if len(streams) == 1:
        return streams[0]
    return distinct(variant for turn in zip_longest(*streams) for variant in turn)


def _mixes_more_than_names(words: Sequence[Token]) -> bool:
    """A name in the other script is hardly a switch, so such sentences are drawn last."""
    return len({w.side for w in words if w.has_language and w.upos != "PROPN"}) == 2


def _draws(
    theory: Theory, scales: Scales, count: int, rng: random.Random, least: float
) -> Iterator[Variant]:
    def draws() -> Iterator[Variant]:
        tries = max(_SEARCHED, count * _ROUTES_A_SENTENCE)
        best, unseen = 0.0, 1.0
        for share, route in islice(paths(scales.lattice(theory, SAMPLING), rng), tries):
            unseen -= exp(share)
            if (words := theory.speak(route)) and _mixes_more_than_names(words):
                best = max(best, exp(share))
                yield Variant(theory.name, words)
            if max(unseen, _ROUNDING) < best * least**SAMPLING.sharpness:
                return
        yield from _ranked(all_variants([theory], tries), scales)

    return distinct(draws())
