import pytest

from cmtrees import read_pairs
from cmtrees.core.errors import CmtreesError
from cmtrees.corpora.sample import sample_path


@pytest.mark.parametrize("code", ["hi", "es"])
def test_a_sample_has_fifty_different_pairs(code):
    pairs = list(read_pairs(sample_path(code), pair=f"en-{code}"))
    assert len({pair.english for pair in pairs}) == 50
    assert pairs[0].english[:6] == ("We", "will", "present", "a", "paper", "today")


def test_a_language_without_a_sample():
    with pytest.raises(CmtreesError, match="no built-in sample for en-de"):
        sample_path("de")
