"""Sampling sentences that mix as much as a corpus does, or as the user asks."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from cmtrees.generators.preference.lattice import paths
from cmtrees.generators.preference.sampling import Variant, sample_variants
from cmtrees.generators.preference.weighing import Scales, Tilt
from cmtrees.generators.projection.paired import ENGLISH
from cmtrees.generators.theories.theory import Theory
from cmtrees.scoring.mixing import switch_point_fraction

_MOST_GOALS = 2_000
_TILTS = 10
_ROUTES_A_TILT = 24
_DRAWS_A_TILT = 3
# How far the odds are tilted for each unit by which the draws miss their goal.
_PULL = 5.0
# Each sentence makes up this part of what the earlier ones fell short by.
_CATCH_UP = 0.15
_LARGE_SHORTFALL = 1.0
_LARGE_GAP = 0.1


class Mix(NamedTuple):
    """How one sentence mixes; all three run from 0 to 1. In a goal, None leaves one free."""

    switch_rate: float | None = None
    english_share: float | None = None
    minority_share: float | None = None

    @staticmethod
    def of(languages: Sequence[str | None]) -> "Mix":
        english = languages.count("en") / max(sum(map(bool, languages)), 1)
        return Mix(switch_point_fraction(languages), english, min(english, 1 - english))


@dataclass(frozen=True)
class MixingTarget:
    """Goals to draw from for each sentence, and the share of sentences that are mostly English."""

    goals: tuple[Mix, ...]
    english_frames: float = 0.3

    @staticmethod
    def like(corpus: Iterable[Sequence[str | None]]) -> "MixingTarget":
        """From each sentence's word languages."""
        mixes = [Mix.of(languages) for languages in corpus if any(languages)]
        english_frames = sum((mix.english_share or 0) > 0.5 for mix in mixes) / len(mixes)
        goals = sorted(mix._replace(english_share=None) for mix in mixes)
        step = max(len(goals) / _MOST_GOALS, 1)
        spread = [goals[int((index + 0.5) * step)] for index in range(int(len(goals) / step))]
        return MixingTarget(tuple(spread), english_frames)

    def overridden(self, switch_rate: float | None, english_share: float | None) -> "MixingTarget":
        goals, frames = self.goals, self.english_frames
        if switch_rate is not None:
            goals = tuple(goal._replace(switch_rate=switch_rate) for goal in goals)
        if english_share is not None:
            goals = tuple(Mix(goal.switch_rate, english_share) for goal in goals)
            frames = english_share
        return MixingTarget(goals, frames)

    def mean(self) -> Mix:
        columns = zip(*self.goals, strict=True)
        return Mix(*(None if None in column else sum(column) / len(column) for column in columns))


def mix_of(variant: Variant) -> Mix:
    return Mix.of(["en" if w.side == ENGLISH else "other" for w in variant.words if w.has_language])


def _sinks_deeper(shortfall: float, gap: float) -> bool:
    return abs(shortfall) > _LARGE_SHORTFALL and abs(gap) > _LARGE_GAP and shortfall * gap > 0


class Steering:
    """Samples towards a target. Many pairs cannot reach their goal, so it keeps account of the
    shortfall: later pairs make it up, and one that would add to it gives fewer sentences."""

    def __init__(self, target: MixingTarget) -> None:
        self._target = target
        self._mean = target.mean()
        self._shortfall = [0.0] * len(Mix._fields)

    def sample(
        self, theories: Sequence[Theory], scales: Scales, count: int, rng: random.Random
    ) -> Iterator[Variant]:
        found: set[tuple[str, ...]] = set()
        most = min(count, sum(theory.candidate_count() for theory in theories))
        for number in range(most):
            drawn = rng.choice(self._target.goals)
            goal = Mix(*(
                None if wanted is None else wanted + _CATCH_UP * owed
                for wanted, owed in zip(drawn, self._shortfall, strict=True)
            ))  # fmt: skip
            tried = self._search(theories[number % len(theories)], scales, goal, rng)
            if new := [entry for entry in tried if entry[1].key() not in found]:
                _, best = min(new, key=lambda entry: entry[0])
                gaps = _gaps(self._mean, mix_of(best))
                if not (found and any(map(_sinks_deeper, self._shortfall, gaps))):
                    found.add(best.key())
                    self._shortfall = [a + b for a, b in zip(self._shortfall, gaps, strict=True)]
                    yield best
        if not found:
            yield from sample_variants(theories, scales, count, rng)

    def _search(
        self, theory: Theory, scales: Scales, goal: Mix, rng: random.Random
    ) -> Iterator[tuple[float, Variant]]:
        """Draw sentences with their distances from the goal, tilting the odds ever nearer to it."""
        aim = Mix(goal.switch_rate, goal.english_share)
        if goal.minority_share is not None:
            mostly_english = rng.random() < self._target.english_frames
            aim = Mix(goal.switch_rate, abs(mostly_english - goal.minority_share))
        tilt = Tilt()
        for _ in range(_TILTS):
            routes = islice(paths(scales.lattice(theory, tilt), rng), _ROUTES_A_TILT)
            spoken = filter(None, (theory.speak(route) for _, route in routes))
            mixes = []
            for variant in (Variant(theory.name, words) for words in islice(spoken, _DRAWS_A_TILT)):
                mixes.append(mix_of(variant))
                yield sum(gap * gap for gap in _gaps(goal, mixes[-1])), variant
            if not mixes:
                return
            rate, share, _ = map(fmean, zip(*(_gaps(aim, mix) for mix in mixes), strict=True))
            tilt = Tilt(1.0, tilt.english + _PULL * share, tilt.switches + _PULL * rate)


def _gaps(wanted: Mix, got: Mix) -> list[float]:
    return [0 if a is None or b is None else a - b for a, b in zip(wanted, got, strict=True)]
