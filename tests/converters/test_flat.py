import random

import pytest

from cmtrees.converters import flatten
from cmtrees.converters.lifting import lift_arcs
from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS, MAX_TREE_DEPTH
from cmtrees.io.formats.brackets import parse_tree


def sentence(heads):
    return DependencyTree(tuple(Word(f"w{i}", upos="X", head=h) for i, h in enumerate(heads, 1)))


def random_heads(rng, size):
    order = rng.sample(range(1, size + 1), size)
    heads = {word: rng.choice(order[:i] or [0]) for i, word in enumerate(order)}
    return [heads[word] for word in sorted(heads)]


def lift_slowly(heads):
    heads = list(heads)

    def is_under(word, head):
        return word == head or (word != 0 and is_under(heads[word - 1], head))

    while crossing := [
        (abs(head - word), word)
        for word, head in enumerate(heads, 1)
        if not all(is_under(i, head) for i in range(min(word, head) + 1, max(word, head)))
    ]:
        word = min(crossing)[1]
        heads[word - 1] = heads[heads[word - 1] - 1]
    return heads


def test_a_head_and_its_dependents_make_one_node():
    words = (
        Word("Sir", upos="NOUN", head=3, misc="Lang=en"),
        Word("ka", upos="ADP", head=1, misc="Lang=hi"),
        Word("class", xpos="NN", head=0),
    )
    assert str(flatten(DependencyTree(words))) == "(ROOT (D (D (NOUN Sir) (ADP ka)) (NOUN class)))"
    assert flatten(DependencyTree(words), language_tags=True).tags() == ("NOUN_e", "ADP_h", "NOUN")
    assert str(flatten(sentence([0]))) == "(ROOT (X w1))"


def test_lifting_equals_brute_force_and_keeps_word_order():
    rng = random.Random(0)
    for _ in range(500):
        heads = random_heads(rng, rng.randint(1, 14))
        assert lift_arcs(heads) == lift_slowly(heads)
        assert flatten(sentence(heads)).words() == sentence(heads).forms()


def test_the_longest_and_the_deepest_sentences_read_back():
    for heads in (random_heads(random.Random(0), MAX_SENTENCE_WORDS), range(MAX_TREE_DEPTH)):
        tree = flatten(sentence(heads))
        assert str(parse_tree(str(tree))) == str(tree)


@pytest.mark.parametrize(
    ("heads", "message"),
    [
        ([2, 1], "cycle"),
        ([0, 0], "2 roots"),
        (range(MAX_TREE_DEPTH + 1), "deeper than the limit"),
        ([0] + [1] * MAX_SENTENCE_WORDS, "longer than the limit"),
    ],
)
def test_refusals(heads, message):
    with pytest.raises(CmtreesError, match=message):
        flatten(sentence(heads))
