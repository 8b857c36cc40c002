import random
import subprocess
import sys

import pytest

from cmtrees.core.errors import CmtreesError
from cmtrees.generators.romanization import romanize, sounds_like
from cmtrees.generators.romanization.sounds import split_sounds
from cmtrees.generators.romanization.speller import MODEL_PATH, Speller
from cmtrees.generators.romanization.training import attested_share, read_lexicon, train_speller


@pytest.mark.parametrize(
    ("word", "spelling"),
    [
        ("है", "hai"),
        ("नहीं", "nahi"),
        ("में", "mein"),
        ("हूं", "hoon"),
        ("\u095b्यादा", "zyada"),
        ("ज्यादा", "zyada"),
        ("तुम्हेंं", "tumhe"),
        ("प्रस्तुत", "prastut"),
        ("मंदिर", "mandir"),
        ("साथ-साथ", "saath-saath"),
        ("।", "."),
        ("२०२४में", "2024mein"),
        ("café😀", "café😀"),
    ],
)
def test_usual_spelling(word, spelling):
    assert romanize(word) == spelling


@pytest.mark.parametrize(
    ("word", "english", "spelling"),
    [
        ("पेपर", "papers", "paper"),
        ("स्टेशन", "station", "station"),
        ("डिज़ाइन", "design", "design"),
        ("टैक्सी", "taxi", "taxi"),
        ("मैचों", "matches", "matchon"),
        ("शेयर", "shared", "share"),
        ("थॉमस", "Thomas", "Thomas"),
        ("बीबीसी", "BBC", "BBC"),
        ("यू.एस.", "U.S.", "U.S."),
        ("बस", "bus", "bus"),
    ],
)
def test_loans_get_their_english_spelling(word, english, spelling):
    assert sounds_like(word, english)
    assert romanize(word, english=["the", english], rng=random.Random(0)) == spelling


@pytest.mark.parametrize(
    "pair",
    ["कम come", "नाम name", "से say", "टीम time", "गर्व grow", "कार्य care", "paper paper", "। ."],
)
def test_a_chance_likeness_is_no_loan(pair):
    assert not sounds_like(*pair.split())


def test_variation_is_seeded_and_favours_the_usual_spelling():
    def draw(word):
        rng = random.Random(1)
        return [romanize(word, rng=rng) for _ in range(200)]

    assert draw("नहीं") == draw("नहीं")
    assert set(draw("नहीं")) == {"nahi", "nahin", "nhi"}
    assert draw("नहीं").count("nahi") > 100
    assert len(set(draw("लगाना"))) > 1


def test_any_devanagari_gives_ascii_and_never_nothing():
    rng = random.Random(0)
    letters = [chr(code) for code in range(0x900, 0x980)]
    words = [*letters, "क" * 5000, *("".join(rng.choices(letters, k=4)) for _ in range(500))]
    for word in words:
        spelling = romanize(word, rng=rng, english=["a", "", "Need", "ing"])
        assert spelling and spelling.isascii(), word


def test_the_speller_learns_from_a_lexicon(tmp_path):
    lexicon = {"कमल": {"qumall": 1}, "नमक": {"nemock": 1}}
    train_speller(lexicon, tmp_path / "model", epochs=40)
    speller = Speller(tmp_path / "model")
    assert [speller.spell(split_sounds(word))[0][0] for word in lexicon] == ["qumall", "nemock"]


def test_a_truncated_model_is_refused_by_name(write):
    with pytest.raises(CmtreesError, match=r"cut\.safetensors"):
        Speller(write("cut.safetensors", MODEL_PATH.read_bytes()[:-9]))


def test_romanising_and_importing_the_aligner_need_no_torch():
    code = (
        "import sys, cmtrees.generators.alignment, cmtrees.generators.translation;"
        "from cmtrees.generators.romanization import romanize;"
        "romanize('\\u0915\\u092e\\u0932'); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_most_of_dakshinas_dev_words_get_a_spelling_that_someone_typed(shared_data):
    path = shared_data / "romanisation/dakshina-hi/hi.translit.sampled.dev.tsv"
    assert attested_share(read_lexicon(path)) >= 80
