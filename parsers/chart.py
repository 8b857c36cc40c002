"""Chart algorithms over bracketings: sets of spans of which no two cross.

`scores[start, end]` scores the bracket round words `start` to `end - 1`, and a bracketing scores
the sum of its brackets. A phrase may have any number of children, so nothing is binarised.
"""

import numpy as np

from cmtrees.neural.compiling import compiled

# A term this far below the largest is lost in rounding, so its exponential is skipped.
_NEGLIGIBLE = -30.0


@compiled()
def cky(scores: np.ndarray) -> np.ndarray:
    """The best bracketing's `(start, end)` rows, parents first, left to right."""
    length = len(scores) - 1
    # Kept by start and by end, so that the inner loop reads both along a row.
    by_start, by_end = np.zeros(scores.shape), np.zeros(scores.shape)
    splits = np.zeros(scores.shape, dtype=np.int32)
    for end in range(1, length + 1):
        for start in range(end - 1, -1, -1):
            best, split = 0.0, start + 1
            for middle in range(start + 1, end):
                both = by_start[start, middle] + by_end[end, middle]
                if both > best:
                    best, split = both, middle
            splits[start, end] = split
            by_start[start, end] = by_end[end, start] = best + max(scores[start, end], 0.0)
    spans = np.empty((2 * length, 2), dtype=np.int64)
    count = 0
    stack = [(0, length)]
    while stack:
        start, end = stack.pop()
        if scores[start, end] > 0:
            spans[count, 0], spans[count, 1] = start, end
            count += 1
        if end - start > 1:
            split = int(splits[start, end])
            stack.append((split, end))
            stack.append((start, split))
    return spans[:count]


@compiled()
def _inside(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Log sums over each span as one child, as two or more, and (by its end) as either."""
    one, several, either = np.zeros(scores.shape), np.zeros(scores.shape), np.zeros(scores.shape)
    for end in range(1, len(scores)):
        # A word is a child with a bracket of its own or without.
        one[end - 1, end] = either[end, end - 1] = np.logaddexp(0.0, scores[end - 1, end])
        for start in range(end - 2, -1, -1):
            top, total = -np.inf, 0.0
            for middle in range(start + 1, end):
                top = max(top, one[start, middle] + either[end, middle])
            for middle in range(start + 1, end):
                term = one[start, middle] + either[end, middle] - top
                if term > _NEGLIGIBLE:
                    total += np.exp(term)
            several[start, end] = top + np.log(total)
            one[start, end] = several[start, end] + scores[start, end]
            either[end, start] = np.logaddexp(one[start, end], several[start, end])
    return one, several, either


def log_partition(scores: np.ndarray) -> float:
    """The log of the sum of exp(score) over all bracketings."""
    return float(_inside(scores)[2][-1, 0])


@compiled()
def marginals(scores: np.ndarray) -> np.ndarray:
    """Each bracket's probability, which is also the gradient of `log_partition`."""
    one, several, either = _inside(scores)
    length = len(scores) - 1
    # The chance that a span is a child before others, and that it is all the children left.
    as_first, as_rest, found = np.zeros(one.shape), np.zeros(one.shape), np.zeros(one.shape)
    as_rest[length, 0] = 1.0
    for end in range(length, 0, -1):
        for start in range(end):
            alone = as_rest[end, start] * np.exp(one[start, end] - either[end, start])
            as_child = as_first[start, end] + alone
            if end - start == 1:
                found[start, end] = as_child * np.exp(scores[start, end] - one[start, end])
                continue
            found[start, end] = as_child
            divided = as_first[start, end] + as_rest[end, start]
            for middle in range(start + 1, end):
                term = one[start, middle] + either[end, middle] - several[start, end]
                if term > _NEGLIGIBLE:
                    share = divided * np.exp(term)
                    as_first[start, middle] += share
                    as_rest[end, middle] += share
    return found
