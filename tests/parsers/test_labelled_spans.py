import pytest

from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.parsers.labelled_spans import spans_to_tree, tree_to_spans


@pytest.mark.parametrize(
    "text",
    [
        "(ROOT (NOUN tea))",
        "(ROOT (S (VP (VB go))))",
        "(ROOT (UH oh) (S (NP_h (PRP_h हम)) (VP (VP (VB_e win)))))",
        "(ROOT (D (D (NOUN a) (ADP -LRB-)) (NOUN c)))",
    ],
)
def test_a_tree_survives_the_trip_through_spans(text):
    tree = parse_tree(text)
    assert spans_to_tree(tree.words(), tree.tags(), tree_to_spans(tree)) == tree


@pytest.mark.parametrize("lean", ["left", "right"])
def test_no_tree_passes_the_limit_on_depth(lean):
    words = ["w"] * 500
    spans = [(0, 500 - n, "S VP") if lean == "left" else (n, 500, "S VP") for n in range(500)]
    tree = spans_to_tree(words, ["X"] * 500, spans)
    assert tree.height() == MAX_TREE_DEPTH
    assert parse_tree(str(tree)).words() == tuple(words)
