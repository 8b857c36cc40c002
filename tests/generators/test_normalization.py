import random
import unicodedata
from itertools import pairwise, product

import pytest

import cmtrees
from cmtrees import DependencyTree, Word
from cmtrees.generators.normalization.normalizer import normal_forms
from cmtrees.generators.normalization.restoring import EDGE, Restorer, load_restorer
from cmtrees.generators.normalization.training import build_normalizer
from cmtrees.io.formats.bhat import is_masked
from cmtrees.languages import load_pair

HINDI = load_pair("en-hi")


def tagged(text):
    pieces = (f"{token}//".split("/")[:3] for token in text.split())
    words = (Word(w, upos=t or "_", misc=f"Lang={c}" if c else "_") for w, c, t in pieces)
    return DependencyTree(tuple(words))


@pytest.mark.parametrize(
    ("pair", "typed", "standard"),
    [
        ("en-hi", "mai/hi/PRON ghar/hi me/hi hu/hi", "मैं घर में हूँ"),
        (
            "en-hi",
            "ye/hi movie/en bht/hi achi/hi thi/hi Rahul #yaar",
            "ये movie बहुत अच्छी थी Rahul #yaar",
        ),
        (
            "en-hi",
            "Plz/en tell/en me/en , u/en r/en sooo/en coool/en",
            "Please tell me , you are so cool",
        ),
        ("en-hi", "नहीं/hi 2 www.a.com", "नहीं 2 www.a.com"),
        ("en-es", "xq/es no/es tb/es you/en", "porque no también you"),
    ],
)
def test_standard_forms(pair, typed, standard):
    found = " ".join(normal_forms(tagged(typed), load_pair(pair)))
    assert found.replace("ं", "ँ") == standard.replace("ं", "ँ")


@pytest.mark.parametrize(
    ("pair", "typed", "standard"),
    [
        ("en-hi", "uska/hi PAN/hi aur/hi EMI/hi NAHI/hi", "उसका PAN और EMI नहीं"),
        ("en-hi", "AAP/hi , RAM/hi , SIM/hi ka/hi", "AAP , RAM , SIM का"),
        ("en-hi", "MERA/hi TDS/hi NAHI/hi HUA/hi", "मेरा TDS नहीं हुआ"),
        ("en-hi", "mera/hi otp/hi aur/hi PhD/hi", "मेरा otp और PhD"),
        ("en-hi", "5 km/hi ka/hi tds/hi", "5 km का tds"),
        ("en-hi", "option/en b/hi ya/hi/CCONJ c/hi tum/hi b/hi/PART", "option b या c तुम भी"),
        ("en-hi", "y/en = v/en * r/en but/en y/en", "y = v * r but why"),
        ("en-hi", "U/en r/en in/en Ward/en D/en , UR/en", "You are in Ward D , UR"),
        ("en-hi", "PLZ/en CALL/en", "PLEASE CALL"),
        ("en-es", "rayos/es x/es x/es la/es TB/es", "rayos x por la TB"),
    ],
)
def test_acronyms_units_and_letters_stay(pair, typed, standard):
    assert " ".join(normal_forms(tagged(typed), load_pair(pair))) == standard


def test_the_search_finds_the_best_of_all_sequences():
    restorer, rng = load_restorer(HINDI), random.Random(0)

    def weight(choice):
        words = (EDGE, *(word for word, _ in choice), EDGE)
        return sum(fit for _, fit in choice) + sum(
            restorer._log_chance(*two) for two in pairwise(words)
        )

    for _ in range(30):
        typed = rng.choices("me ki k to par kam bat hai na kal".split(), k=3)
        words = tagged(" ".join(f"{one}/hi" for one in typed)).words
        best = max(product(*map(restorer._options, words)), key=weight)
        assert restorer.restore(words) == [word for word, _ in best]


def test_a_built_model_chooses_by_context():
    text = ["मैं घर में हूँ".split()] * 5
    restorer = Restorer(build_normalizer(text, {"मैं": {"me": 1}, "में": {"me": 1}}, HINDI), HINDI)
    assert restorer.restore(tagged("me/hi ghar/hi me/hi").words) == ["मैं", "घर", "में"]


@pytest.mark.parametrize(("mistyped", "meant"), [("ाचा", "अचा"), ("अौर", "और"), ("हैैं", "हैं")])
def test_a_mistyped_word_of_the_corpus_is_never_written(mistyped, meant):
    lexicon = {mistyped: {"typed": 1}, meant: {"typed": 1}}
    restorer = Restorer(build_normalizer([[mistyped]] * 5, lexicon, HINDI), HINDI)
    assert restorer.restore(tagged("typed/hi").words) == [meant]


def test_the_score_on_bhats_tweets(shared_data):
    (path,) = (shared_data / "dependency/bhat-hi-en").glob("*.json")
    gold = [tree for tree in cmtrees.read_dependencies(path) if not is_masked(tree)]
    parses = cmtrees.load_parser("mixed-pat", pair="en-hi").parse([one.forms() for one in gold])

    def folded(form):
        return unicodedata.normalize("NFD", form).replace("़", "").replace("ँ", "ं")

    right = [
        folded(form) == folded(norm)
        for tree, parse in zip(gold, parses, strict=True)
        for word, form in zip(tree.words, normal_forms(parse, HINDI), strict=True)
        if word.language == "hi" and HINDI.is_in_script(norm := word.misc_value("Norm") or "")
    ]
    print(f"{100 * sum(right) / len(right):.1f}% of {len(right)} words")
    assert sum(right) > 0.82 * len(right)
