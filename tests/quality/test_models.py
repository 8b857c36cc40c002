"""Floors on each shipped model. The large ones need an encoder from the hub."""

from dataclasses import replace
from functools import lru_cache

import pytest
import regex

from cmtrees import (
    CmtreesError,
    Tree,
    label_phrases,
    load_parser,
    read_dependencies,
    score_dependencies,
    score_trees,
)
from cmtrees.core.tagsets import split_label
from cmtrees.generators.alignment import load_aligner
from cmtrees.generators.romanization import romanize
from cmtrees.io.formats.bhat import is_masked
from cmtrees.scoring.links import LinkScore, score_links
from cmtrees.steps import corpus_files

from . import sets

# Percentages, by model and labelled set.
PARSER_FLOORS = {
    ("english-span", "english"): {"F1": 95, "tags": 96},
    ("english-pat", "english"): {"UAS": 97, "LAS": 96, "UPOS": 97},
    ("mixed-span", "mixed-hi"): {"F1": 95, "tags": 92, "languages": 97},
    ("mixed-span", "mixed-es"): {"F1": 92, "tags": 94, "languages": 97},
    ("mixed-pat", "mixed-hi"): {"UAS": 95, "LAS": 91, "UPOS": 93, "languages": 97},
    ("mixed-pat", "mixed-es"): {"UAS": 95, "LAS": 91, "UPOS": 95, "languages": 97},
}
PARSER_FLOORS |= {(f"small-{model}", name): own for (model, name), own in PARSER_FLOORS.items()}
# LAS, or for a span parser F1 against the converted trees, on harder sentences.
HARD_FLOORS = {
    "english-span": {"english": 80},
    "small-english-span": {"english": 77},
    "english-pat": {"english": 90},
    "small-english-pat": {"english": 82},
    "mixed-span": {"mixed-hi": 82, "mixed-es": 77},
    "small-mixed-span": {"mixed-hi": 79, "mixed-es": 73},
    "mixed-pat": {"mixed-hi": 81, "mixed-es": 86},
    "small-mixed-pat": {"mixed-hi": 75, "mixed-es": 81},
}
# The same on real development sets, where a loss of a point shows.
REAL_FLOORS = {
    "mixed-span": {"bhat-hi-en": 74.6, "miami-es-en": 75.3},
    "small-mixed-span": {"bhat-hi-en": 70.1, "miami-es-en": 73.0},
    "mixed-pat": {"bhat-hi-en": 73.4, "miami-es-en": 74.5},
    "small-mixed-pat": {"bhat-hi-en": 71.0, "miami-es-en": 73.4},
}
ALIGNERS = ("best", "small")
ALIGNER_FLOORS = {"hi": {"precision": 90, "recall": 93}, "es": {"precision": 97, "recall": 95}}
SPELLER_FLOORS = {"spellings": 85}


@lru_cache(maxsize=1)
def shipped(name):
    try:
        return load_aligner(name) if name in ALIGNERS else load_parser(name)
    except CmtreesError as error:
        if "cannot download" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="module", autouse=True)
def free_the_last_model():
    yield
    shipped.cache_clear()


def share_of_languages(gold, predicted):
    def languages(trees):
        if isinstance(trees[0], Tree):
            return [split_label(tag)[1] for tree in trees for tag in tree.tags()]
        return [word.misc_value("Lang") for tree in trees for word in tree.words]

    same = [a == b for a, b in zip(languages(gold), languages(predicted), strict=True) if a]
    return 100 * sum(same) / max(len(same), 1)


def parser_scores(parse, model, name):
    if model.endswith("span"):
        gold = sets.labelled_trees(name)
        predicted = parse([tree.words() for tree in gold])
        brackets = score_trees(gold, predicted)
        scores = {"F1": brackets.f1_without_language, "tags": brackets.tagging_without_language}
    else:
        gold = sets.labelled_dependencies(name)
        predicted = parse([tree.forms() for tree in gold])
        scores = sets.arc_scores(gold, predicted)
    return scores | {"languages": share_of_languages(gold, predicted)}


def with_words(tree, words):
    """The same analysis, over other words."""
    if isinstance(tree, Tree):
        if tree.word is not None:
            return tree._replace(word=next(words))
        return tree._replace(children=tuple([with_words(one, words) for one in tree.children]))
    return replace(tree, words=tuple(replace(one, form=next(words)) for one in tree.words))


@pytest.mark.parametrize(("model", "name"), PARSER_FLOORS)
def test_a_parser_is_above_its_floors_and_below_them_on_words_spelt_backwards(model, name):
    parser, floors = shipped(model), PARSER_FLOORS[model, name]
    assert not sets.below(floors, parser_scores(parser.parse, model, name))

    def parse_with_words_backwards(sentences):
        trees = parser.parse([[word[::-1] for word in words] for words in sentences])
        return list(map(with_words, trees, map(iter, sentences)))

    control = parser_scores(parse_with_words_backwards, model, name)
    assert sets.below(floors, control).keys() == floors.keys()


def score_against(gold, parser):
    predicted = parser.parse([tree.forms() for tree in gold])
    if parser.gives_dependencies:
        return score_dependencies(gold, predicted).las
    return score_trees(list(map(label_phrases, gold)), predicted).f1_without_language


@pytest.mark.parametrize("model", HARD_FLOORS)
def test_a_parser_is_above_its_hard_floors_and_below_one_without_two_layers(model, monkeypatch):
    parser, floors = shipped(model), HARD_FLOORS[model]
    gold = {name: sets.labelled_dependencies(f"hard-{name}") for name in floors}
    assert not sets.below(floors, {name: score_against(gold[name], parser) for name in floors})
    encoder = parser.embedder.encoder
    monkeypatch.setattr(encoder, "remembers", False, raising=False)
    for layer in encoder.model.layers[-2:]:
        monkeypatch.setattr(layer, "forward", lambda rows, _: rows)
    assert sets.below(floors, {name: score_against(gold[name], parser) for name in floors})


@pytest.mark.parametrize("model", REAL_FLOORS)
def test_a_parser_is_above_its_floors_on_real_text(model, shared_data):
    def score(name):
        trees = read_dependencies(*corpus_files(name, data=shared_data))
        return score_against([tree for tree in trees if not is_masked(tree)], shipped(model))

    assert not sets.below(REAL_FLOORS[model], {name: score(name) for name in REAL_FLOORS[model]})


def aligner_scores(align, code):
    gold = sets.labelled_links(code)
    found = align([(one.english, one.translation) for one in sets.pairs(code)[: len(gold)]])
    total = sum(map(score_links, gold, found), LinkScore())
    return {"precision": total.precision, "recall": total.recall}


@pytest.mark.parametrize("code", sets.CODES)
@pytest.mark.parametrize("name", ALIGNERS)
def test_an_aligner_is_above_its_floors(name, code):
    assert not sets.below(ALIGNER_FLOORS[code], aligner_scores(shipped(name).align, code))


@pytest.mark.parametrize("code", sets.CODES)
def test_linking_words_in_order_is_below_them(code):
    def in_order(pairs):
        return [
            [(i, i * len(theirs) // len(ours)) for i in range(len(ours))] for ours, theirs in pairs
        ]

    scores = aligner_scores(in_order, code)
    assert sets.below(ALIGNER_FLOORS[code], scores) == scores


def speller_scores(spell):
    labelled = sets.labelled_spellings("hi")
    right = sum(spell(word) in typed for word, typed in labelled.items())
    return {"spellings": 100 * right / len(labelled)}


def test_the_speller_is_above_its_floor():
    assert not sets.below(SPELLER_FLOORS, speller_scores(romanize))


def test_spelling_each_syllable_alone_is_below_it():
    def by_syllable(word):
        return "".join(map(romanize, regex.findall(r"\X", word)))

    assert sets.below(SPELLER_FLOORS, speller_scores(by_syllable))
