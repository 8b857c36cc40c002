import importlib
import random
from pathlib import Path

import pytest

from cmtrees.core.dependencies import tree_fault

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
def sentence(script):
    def make(text, language):
        rows = [row.split("/") for row in text.split()]
        token = script("build_mixed_tokens").Token
        tokens = [token(f, t, r, None, None if t == "PUNCT" else language) for f, t, _, r in rows]
        for one, row in zip(tokens, rows, strict=True):
            one.head = tokens[int(row[2]) - 1] if row[2] != "0" else None
        return tokens

    return make


def shown(tokens):
    heads = [tokens.index(token.head) + 1 if token.head else 0 for token in tokens]
    return " ".join(
        f"{t.form}/{t.upos}/{h}/{t.relation}" for t, h in zip(tokens, heads, strict=True)
    )


@pytest.fixture
def composer(script, sentence):
    data, tokens = script("build_mixed_data"), script("build_mixed_tokens")
    pools = {
        code: [data.Source(tokens.to_tree(sentence(text, code)), {})] for code, text in ROWS.items()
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


@pytest.mark.parametrize(
    ("language", "given", "mended"),
    [
        (
            "hi",
            "रवाना/VERB/0/root हो/AUX/1/aux गई/AUX/1/aux",
            "रवाना/NOUN/2/compound हो/VERB/0/root गई/AUX/2/aux",
        ),
        (
            "hi",
            "चूहा/NOUN/3/nsubj निकल/NOUN/3/obj आया/VERB/0/root",
            "चूहा/NOUN/2/nsubj निकल/VERB/0/root आया/AUX/2/aux",
        ),
        (
            "hi",
            "घर/NOUN/4/obl के/ADP/1/case लिए/ADP/2/fixed आओ/VERB/0/root",
            "घर/NOUN/4/obl के/ADP/1/case लिए/ADP/1/case आओ/VERB/0/root",
        ),
        (
            "hi",
            "कल/NOUN/4/obl का/ADP/1/case खाना/NOUN/4/obj लाओ/VERB/0/root",
            "कल/NOUN/3/nmod का/ADP/1/case खाना/NOUN/4/obj लाओ/VERB/0/root",
        ),
        (
            "es",
            "voy/VERB/0/root a/ADP/3/case casa/ADV/1/advmod",
            "voy/VERB/0/root a/ADP/3/case casa/NOUN/1/obl",
        ),
    ],
)
def test_projected_trees_are_mended(script, sentence, language, given, mended):
    tokens = sentence(given, language)
    assert script("build_mixed_grammar").mend(tokens)
    assert shown(tokens) == mended


def test_a_hindi_modifier_after_its_noun_is_rejected(script, sentence):
    tokens = sentence("बिल्ली/NOUN/0/root काली/ADJ/1/amod है/AUX/1/cop", "hi")
    assert not script("build_mixed_grammar").mend(tokens)


def test_spanish_is_split_as_in_treebanks(script, sentence):
    script("build_mixed_noise").split_spanish(tokens := sentence(ROWS["es"], "es"))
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
