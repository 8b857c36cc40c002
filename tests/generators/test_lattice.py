import random
from collections import Counter
from itertools import islice
from math import exp

import pytest

from cmtrees.generators.preference.lattice import paths


def random_arcs(rng):
    """Some states are dead ends. An arc's label is its own place."""
    size = rng.randint(2, 7)
    return [
        [
            (rng.randint(state + 1, size - 1), rng.gauss(0, 1), (state, number))
            for number in range(rng.randint(0 if state else 1, 3) if state < size - 1 else 0)
        ]
        for state in range(size)
    ]


def brute_force(arcs, state=0):
    if state == len(arcs) - 1:
        return {(): 0.0}
    return {
        (label, *rest): weight + more
        for target, weight, label in arcs[state]
        for rest, more in brute_force(arcs, target).items()
    }


@pytest.mark.parametrize("seed", range(100))
def test_every_path_comes_once_with_its_share(seed):
    rng = random.Random(seed)
    arcs = random_arcs(rng)
    weights = brute_force(arcs)
    ranked = [tuple(path) for _, path in paths(arcs, None)]
    assert ranked == sorted(weights, key=weights.get, reverse=True)
    drawn = [(tuple(path), exp(share)) for share, path in paths(arcs, rng)]
    total = sum(map(exp, weights.values()))
    assert len(drawn) == len(weights)
    assert dict(drawn) == pytest.approx({p: exp(w) / total for p, w in weights.items()})


def test_draws_follow_the_weights_without_replacement():
    arcs = [[(1, 0.0, "a"), (1, 1.0, "b"), (2, 0.5, "c")], [(2, 0.0, "x"), (2, -1.0, "y")], []]
    weights = {path: exp(weight) for path, weight in brute_force(arcs).items()}
    total, rng, runs = sum(weights.values()), random.Random(0), 20_000
    seen = Counter(
        tuple(tuple(path) for _, path in islice(paths(arcs, rng), 2)) for _ in range(runs)
    )
    assert len(seen) == 20
    for (first, second), count in seen.items():
        expected = weights[first] / total * weights[second] / (total - weights[first])
        assert count / runs == pytest.approx(expected, abs=0.008)


def test_a_long_path_neither_overflows_nor_recurses():
    arcs = [[(n + 1, -5.0, 0), (n + 1, -6.0, 1)] for n in range(3000)] + [[]]
    drawn = [tuple(path) for _, path in islice(paths(arcs, random.Random(0)), 3)]
    assert len(set(drawn)) == 3
