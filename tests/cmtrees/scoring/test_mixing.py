import math
import statistics

import pytest

from cmtrees.scoring.mixing import Mixing, code_mixing_index, switch_point_fraction


def languages(letters):
    return [None if letter == "." else letter for letter in letters]


@pytest.mark.parametrize(
    ("letters", "fraction", "index"),
    [("hh.ee", 1 / 3, 50), ("heh.", 1, 100 / 3), ("h.h", 0, 0), ("h", 0, 0), (".", 0, 0)],
)
def test_one_sentence(letters, fraction, index):
    assert switch_point_fraction(languages(letters)) == pytest.approx(fraction)
    assert code_mixing_index(languages(letters)) == pytest.approx(index)


def test_a_corpus():
    mixing = Mixing(map(languages, ["hhh.ehh", "..", "eehhhh"]))
    spans = [3, 1, 2, 2, 4]
    mean, deviation = statistics.mean(spans), statistics.stdev(spans)
    assert mixing.switch_point_fraction == pytest.approx((2 / 5 + 1 / 5) / 2)
    assert mixing.code_mixing_index == pytest.approx(25)
    assert mixing.m_index == pytest.approx(0.6)
    assert mixing.i_index == pytest.approx(0.3)
    assert mixing.burstiness == pytest.approx((deviation - mean) / (deviation + mean))
    assert mixing.span_entropy == pytest.approx(0.6 * math.log2(5) + 0.4 * math.log2(2.5))
    assert mixing.memory == pytest.approx(statistics.correlation([3, 1, 2], [1, 2, 4]))


def test_undefined_measures_are_none():
    one_word = Mixing([["hi"]])
    assert [one_word.i_index, one_word.burstiness, one_word.memory] == [None] * 3
    assert (one_word.m_index, Mixing().code_mixing_index) == (0, None)
