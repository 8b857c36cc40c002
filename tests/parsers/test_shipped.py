"""The English models that come with the package. They need their encoder from the hub."""

import pytest

from cmtrees.core.errors import CmtreesError
from cmtrees.parsers import load_parser


def shipped(name):
    try:
        return load_parser(name)
    except CmtreesError as error:
        if "cannot download" not in str(error):
            raise
        pytest.skip(str(error))


def test_the_span_parser_reads_any_kind_of_quote():
    plain = ["The", "girl", "who", "won", "said", '"', "I", "do", "n't", "mind", '"', "."]
    curly = [*plain[:5], "“", "I", "do", "n’t", "mind", "”", "."]
    first, second = shipped("english-span").parse([plain, curly])
    assert {(0, 12, "S"), (0, 4, "NP"), (2, 3, "WHNP"), (6, 10, "S")} <= set(first.spans())
    assert (first.spans(), first.tags()) == (second.spans(), second.tags())
    assert second.words() == tuple(curly)


def test_pat_parses_words_alone():
    (tree,) = shipped("english-pat").parse([["We", "will", "present", "a", "paper", "today"]])
    assert tree.heads() == (3, 3, 0, 5, 3, 3)
    assert [word.upos for word in tree.words][:5] == ["PRON", "AUX", "VERB", "DET", "NOUN"]
    assert [word.deprel for word in tree.words][:5] == ["nsubj", "aux", "root", "det", "obj"]
