import pytest

from cmtrees.io.formats.links import parse_links
from cmtrees.scoring.links import score_links


def test_scores_sum_over_pairs_and_forgive_possible_links():
    first = score_links(parse_links("0-0 1-1 2?2 3p3"), [(0, 0), (2, 2), (4, 4)])
    total = first + score_links([(0, 0), (1, 1)], [(0, 0), (1, 1)])
    assert (total.precision, total.recall) == (80, 75)
    assert total.error_rate == pytest.approx(100 * (1 - (3 + 4) / (5 + 4)))
