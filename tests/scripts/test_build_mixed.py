import importlib
import random
from pathlib import Path

import pytest

from cmtrees.core.dependencies import tree_fault
from cmtrees.generators.dependencies.conventions.tokens import to_tree

SCRIPTS = Path(__file__).parents[2] / "scripts"

ROWS = {
    "hi": "मैं/PRON/5/nsubj राम/PROPN/4/nmod की/ADP/2/case किताब/NOUN/5/obj पढ़ता/VERB/0/root "
    "हूँ/AUX/5/aux ।/PUNCT/5/punct",
    "es": "¿/PUNCT/2/punct Quieres/VERB/0/root verlo/VERB/2/xcomp al/ADP/5/case final/NOUN/3/obl "
    "?/PUNCT/2/punct",
    "en": "Ann/PROPN/2/nsubj reads/VERB/0/root the/DET/5/det old/ADJ/5/amod books/NOUN/2/obj "
    ",/PUNCT/7/punct too/ADV/2/advmod ./PUNCT/2/punct",
}


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module


@pytest.fixture
def composer(script, editable):
    data = script("build_mixed_data")
    pools = {
        code: [data.PooledTree(to_tree(editable(text, code)), {})] for code, text in ROWS.items()
    }
    pools |= {"hi-mixed": pools["hi"], "es-mixed": pools["es"], "ewt": pools["en"]}
    pools["hi-mixed"] = pools["hi"] * 3 + pools["en"]
    return lambda recipe, seed=0: data.Composer(pools, recipe, seed)


@pytest.mark.parametrize("recipe", ["full", "generated", "unmixed", "english"])
def test_noise_leaves_one_tree_and_follows_its_seed(composer, recipe):
    trees = list(composer(recipe).sentences(10_000))
    assert {tree_fault(tree.heads()) for tree in trees} == {None}
    assert all(word.form for tree in trees for word in tree.words)
    assert all((w.head == 0) == (w.deprel == "root") for tree in trees for w in tree.words)
    assert len({tree.forms() for tree in trees}) > len(trees) / 3
    assert trees[:50] == list(composer(recipe).sentences(10_000))[:50]


def test_the_controls_never_mix(composer):
    def languages(recipe):
        trees = composer(recipe).sentences(10_000)
        return {frozenset(filter(None, (w.misc_value("Lang") for w in t.words))) for t in trees}

    assert languages("english") == {frozenset(["en"])}
    assert languages("unmixed") == {frozenset([code]) for code in ROWS}
    assert frozenset(["en", "hi"]) in languages("full")


def test_a_hindi_modifier_after_its_noun_is_rejected(script, editable):
    tokens = editable("बिल्ली/NOUN/0/root काली/ADJ/1/amod है/AUX/1/cop", "hi")
    is_fit = script("build_mixed_grammar").is_fit
    assert not is_fit(tokens)
    assert is_fit([tokens[1], tokens[0], tokens[2]])


def test_spanish_is_split_as_in_treebanks(script, editable):
    script("build_mixed_noise").split_spanish(tokens := editable(ROWS["es"], "es"))
    assert [token.form for token in tokens] == "¿ Quieres ver lo a el final ?".split()


def test_respelling_keeps_the_words_in_place(script):
    rng, words = random.Random(0), ["मुझे", "your", "किताब", "चाहिए", "।"]
    respell = script("build_mixed_spelling").respell
    spellings = {
        tuple(respell(words, ["hi", "en", "hi", "hi", None], rng, roman=True)) for _ in range(200)
    }
    assert len(spellings) > 20
    assert all(len(one) == 5 and one[4] == "." and "".join(one).isascii() for one in spellings)


def test_the_area_under_the_curve_counts_ordered_pairs(script):
    import numpy as np

    scores = script("score_mixed_generated")
    good, bad = np.array([0.9, 0.4]), np.array([0.5, 0.4])
    assert (scores.area_under_curve(good, bad), scores.wins(good, bad)) == (62.5, 75)
