import pytest

from cmtrees.scoring.attachment import AttachmentCounts
from cmtrees.scoring.resampling import confidence_intervals, paired_test


def system(*correct):
    return [AttachmentCounts(sentences=1, words=1, heads=one) for one in correct]


def test_the_interval_is_the_binomials_and_follows_its_seed():
    counts = system(*[0, 1] * 200)
    found = confidence_intervals(counts, ["uas"])
    assert found["uas"] == pytest.approx((50 - 4.9, 50 + 4.9), abs=0.6)
    assert found == confidence_intervals(counts, ["uas"])


def test_the_p_value_is_the_sign_tests():
    # Of eight sentences that differ, the first system wins seven: p = 2 * (1 + 8) / 256.
    first, second = system(*[1] * 7, 0, 1, 0), system(*[0] * 7, 1, 1, 0)
    test = paired_test(first, second, ["uas"], resamples=3000)["uas"]
    assert (test.first, test.second, test.difference) == (80, 20, 60)
    assert test.p_value == pytest.approx(18 / 256, abs=0.015)


def test_a_system_does_not_differ_from_itself():
    test = paired_test(system(1, 0, 1), system(1, 0, 1), ["uas"], resamples=50)["uas"]
    assert (test.interval, test.p_value) == ((0, 0), 1)
