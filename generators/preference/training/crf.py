"""Fitting the preference model's weights to sentences that people mixed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cmtrees.generators.preference import features
from cmtrees.generators.preference.cues import EDGE, Cues

_STEPS = 120
_RATE = 0.15


class Example(NamedTuple):
    """A sentence with each person's labels. `usage` was counted without this sentence."""

    cues: Cues
    labellings: Sequence[Sequence[bool]]
    usage: Mapping[str, str]
    weight: float = 1.0


class Penalties(NamedTuple):
    """On the squares of the weights, and on their sizes, which drives most of them to 0."""

    squares: float
    sizes: float


def fit(
    examples: Sequence[Example],
    penalties: Penalties,
    *,
    spelling: bool,
    wanted: Callable[[str], bool] = bool,
) -> dict[str, Any]:
    """The weights of the words' and the gaps' features that are `wanted`."""
    word_rows, gap_rows, seen, shares = [], [], [], []
    for cues, labellings, usage, weight in examples:
        length = features.length_feature(len(cues.words))
        # Rows stand for gaps, each with the word on its right; the end has no word.
        word_rows += [
            [length, *features.word_features(cue, usage, spelling=spelling)] for cue in cues.words
        ]
        word_rows.append([])
        neighbours = pairwise([features.START, *cues.words, features.END])
        for (left, right), gap in zip(neighbours, [*cues.gaps, EDGE], strict=True):
            names = features.kind_features(left.kind, right.kind, gap)
            names += features.side_features(left, "left") + features.side_features(right, "right")
            gap_rows.append(
                names + [features.pair_feature(left, right)] * bool(left.word and right.word)
            )
        labels = np.pad(np.array(labellings, dtype=float), ((0, 0), (1, 1)))
        first, second = labels[:, :-1], labels[:, 1:]
        seen.append(np.mean([first, second, (1 - first) * second, first * (1 - second)], axis=1))
        # Ten people who mix one sentence tell less than ten sentences do.
        shares += [weight * len(labellings) ** 0.5] * len(seen[-1][0])
    words, gaps = _Table(word_rows, wanted, 2), _Table(gap_rows, wanted, 3)
    observed, share = np.concatenate(seen, axis=1), np.array(shares)
    lengths = np.array([len(example.cues.words) + 1 for example in examples])

    def gradient(weights: np.ndarray) -> np.ndarray:
        scores = np.array([gaps.add_up(row) for row in weights[len(words.names) :].reshape(4, -1)])
        scores[1] += words.add_up(weights[: len(words.names)])
        errors = (expectations(scores, lengths) - observed) * share
        return np.concatenate([words.share_out(errors[1]), *map(gaps.share_out, errors)])

    weights = _minimise(gradient, len(words.names) + 4 * len(gaps.names), penalties).round(2)
    of_words, of_gaps = weights[: len(words.names)], weights[len(words.names) :].reshape(4, -1).T
    return {
        "words": {name: w for name, w in zip(words.names, of_words.tolist(), strict=True) if w},
        "gaps": {
            name: [w or 0 for w in four]
            for name, four in zip(gaps.names, of_gaps.tolist(), strict=True)
            if any(four)
        },
    }


class _Table:
    """A sparse matrix of ones: the features of each row, less those that few rows have."""

    def __init__(self, rows: list[list[str]], wanted: Callable[[str], bool], least: int) -> None:
        counts = Counter(name for row in rows for name in row)
        self.names = sorted(name for name, n in counts.items() if n >= least and wanted(name))
        numbers = {name: number for number, name in enumerate(self.names)}
        known = [[numbers[name] for name in row if name in numbers] for row in rows]
        self._columns = np.array([number for row in known for number in row], dtype=np.intp)
        self._rows = np.repeat(np.arange(len(rows)), [len(row) for row in known])
        self._height = len(rows)

    def add_up(self, weights: np.ndarray) -> np.ndarray:
        return np.bincount(self._rows, weights[self._columns], self._height)

    def share_out(self, errors: np.ndarray) -> np.ndarray:
        return np.bincount(self._columns, errors[self._rows], len(self.names))


def expectations(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each gap, the chances of: English on its left, on its right, a change in, one back.

    `scores` has the log-weights of those four. `lengths` counts each sentence's gaps.
    """
    left, right, into, out = scores
    steps = np.exp(np.stack([0 * left, right + into, left + out, left + right], axis=1))
    steps = steps.reshape(-1, 2, 2)
    ends = lengths.cumsum()
    steps[ends - 1, :, 1] = 0
    forward, backward = np.ones((2, len(steps), 2))
    forward[ends - lengths, 1] = 0
    for distance in range(1, lengths.max()):
        longer = lengths > distance
        gaps = (ends - lengths)[longer] + distance
        sums = np.einsum("ga,gab->gb", forward[gaps - 1], steps[gaps - 1])
        forward[gaps] = sums / sums.sum(axis=1, keepdims=True)
        gaps = ends[longer] - 1 - distance
        sums = np.einsum("gab,gb->ga", steps[gaps + 1], backward[gaps + 1])
        backward[gaps] = sums / sums.sum(axis=1, keepdims=True)
    joint = (forward[:, :, None] * steps * backward[:, None, :]).reshape(-1, 4)
    _, entering, leaving, staying = joint.T / joint.sum(axis=1)
    return np.array([leaving + staying, entering + staying, entering, leaving])


def _minimise(
    gradient: Callable[[np.ndarray], np.ndarray], size: int, penalties: Penalties
) -> np.ndarray:
    """Adam, with a proximal step for the penalty on sizes."""
    weights, mean, square = np.zeros((3, size))
    for step in range(1, _STEPS + 1):
        slope = gradient(weights) + penalties.squares * weights
        mean = 0.9 * mean + 0.1 * slope
        square = 0.95 * square + 0.05 * slope**2
        spread = np.sqrt(square / (1 - 0.95**step)) + penalties.squares
        rates = _RATE * min(step / 10, 1 - step / (_STEPS + 1)) / spread
        weights -= rates * mean / (1 - 0.9**step)
        weights = np.sign(weights) * np.maximum(np.abs(weights) - rates * penalties.sizes, 0)
    return weights
