import pytest

from cmtrees.core.errors import InputError
from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.io.formats.brackets import parse_tree, read_trees, split_trees

CLEAN = "(ROOT (S (NP (NN tea)) (VP (VBZ cools))))"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff\r\n" + CLEAN,
        "(S (NP (NN tea)) (VP (VBZ cools)))",
        "(TOP(S(NP(NN\ttea))(VP(VBZ cools))))",
        "( (S\n  (NP-SBJ-1 (NN tea))\n\n  (VP=2 (VBZ cools)\n    (NP (-NONE- *-1)))) )",
        "# a comment\n(ROOT\n(S\n(NP (NN tea) (HYPH ))\n(VP (VBZ cools))))",
    ],
)
def test_the_same_tree_however_written(write, text):
    assert [str(tree) for tree in read_trees(write("a", f"{text}\n{text}"))] == [CLEAN] * 2


def test_cleaning_keeps_language_tags_and_bracket_tags():
    tree = parse_tree("(NP-SBJ-1_h (-LRB- -LRB-) (PRP$_e my) (NN \\))")
    assert str(tree) == "(ROOT (NP_h (-LRB- -LRB-) (PRP$_e my) (NN -BSL-)))"
    assert tree.words() == ("(", "my", "\\")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(S (A a)", "lacks 1"),
        ("(S (A a)))", "too many"),
        ("(S (A a b))", "not the only word"),
        ("(S (A a)) (B b)", "closes before"),
        ("(())", "no words"),
        ("(S " * 5000 + "(A a)" + ")" * 5000, "deeper than the limit"),
    ],
    ids=range(6),
)
def test_faults_name_their_line(write, text, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        list(read_trees(write("a", f"{CLEAN}\n{text}\n{CLEAN}")))


def test_an_unclosed_tree_does_not_swallow_the_next():
    lines = [(1, CLEAN[:-1]), (2, CLEAN), (3, CLEAN[:-2]), (4, "(S (A a))")]
    assert list(split_trees(lines, "a")) == lines


def test_the_deepest_tree_is_usable():
    text = "(ROOT " + "(S " * (MAX_TREE_DEPTH - 1) + "(A a)" + ")" * MAX_TREE_DEPTH
    tree = parse_tree(text)
    assert (str(tree), tree.height(), len(tree.spans())) == (text, 201, 200)
