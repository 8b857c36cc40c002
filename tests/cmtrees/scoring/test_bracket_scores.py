import random
from collections import Counter

import pytest

from cmtrees.core.trees import Tree
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.scoring.brackets import count_brackets, score_trees
from cmtrees.scoring.words import WordsDifferError


def score(gold, predicted):
    return score_trees([parse_tree(gold)], [parse_tree(predicted)])


def random_tree(rng, start, end):
    if end - start == 1 and rng.random() < 0.7:
        return Tree(rng.choice(["NN", "NN", "VB", "."]), word=str(start))
    cuts = sorted({start, end, *(rng.randint(start, end) for _ in range(2))})
    children = tuple(random_tree(rng, cuts[i], cuts[i + 1]) for i in range(len(cuts) - 1))
    return Tree(rng.choice(["A", "B"]), children)


def test_counts_against_brute_force():
    rng = random.Random(0)
    for _ in range(400):
        size = rng.randint(1, 10)
        gold, predicted = random_tree(rng, 0, size), random_tree(rng, 0, size)
        kept = {str(i) for i, tag in enumerate(gold.tags()) if tag != "."}
        ours, theirs = (
            [
                (node.label, frozenset(node.words()) & kept)
                for node in tree.subtrees()
                if node.children and kept & set(node.words())
            ]
            for tree in (gold, predicted)
        )
        counts = count_brackets(gold, predicted)
        assert (counts.gold, counts.predicted) == (len(ours), len(theirs))
        assert counts.matched == (Counter(ours) & Counter(theirs)).total()
        our_spans, their_spans = ([span for _, span in side] for side in (ours, theirs))
        assert counts.matched_unlabelled == (Counter(our_spans) & Counter(their_spans)).total()
        assert counts.one_bracket_matched == (kept in our_spans)
        assert counts.crossing == sum(
            any(a & b and a - b and b - a for a in our_spans) for b in their_spans
        )


def test_language_tags_count_in_f1_and_tagging():
    counts = score("(S (NP_h (NN_h a)) (VB_e b))", "(S (NP_e (NN_e a)) (VB_e b))")
    assert (counts.f1, counts.f1_without_language) == (50, 100)
    assert (counts.tagging, counts.tagging_without_language) == (50, 100)


@pytest.mark.parametrize("gold", ["(D (NOUN a) (VERB b))", "(S (NN a) (VB b))"])
def test_tagging_compares_what_both_sides_have(gold):
    predicted = parse_tree("(S (NN_h a) (JJ_e b))")
    assert score_trees([parse_tree(gold)], [predicted], labelled=False).tagging == 50


def test_gold_tags_decide_what_is_punctuation():
    counts = score("(D (D (X a) (X b)) (X c) (PUNCT !))", "(D (D (D (X a) (PUNCT b)) (X c)) (X !))")
    assert (counts.gold, counts.predicted, counts.matched, counts.words) == (2, 3, 2, 3)
    assert counts.one_bracket_f1 == pytest.approx(200 / 3)
    assert counts.tagging_with_punctuation == 50


def test_particles_equal_adverb_phrases():
    assert score("(VP (VB go) (PRT_e (RP up)))", "(TOP (VP (VB go) (ADVP_e (RB up))))").f1 == 100


def test_words_must_agree_up_to_composition():
    assert score("(S (NN \u095b))", "(S (NN \u091c\u093c))").f1 == 100
    with pytest.raises(WordsDifferError, match="word 2 is 'c' where the gold has 'b'"):
        score("(S (A a) (B b))", "(S (A a) (B c))")
