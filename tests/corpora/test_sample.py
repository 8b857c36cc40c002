import pytest

from cmtrees import read_pairs
from cmtrees.core.errors import CmtreesError
from cmtrees.corpora.sample import sample_path


@pytest.mark.parametrize("code", ["hi", "es"])
def test_a_sample_has_fifty_different_pairs(code):
    pairs = list(read_pairs(sample_path(code), pair=f"en-{code}"))
    assert len({pair.english for pair in pairs}) == 50
    assert pairs[0].english[:6] == ("We", "will", "present", "a", "paper", "today")


@pytest.mark.parametrize("code", ["de", "tr", "bn", "zh"])
def test_every_other_built_in_language_has_a_sample(code):
    pairs = list(read_pairs(pair=f"en-{code}"))
    assert len(pairs) == 30 and all(pair.translation[2:] for pair in pairs)


def test_a_language_without_a_sample():
    with pytest.raises(CmtreesError, match="no built-in sample for en-fr"):
        sample_path("fr")
