from itertools import product

import pytest

from cmtrees.core.dependencies import Word, find_cycle, tree_fault
from cmtrees.core.word_languages import language_of_tag, tag_of_language


def test_cycles_and_trees_against_brute_force():
    trees = 0
    for heads in product(range(5), repeat=4):
        places = [1, 2, 3, 4]
        for _ in range(4):
            places = [place and heads[place - 1] for place in places]
        cycle = find_cycle(heads)
        assert bool(cycle) == any(places)
        assert {heads[word - 1] for word in cycle} == set(cycle)
        trees += tree_fault(heads) is None
    assert trees == 4**3  # Cayley's count of rooted trees


@pytest.mark.parametrize(
    ("heads", "fault"),
    [((0, None), "no head"), ((0, 0), "2 roots"), ((0, 3, 2), "words 2, 3"), ((1,), "own head")],
)
def test_faults_are_named(heads, fault):
    assert fault in tree_fault(heads)


@pytest.mark.parametrize(
    ("misc", "language"),
    [
        ("Lang=hi", "hi"),
        ("SpaceAfter=No|Lang=spa", "es"),
        ("lang=ENG", "en"),
        ("hi", "hi"),
        ("CSID=TR|Lang=tr", "tr"),
        *[(misc, None) for misc in ("_", "ne", "univ", "acro", "Lang=eng&spa", "SpaceAfter=No")],
    ],
)
def test_a_words_language(misc, language):
    assert Word("w", misc=misc).language == language


@pytest.mark.parametrize(("code", "tag"), [("hi", "h"), ("es", "s"), ("tr", "tr")])
def test_language_tags_read_back(code, tag):
    assert (tag_of_language(code), language_of_tag(tag)) == (tag, code)
