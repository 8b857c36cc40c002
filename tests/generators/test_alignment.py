import sys

import numpy as np
import pytest

from cmtrees import read_pairs
from cmtrees.core.errors import CmtreesError
from cmtrees.generators.alignment import align_pairs, load_aligner
from cmtrees.generators.alignment.aligners import choose_links
from cmtrees.scoring.links import LinkScore, score_links


@pytest.fixture(scope="module")
def aligner():
    try:
        return load_aligner()
    except CmtreesError as error:
        pytest.skip(str(error))


def test_a_link_needs_both_directions_and_joins_words_not_subwords():
    scores = np.array([[0, 0, 20], [20, 0, 0], [0, 20, 0], [9, 0, 0]], dtype=np.float32)
    assert choose_links(scores, np.array([0, 1, 1, 2]), np.array([0, 0, 1])) == ((0, 1), (1, 0))


def test_neighbours_tell_repeated_words_apart():
    words = ["the", "cat", "saw", "the", "dog"]
    scores = 20.0 * np.array([[a == b for b in words] for a in words])
    assert choose_links(scores, np.arange(5), np.arange(5)) == tuple((i, i) for i in range(5))


def test_awkward_pairs_keep_their_places(aligner):
    plain = ["red", "car"], ["coche", "rojo"]
    invisible = ["\u200b", "\u00ad", "red", "car"], ["\ufe0f", "coche", "rojo"]
    long = ["1"] * 600 + ["elephant"], ["elefante"]
    results = aligner.align([([], ["x"]), invisible, long, plain])
    assert results[0] == ()
    assert {(2, 2), (3, 1)} <= set(results[1])
    assert (600, 0) in results[2]
    assert results[3] == ((0, 1), (1, 0))


@pytest.mark.parametrize(
    ("code", "name", "most"),
    [("hi", "wpt05-en-hi/trial.tsv", 26.7), ("es", "xl-wa-es/dev.tsv", 10.8)],
)
def test_error_on_gold_links(shared_data, aligner, code, name, most):
    gold = list(read_pairs(shared_data / "alignments" / name, pair=f"en-{code}"))
    found = list(align_pairs(gold, aligner))
    scores = (score_links(a.links, b.links) for a, b in zip(gold, found, strict=True))
    assert sum(scores, LinkScore()).error_rate <= most
    assert [next(align_pairs([pair], aligner)) for pair in gold[:10]] == found[:10]


def test_simalign_is_optional(monkeypatch):
    monkeypatch.setitem(sys.modules, "simalign", None)
    with pytest.raises(CmtreesError, match=r"cmtrees\[simalign\]"):
        load_aligner("simalign")
