from itertools import combinations, product

import numpy as np
import pytest

from cmtrees.neural.compiling import compiled
from cmtrees.parsers.chart import cky, log_partition, marginals


def bracketings(length):
    """Every set of spans of which no two cross."""
    spans = list(combinations(range(length + 1), 2))
    for chosen in product([False, True], repeat=len(spans)):
        kept = [span for span, is_chosen in zip(spans, chosen, strict=True) if is_chosen]
        if not any(a < c < b < d for (a, b), (c, d) in combinations(kept, 2)):
            yield kept


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_the_chart_equals_brute_force(length):
    every = list(bracketings(length))
    random = np.random.default_rng(length)
    for spread in (0.5, 2, 2, 10, 50):
        scores = random.normal(0, spread, (length + 1, length + 1)).astype(np.float32)
        totals = np.array([sum(float(scores[span]) for span in spans) for spans in every])
        partition = np.logaddexp.reduce(totals)
        expected = np.zeros(scores.shape)
        for spans, total in zip(every, totals, strict=True):
            for span in spans:
                expected[span] += np.exp(total - partition)
        best = sorted(every[totals.argmax()], key=lambda span: (span[0], -span[1]))
        assert list(map(tuple, cky(scores).tolist())) == best
        assert log_partition(scores) == pytest.approx(partition, abs=1e-4)
        assert marginals(scores) == pytest.approx(expected, abs=1e-4)


def test_the_decoders_work_where_numba_has_no_folder_for_its_cache(monkeypatch):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])
    assert compiled()(lambda number: number + 1)(1) == 2
