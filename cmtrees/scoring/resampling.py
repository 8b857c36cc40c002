"""Confidence intervals and a paired test, by resampling sentences.

`scores` name properties of the counts, such as `"f1"` or `"las"`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cmtrees.scoring.counts import Counts
from cmtrees.scoring.words import check_same_size

RESAMPLES = 1000

Interval = tuple[float, float]
Table = NDArray[np.float64]


class Comparison(NamedTuple):
    """`difference` is the first system's score less the second's, and `interval` is its own."""

    first: float
    second: float
    difference: float
    interval: Interval
    p_value: float


def confidence_intervals(
    counts: Sequence[Counts], scores: Sequence[str], *, resamples: int = RESAMPLES, seed: int = 0
) -> dict[str, Interval]:
    """95% percentile bootstrap intervals, from the counts of each sentence."""
    if not counts:
        return {}
    kind, table = type(counts[0]), _table(counts)
    drawn = [_scores(kind, draw @ table, scores) for draw in _draws(len(table), resamples, seed)]
    return dict(zip(scores, _intervals(np.array(drawn)), strict=True))


def paired_test(
    first: Sequence[Counts],
    second: Sequence[Counts],
    scores: Sequence[str],
    *,
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> dict[str, Comparison]:
    """Compare two systems on the same sentences.

    The interval is a paired bootstrap's. The two-sided p-value is from approximate randomisation:
    how often swapping the systems' outputs on random sentences gives as large a difference.
    """
    check_same_size(first, second)
    if not first:
        return {}
    kind, ours, theirs = type(first[0]), _table(first), _table(second)
    our_total, their_total, gaps = ours.sum(axis=0), theirs.sum(axis=0), theirs - ours

    def difference(our_row: Table, their_row: Table) -> Table:
        return _scores(kind, our_row, scores) - _scores(kind, their_row, scores)

    observed = difference(our_total, their_total)
    drawn = [difference(draw @ ours, draw @ theirs) for draw in _draws(len(ours), resamples, seed)]
    random = np.random.default_rng(seed)
    as_large = np.zeros(len(scores))
    for _ in range(resamples):
        moved = random.integers(2, size=len(ours)) @ gaps
        as_large += abs(difference(our_total + moved, their_total - moved)) >= abs(observed) - 1e-9
    columns = zip(
        _scores(kind, our_total, scores).tolist(),
        _scores(kind, their_total, scores).tolist(),
        observed.tolist(),
        _intervals(np.array(drawn)),
        ((as_large + 1) / (resamples + 1)).tolist(),
        strict=True,
    )
    return {score: Comparison(*column) for score, column in zip(scores, columns, strict=True)}


def _table(counts: Sequence[Counts]) -> Table:
    return np.array([one.row() for one in counts], dtype=np.float64)


def _draws(size: int, resamples: int, seed: int) -> Iterator[NDArray[np.intp]]:
    """How often each sentence is drawn, for each resample."""
    random = np.random.default_rng(seed)
    for _ in range(resamples):
        yield np.bincount(random.integers(size, size=size), minlength=size)


def _scores(kind: type[Counts], row: Table, scores: Sequence[str]) -> Table:
    total = kind(*row.astype(int).tolist())
    return np.array([getattr(total, score) for score in scores], dtype=np.float64)


def _intervals(drawn: Table) -> list[Interval]:
    return [(low, high) for low, high in np.percentile(drawn, [2.5, 97.5], axis=0).T.tolist()]
