import io
import random

import pytest

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.scoring.attachment import score_by_distance, score_dependencies


def sentence(heads, tags=None):
    tags = tags or ["X"] * len(heads)
    return DependencyTree(
        tuple(Word("w", upos=t, head=h) for h, t in zip(heads, tags, strict=True))
    )


def random_sentence(rng, size):
    relations, tags = ["acl", "acl:relcl", "punct"], ["NOUN", "PUNCT"]
    features = ["Case=Nom", "Number=Sing", "Typo=Yes", "Number[psor]=Plur"]
    return DependencyTree(
        tuple(
            Word(
                "w",
                lemma=rng.choice(["_", "go", "Go"]),
                upos=rng.choice(tags),
                feats="|".join(rng.sample(features, rng.randint(0, 3))) or "_",
                head=i and rng.randint(1, i),
                deprel=rng.choice(relations),
            )
            for i in range(size)
        )
    )


def test_scores_equal_the_ud_scorers():
    udeval = pytest.importorskip("udtools.udeval")
    rng = random.Random(0)
    gold, predicted = ([random_sentence(rng, size) for size in range(1, 30)] for _ in range(2))
    files = [io.StringIO("".join(map(format_conllu, side))) for side in (gold, predicted)]
    theirs = udeval.evaluate(*(udeval.load_conllu(file, "file", {}) for file in files))
    ours = score_dependencies(gold, predicted)
    expected = [100 * theirs[name].f1 for name in ("UAS", "LAS", "UPOS", "Lemmas", "UFeats")]
    assert [ours.uas, ours.las, ours.upos, ours.lemmas, ours.features] == pytest.approx(expected)


def test_punctuation_cycles_and_roots():
    gold = sentence([0, 1, 1, 1], ["X", "X", "X", "PUNCT"])
    counts = score_dependencies([gold, gold], [sentence([0, 1, 1, 0]), sentence([0, 3, 2, 1])])
    assert (counts.uas, counts.uas_without_punctuation) == (62.5, pytest.approx(400 / 6))
    assert (counts.upos, counts.upos_without_punctuation) == (75, 100)
    assert (counts.cycles, counts.several_roots) == (50, 50)


def test_conll_x_compares_whole_relations_and_knows_punctuation_by_its_characters():
    def tree(*rows):
        tagged = [("go", "VERB"), ("home", "NOUN"), ("%", "SYM"), ("+", "PUNCT"), ("।", "PUNCT")]
        words = zip(tagged, rows, strict=True)
        return DependencyTree(tuple(Word(f, upos=t, head=h, deprel=r) for (f, t), (h, r) in words))

    gold = tree((0, "root"), (1, "obl:npmod"), (1, "dep"), (1, "punct"), (1, "punct"))
    parse = tree((0, "root"), (1, "obl"), (1, "dep"), (2, "punct"), (1, "punct"))
    counts = score_dependencies([gold], [parse])
    assert (counts.words_conll_x, counts.heads_conll_x, counts.labelled_heads_conll_x) == (3, 2, 1)
    assert (counts.las_conll_x, counts.las_without_punctuation) == (pytest.approx(100 / 3), 100)


def test_words_are_banded_by_their_gold_heads_distance():
    bands = score_by_distance([sentence([0] + [1] * 22)], [sentence([0] + [1] * 4 + [2] * 18)])
    found = {name: (counts.words, counts.heads) for name, counts in bands.items()}
    assert found == {"0-3": (4, 4), "4-9": (6, 1), "10-19": (10, 0), "20+": (3, 0)}
