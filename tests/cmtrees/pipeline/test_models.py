"""A caller's own models and pairs, and what a call leaves behind in the caller's process."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import cmtrees
from cmtrees import CmtreesError, DependencyTree, Models, SentencePair, Word, parse_tree
from cmtrees.core.pairs import link_score

PAIRS = [("dogs see cats", "perros ven gatos"), ("cows hear bears", "vacas oyen osos")]
LINKS = (0, 0), (1, 1), (2, 2)


def tree(words):
    return parse_tree("(S (NP (NNS {})) (VP (VBP {}) (NP (NNS {}))))".format(*words))


def arcs(words):
    rows = zip(words, ("NOUN", "VERB", "NOUN"), (2, 0, 2), ("nsubj", "root", "obj"), strict=True)
    return DependencyTree(tuple(Word(w, upos=t, head=h, deprel=d) for w, t, h, d in rows))


def whole(english, translation, **more):
    words = tuple(english.split())
    return SentencePair(words, tuple(translation.split()), tree(words), LINKS, arcs(words), **more)


OWN = Models(
    parser=SimpleNamespace(parse=lambda sentences: map(tree, sentences)),
    dependency_parser=SimpleNamespace(parse=lambda sentences: list(map(arcs, sentences))),
    aligner=SimpleNamespace(align=lambda pairs: [np.array(LINKS[::-1]) for _ in pairs]),
    translator=SimpleNamespace(translate=lambda texts: [dict(PAIRS)[text] for text in texts]),
)


def generate(pairs, models=OWN, **options):
    return list(cmtrees.generate(pairs, pair="en-es", dependencies=True, models=models, **options))


def test_own_models_give_the_sentences_of_their_trees_and_links():
    expected = generate([whole(*pair) for pair in PAIRS], Models())
    assert {sentence.line for sentence in expected if sentence.tokens} == {1, 2}
    assert generate(PAIRS) == expected
    assert generate([(english, "") for english, _ in PAIRS], translate=True) == expected
    assert cmtrees.format_sentence(generate(PAIRS)[0], "jsonl")


def test_an_aligner_may_score_its_links():
    scored = SimpleNamespace(align=lambda pairs: [[(0, 0, 0.25), [1, 1]]])
    (links,) = Models(aligner=scored).align([(("a", "b"), ("c", "d"))])
    assert (links, list(map(link_score, links))) == (((0, 0), (1, 1)), [0.25, 1])


@pytest.mark.parametrize(
    ("role", "results", "message"),
    [
        ("parser", [tree("abc")], "the parser gave 1 results for 2 inputs"),
        ("parser", None, "gave None"),
        ("parser", ["(S (NN a))"] * 2, "gave a str.*a cmtrees.Tree"),
        ("parser", [tree("abc"), tree("abc").to_nltk()], "gave a nltk.*from_nltk"),
        ("dependency_parser", [tree("abc")] * 2, "dependency parser.*cmtrees.DependencyTree"),
        ("aligner", [LINKS] * 3, "the aligner gave 3 results for 2 inputs"),
        ("aligner", ["0-0 1-1", ""], "gave '0-0 1-1'.*links as"),
        ("aligner", [(0, 0), (1, 1)], "links as"),
        ("aligner", [[(0.5, 1)]] * 2, "links as"),
        ("aligner", [[(0, 1, 93)]] * 2, "a score from 0 to 1"),
        ("aligner", [None] * 2, "links as"),
        ("translator", "ab", "a list with one result"),
        ("translator", [["perros"]] * 2, "a string for each"),
    ],
)
def test_a_wrong_result_is_explained(role, results, message):
    model = SimpleNamespace(**dict.fromkeys(("parse", "align", "translate"), lambda _: results))
    with pytest.raises(CmtreesError, match=message):
        generate(PAIRS, replace(OWN, **{role: model}), translate=role == "translator")


def test_one_bad_link_or_tree_costs_one_pair():
    aligner = SimpleNamespace(align=lambda pairs: [[(0, 9)], LINKS])
    parser = SimpleNamespace(parse=lambda sentences: [tree("abc"), tree(sentences[1])])
    for models in (replace(OWN, aligner=aligner), replace(OWN, parser=parser)):
        first, *others = generate(PAIRS, models)
        assert (first.faulty, {one.line for one in others if one.tokens}) == (True, {2})


@pytest.mark.parametrize("model", [lambda pairs: [], 3, type("Aligner", (), {"align": print})])
def test_an_object_without_the_method_is_refused_at_once(model):
    with pytest.raises(CmtreesError, match="the method `align`"):
        Models(aligner=model)


def test_pairs_without_a_line_are_numbered_by_their_place():
    pair = whole(*PAIRS[0])
    pairs = [
        pair,
        replace(pair, links=LINKS),
        whole(*PAIRS[1], line=1),
        pickle.loads(pickle.dumps(pair)),
    ]
    assert pair.line is None
    assert [one.english.line for one in cmtrees.project(pairs, pair="en-es")] == [1, 2, 1, 4]
    assert [one.line for one in cmtrees.filter_pairs(pairs, pair="en-es")] == [1, 2, 1, 4]
    assert [one.line for one in generate(pairs, k=1)] == [1, 2, 1, 4]


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(CmtreesError, match=r"unknown format 'json'.*trees.*jsonl"):
        cmtrees.format_sentence(generate(PAIRS)[0], "json")


def test_threads_are_given_back_after_a_call_and_after_a_failure():
    import torch

    seen, before = [], torch.get_num_threads()

    def align(pairs):
        seen.append(torch.get_num_threads())
        return [LINKS] * 2

    models = replace(OWN, aligner=SimpleNamespace(align=align))
    torch.set_num_threads(3)
    try:
        for _ in cmtrees.generate(PAIRS, pair="en-es", models=models):
            assert torch.get_num_threads() == 3
        with pytest.raises(CmtreesError):
            generate(PAIRS[:1], models)
        assert (seen, torch.get_num_threads()) == ([1, 1], 3)
    finally:
        torch.set_num_threads(before)


IMPORTING = """
import os, sys, types
before = dict(os.environ)
import cmtrees

aligner = types.SimpleNamespace(align=lambda pairs: [[(0, 0)]])
cmtrees.Models(aligner=aligner).align([(("a",), ("b",))])
assert "torch" not in sys.modules
for name in cmtrees.__all__:
    getattr(cmtrees, name)
import cmtrees.cli.main, cmtrees.neural.encoders, cmtrees.parsers.span_training
assert dict(os.environ) == before, set(os.environ) ^ set(before)
"""


def test_importing_sets_no_environment_variable_and_own_models_need_no_torch():
    clean = {name: value for name, value in os.environ.items() if "CACHE_CAPACITY" not in name}
    run = subprocess.run([sys.executable, "-c", IMPORTING], env=clean, capture_output=True)
    assert run.returncode == 0, run.stderr
