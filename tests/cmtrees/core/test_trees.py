import pickle
import random

import nltk
import pytest

from cmtrees.core.trees import Tree
from cmtrees.core.universal_tags import tag_set, universal_tags
from cmtrees.io.formats.brackets import parse_tree

TREE = parse_tree("(ROOT (S (NP_h (PRP_h हम)) (VP (VB_e eat) (NP (NN_e rice)))))")


def test_words_tags_spans_and_height():
    assert TREE.words() == ("हम", "eat", "rice")
    assert TREE.tags() == ("PRP_h", "VB_e", "NN_e")
    assert TREE.spans() == [(0, 1, "NP_h"), (2, 3, "NP"), (1, 3, "VP"), (0, 3, "S"), (0, 3, "ROOT")]
    assert TREE.height() == TREE.to_nltk().height() - 1 == 5


@pytest.mark.parametrize("word", ["(", ")", ":)", "f(x)", "\\", "a\\", "\\)", "\u200b", "\u00ad"])
def test_awkward_words_survive_our_reader_and_nltk(word):
    tree = Tree("ROOT", (Tree("X", word=word), Tree("Y", word="y")))
    assert parse_tree(str(tree)) == tree
    assert Tree.from_nltk(nltk.Tree.fromstring(str(tree))) == tree
    assert Tree.from_nltk(tree.to_nltk()) == tree


@pytest.mark.parametrize("space", [" ", "\t", "\n", "\u00a0", "\u2028", "\x85", "\x1c"])
def test_white_space_in_a_word_never_splits_it(space):
    assert str(Tree("X", word=f"a{space}b")) == "(X a_b)"


def test_penn_tags_map_to_upos_in_context():
    tree = parse_tree(
        "(S (NP (DT That)) (VP (VBZ_e has) (RB n't) (VP (VBN gone) (PP (TO to) (NP (DT the) "
        "(NN sea))) (SBAR (IN because) (S (NP (PRP we)) (VP (VBP have) (NP (NOUN time))))))))"
    )
    expected = "PRON AUX PART VERB ADP DET NOUN SCONJ PRON VERB NOUN"
    assert " ".join(universal_tags(tree)) == expected


@pytest.mark.parametrize(
    ("tags", "name"), [(["NN_h", "SYM"], "penn"), (["NOUN", "SYM"], "upos"), (["A"], None)]
)
def test_tag_set(tags, name):
    assert tag_set(tags) == name


def test_a_tree_survives_pickling():
    rng = random.Random(0)

    def grow(depth):
        if not depth or rng.random() < 0.3:
            return Tree("T", word=rng.choice(["a", "2", ""]))
        return Tree(f"P{depth}", tuple(grow(depth - 1) for _ in range(rng.randint(0, 3))))

    trees = [grow(5) for _ in range(200)]
    copies = pickle.loads(pickle.dumps(trees))
    assert list(map(str, copies)) == list(map(str, trees))
    assert copies == trees
