import json
import math
import pickle
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from cmtrees.core.dependencies import Word
from cmtrees.core.errors import InputError
from cmtrees.generators.preference.cues import HOST, PLAIN, Cue, Cues, paired_cues
from cmtrees.generators.preference.model import Odds, Preference, load_preference
from cmtrees.generators.preference.rewrites import compare
from cmtrees.generators.preference.training.crf import Example, Penalties, expectations, fit
from cmtrees.generators.preference.training.examples import Rewritten, training_examples
from cmtrees.generators.preference.training.word_links import Translations, link_words
from cmtrees.generators.projection.pairing import project_pair
from cmtrees.languages import load_language

HINDI, SPANISH = load_language("hi"), load_language("es")
GARDEN = (
    '(ROOT (S (`` ") (NP (NNS Children)) (, ,) (VP (VBP play) (PP (IN in) (NP (NN garden))))'
    " (. .)))",
    '" बच्चे , बगीचे में खेलते हैं ।',
    "0-0 1-1 2-2 3-5 4-4 5-3 6-7",
)


@pytest.fixture
def garden(make_pair):
    return project_pair(make_pair(*GARDEN), HINDI)


def chances(odds):
    labellings = product((False, True), repeat=len(odds.english))
    return {labels: math.exp(odds.weight(labels) - odds.total) for labels in labellings}


def chance_of(odds, place):
    return sum(chance for labels, chance in chances(odds).items() if labels[place])


def test_the_chances_of_all_labellings_add_up_to_one(garden):
    odds = load_preference(HINDI).odds(garden)
    assert odds.into[-1] == odds.out[0] == 0
    assert sum(chances(odds).values()) == pytest.approx(1)
    assert sum(chances(odds.loosened(0.4)).values()) == pytest.approx(1)


def test_loosening_goes_half_way_to_each_words_own_odds(garden):
    odds = load_preference(HINDI).odds(garden)
    for place, weight in enumerate(odds.loosened(0.25).english):
        chance = chance_of(odds, place)
        own = math.log(chance / (1 - chance))
        assert weight == pytest.approx((own + odds.english[place]) / 2 + 0.25)


def test_a_mark_may_take_either_neighbours_label(garden):
    weight = load_preference(HINDI).odds(garden).weight
    weights = [weight([a, 1, b, 0, 0, 1, 1, c]) for a, b, c in product((0, 1), repeat=3)]
    assert weights == pytest.approx([weights[0]] * 8)


def test_a_noun_switches_more_readily_than_its_postposition(garden):
    unknown = replace(HINDI, code="xx", folder=None)
    assert "fallback" in repr(load_preference(unknown))
    for language in (HINDI, unknown):
        odds = load_preference(language).odds(garden)
        assert chance_of(odds, 3) > 2 * chance_of(odds, 4)


def test_a_word_before_a_light_verb_has_one_kind_whatever_its_tag(paper):
    cues = paired_cues(project_pair(paper, HINDI)).words
    assert cues[3:5] == [Cue("पेपर", "NOUN", "paper"), Cue("प्रस्तुत", HOST, "present")]


def test_only_function_words_are_unlikely_openings():
    hindi, spanish = load_preference(HINDI), load_preference(SPANISH)
    assert hindi.opening("the", "ADP") < -3 < spanish.opening("the", "ADP") <= 0
    assert hindi.opening("a", "no such tag") < 0 == hindi.opening("garden", "ADP")


@pytest.mark.parametrize("kept", ["बच्चे", "bachche"])
def test_a_users_corpus_moves_its_words_in_either_script(garden, kept):
    shipped = load_preference(HINDI)
    corpus = [([kept, "gardens", "!"], ["hi", "en", None])] * 20
    adapted = shipped.adapted(corpus)
    before, after = shipped.odds(garden).english, adapted.odds(garden).english
    assert after[1] < before[1] - 1
    assert after[3] > before[3] + 1
    assert after[4:] == before[4:]
    copy = pickle.loads(pickle.dumps(adapted))
    assert copy.odds(garden) == adapted.odds(garden)
    assert repr(copy) == repr(shipped.adapted(corpus)) != repr(shipped)


def test_a_model_of_another_format_is_refused(tmp_path):
    (tmp_path / "preference.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match="format 1"):
        load_preference(replace(HINDI, folder=tmp_path))


def test_expectations_match_brute_force():
    rng, lengths = np.random.default_rng(0), np.array([2, 5, 3])
    scores = rng.normal(size=(4, lengths.sum()))
    found = expectations(scores, lengths)
    for end, length in zip(lengths.cumsum(), lengths, strict=True):
        events = []
        for labels in product((0, 1), repeat=length - 1):
            left, right = np.array([0, *labels]), np.array([*labels, 0])
            events.append(np.array([left, right, (1 - left) * right, left * (1 - right)]))
        weights = [np.exp((one * scores[:, end - length : end]).sum()) for one in events]
        assert found[:, end - length : end] == pytest.approx(np.average(events, 0, weights))


def test_a_fitted_model_gives_back_the_rates_of_its_examples():
    cues = Cues([Cue("a", "NOUN"), Cue("b", "adposition")], [0, 1], [PLAIN] * 2)
    labellings = [(True, False)] * 7 + [(True, True)] * 2 + [(False, True)]
    weights = fit([Example(cues, labellings, {})] * 50, Penalties(0.1, 0), spelling=False)
    odds = Preference("test", {**weights, "usage": {}, "spelling": False}).odds_of(cues, 2)
    assert isinstance(odds, Odds)
    assert list(chances(odds).values()) == pytest.approx([0, 0.1, 0.7, 0.2], abs=0.02)


def test_a_moved_or_respelled_word_is_kept():
    rewrite = compare("कल परीक्षा कठिन थी नही".split(), "exam tough थी नहीं कल".split(), HINDI)
    assert rewrite.english == [False, True, True, False, False]
    rewrite = compare("वह मुख्य मंत्री है".split(), "वह cm है".split(), HINDI)
    assert rewrite.swaps == [(1, 3, ("cm",))]


def test_a_sentences_own_english_never_reaches_its_cues():
    words = [Word("किताब", upos="NOUN", head=0), Word("है", upos="AUX", head=1)]
    sentence = Rewritten(words, [compare(["किताब", "है"], ["book", "है"], HINDI)])
    (example,) = training_examples([sentence], Translations([], []), HINDI)
    assert example.labellings == [[True, False]]
    assert (example.cues.words[0].english, example.usage) == ("", {})


def test_counting_finds_the_links_of_a_shuffled_cipher():
    rng = random.Random(0)
    english = [rng.sample("abcdefghijkl", 4) for _ in range(200)]
    pairs = [(words, [word.upper() for word in rng.sample(words, 4)]) for words in english]
    for (words, cipher), links in zip(pairs, link_words(pairs, 0), strict=True):
        assert links == [(i, cipher.index(word.upper())) for i, word in enumerate(words)]
