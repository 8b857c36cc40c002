"""Sampling sentences that mix as much as a corpus does, or as the user asks."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cmtrees.generators.preference.sampling import Variant, pick_frame, sample_variants
from cmtrees.generators.projection.paired import ENGLISH
from cmtrees.generators.theories.theory import Site, Theory
from cmtrees.scoring.mixing import switch_point_fraction

_MOST_GOALS = 2_000
_SITES_TRIED = 40
_SIZE_BIASES = (0, 1, 2, 4)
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
    """Goals to draw from for each sentence, and how readily each part of speech switches."""

    goals: tuple[Mix, ...]
    english_frames: float = 0.3
    readiness: Mapping[str, float] = field(default_factory=dict)

    @staticmethod
    def like(corpus: Iterable[tuple[Sequence[str | None], Sequence[str | None]]]) -> "MixingTarget":
        """From each sentence's word languages and UPOS tags."""
        mixes: list[Mix] = []
        words: Counter[str] = Counter()
        switched: Counter[str] = Counter()
        for languages, tags in corpus:
            if not any(languages):
                continue
            mixes.append(Mix.of(languages))
            english_frame = (mixes[-1].english_share or 0) > 0.5
            for language, upos in zip(languages, tags, strict=True):
                if language and upos:
                    words[upos] += 1
                    switched[upos] += (language == "en") != english_frame
        average = (switched.total() + 1) / (words.total() + 1)
        readiness = {upos: (switched[upos] / average + 5) / (n + 5) for upos, n in words.items()}
        english_frames = sum((mix.english_share or 0) > 0.5 for mix in mixes) / len(mixes)
        goals = sorted(mix._replace(english_share=None) for mix in mixes)
        step = max(len(goals) / _MOST_GOALS, 1)
        spread = [goals[int((index + 0.5) * step)] for index in range(int(len(goals) / step))]
        return MixingTarget(tuple(spread), english_frames, readiness)

    def overridden(self, switch_rate: float | None, english_share: float | None) -> "MixingTarget":
        goals, frames = self.goals, self.english_frames
        if switch_rate is not None:
            goals = tuple(goal._replace(switch_rate=switch_rate) for goal in goals)
        if english_share is not None:
            goals = tuple(Mix(goal.switch_rate, english_share) for goal in goals)
            frames = english_share
        return MixingTarget(goals, frames, self.readiness)

    def mean(self) -> Mix:
        columns = zip(*self.goals, strict=True)
        return Mix(*(None if None in column else sum(column) / len(column) for column in columns))


def mix_of(variant: Variant) -> Mix:
    return Mix.of(["en" if side == ENGLISH else "other" for side in variant.sides()])


def _sinks_deeper(shortfall: float, gap: float) -> bool:
    return abs(shortfall) > _LARGE_SHORTFALL and abs(gap) > _LARGE_GAP and shortfall * gap > 0


class Steering:
    """Samples towards a target. Many pairs cannot reach their goal, so it keeps account of the
    shortfall: later pairs make it up, and one that would add to it gives fewer sentences."""

    def __init__(self, target: MixingTarget) -> None:
        self._target = target
        self._mean = target.mean()
        self._shortfall = [0.0] * len(Mix._fields)

    def sample(self, theories: Sequence[Theory], count: int, rng: random.Random) -> list[Variant]:
        usable = [theory for theory in theories if theory.sites]
        found: dict[tuple[str, ...], Variant] = {}
        most = min(count, sum(theory.candidate_count() for theory in usable))
        for number in range(most):
            drawn = rng.choice(self._target.goals)
            goal = [
                None if wanted is None else wanted + _CATCH_UP * owed
                for wanted, owed in zip(drawn, self._shortfall, strict=True)
            ]
            seen = [
                entry
                for search, bias in enumerate(_SIZE_BIASES, number)
                for entry in self._search(usable[search % len(usable)], goal, bias, rng)
                if entry[1].key() not in found
            ]
            if seen:
                _, best = min(seen, key=lambda entry: entry[0])
                gaps = self._gaps(best)
                if found and any(map(_sinks_deeper, self._shortfall, gaps)):
                    continue
                found[best.key()] = best
                self._shortfall = [a + b for a, b in zip(self._shortfall, gaps, strict=True)]
        return list(found.values()) or sample_variants(theories, count, rng)

    def _gaps(self, variant: Variant) -> list[float]:
        pairs = zip(self._mean, mix_of(variant), strict=True)
        return [0 if wanted is None or got is None else wanted - got for wanted, got in pairs]

    def _search(
        self, theory: Theory, goal: Sequence[float | None], size_bias: int, rng: random.Random
    ) -> list[tuple[float, Variant]]:
        """Flip sites, natural ones first, keeping each flip that comes closer to the goal.

        Small switches use up the switch rate long before they even out the two languages, so
        `size_bias` brings large sites forward.
        """
        target = self._target
        frame = pick_frame(theory, rng, 1 - target.english_frames)

        def turn(site: Site) -> float:
            readiness = target.readiness.get(site.upos, 1)
            return rng.expovariate(site.weight * readiness * site.mask.bit_count() ** size_bias)

        choice, distance = frame, float("inf")
        seen = []
        for site in sorted(theory.sites, key=turn)[:_SITES_TRIED]:
            trial = choice ^ site.mask
            if not theory.sites_nest:
                trial = frame ^ (choice ^ frame | site.mask)  # an island takes in what is inside it
            if trial != choice and (words := theory.words(trial)):
                variant = Variant(theory, trial, words)
                pairs = zip(goal, mix_of(variant), strict=True)
                gap = sum((a - b) ** 2 for a, b in pairs if a is not None and b is not None)
                seen.append((gap, variant))
                if gap < distance:
                    choice, distance = trial, gap
        return seen
