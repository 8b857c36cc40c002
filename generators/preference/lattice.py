"""The paths through a weighted graph without cycles: the best first, or drawn by weight."""

import heapq
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import exp, inf, log, log1p
from typing import Any, TypeVar

Label = TypeVar("Label")
Lattice = Sequence[Sequence[tuple[int, float, Label]]]
"""Each state's arcs, as (later state, log-weight, label). Paths run from state 0 to the last."""


def paths(arcs: Lattice[Label], rng: random.Random | None) -> Iterator[tuple[float, list[Label]]]:
    """Each path once, lazily, with the logarithm of its share.

    With `rng` they are drawn by weight, and shares are of all paths' weight. Without, they come
    in falling order of weight, and shares are of the best path's.

    It follows one arc at each state, and queues the others by the best path that they lead to.
    To sample, a path's key is its share plus Gumbel noise; a queued arc's key is the greatest
    of its paths', given that it is below the one being followed (Kool et al. 2019).
    """
    onward, end, ticket = _onward(arcs, _log_sum if rng else max), len(arcs) - 1, count()
    first_key = _gumbel(rng) if rng else 0.0
    queue: list[Any] = [(-first_key, 0, 0.0, 0, None)] if onward[0] > -inf else []
    while queue:
        negated_key, _, share, state, trail = heapq.heappop(queue)
        while state != end:
            base = share - onward[state]
            options = [
                (base + weight + onward[target], target, (label, trail))
                for target, weight, label in arcs[state]
                if onward[target] > -inf
            ]
            taken = options.pop(_pick(options, share, rng)) if len(options) > 1 else options.pop()
            for option in options:
                key = -option[0]
                if rng:
                    key = _log_sum([key - _gumbel(rng), negated_key])
                heapq.heappush(queue, (key, next(ticket), *option))
            share, state, trail = taken
        labels = []
        while trail:
            label, trail = trail
            labels.append(label)
        yield share, labels[::-1]


def _onward(arcs: Lattice[Any], combine: Callable[[list[float]], float]) -> list[float]:
    """For each state, the best or the summed weight of the ways from it to the end."""
    onward = [0.0] * len(arcs)
    for state in range(len(arcs) - 2, -1, -1):
        ways = [weight + onward[target] for target, weight, _ in arcs[state]]
        onward[state] = combine(ways) if ways else -inf
    return onward


def _pick(
    options: Sequence[tuple[float, int, Any]], total: float, rng: random.Random | None
) -> int:
    if rng:
        draw = rng.random()
        for index, option in enumerate(options):
            if (draw := draw - exp(option[0] - total)) < 0:
                return index
    return max(range(len(options)), key=lambda index: options[index][0])


def _gumbel(rng: random.Random) -> float:
    return -log(-log(rng.random() or 0.5))


def _log_sum(values: list[float]) -> float:
    if len(values) == 1 or (top := max(values)) == -inf:
        return values[0]
    if len(values) == 2:
        return top + log1p(exp(min(values) - top))
    return top + log(sum([exp(value - top) for value in values]))
