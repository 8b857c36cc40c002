from itertools import product

import numpy as np
import pytest

from cmtrees.core.dependencies import find_cycle, tree_fault
from cmtrees.parsers.cycles import choose_heads


def total(scores, heads):
    return scores[np.arange(len(heads)), list(heads)].sum()


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_chu_liu_edmonds_equals_brute_force(length):
    trees = np.array([h for h in product(range(length + 1), repeat=length) if not tree_fault(h)])
    random = np.random.default_rng(length)
    for trial in range(300):
        scores = random.normal(0, 3, (length, length + 1))
        if trial % 3 == 1:
            scores = scores.round()
        if trial % 3 == 2:
            scores[random.random(scores.shape) < 0.3] = -np.inf
        heads = choose_heads(scores, "cle")
        assert tree_fault(heads) is None
        assert total(scores, heads) == pytest.approx(scores[np.arange(length), trees].sum(1).max())


def test_greedy_takes_arcs_from_the_most_confident_down():
    random = np.random.default_rng(0)
    for length in list(range(1, 9)) * 20:
        scores = random.normal(0, 3, (length, length + 1))
        heads = [None] * length
        for word, head in sorted(np.ndindex(scores.shape), key=lambda arc: -scores[arc]):
            if heads[word] is None and not find_cycle([*heads[:word], head, *heads[word + 1 :]]):
                heads[word] = head
        assert choose_heads(scores, "greedy") == heads


def test_the_three_ways_differ_on_a_cycle():
    scores = np.log([[0.1, 0.01, 0.8, 0.09], [0.3, 0.6, 0.05, 0.05], [0.7, 0.1, 0.19, 0.01]])
    assert choose_heads(scores, "none") == [2, 1, 0]
    assert choose_heads(scores, "greedy") == [2, 0, 0]
    assert choose_heads(scores, "cle") == [2, 0, 2]


@pytest.mark.parametrize("cycles", ["greedy", "cle"])
def test_a_thousand_words_whose_cycles_nest(cycles):
    words, heads = np.ogrid[1:1001, 0:1001]
    scores = -np.abs(words - heads) - 0.1 * (heads > words) - 5000.0 * (heads == 0)
    assert tree_fault(choose_heads(scores, cycles)) is None
