import random
import subprocess
import sys

import pytest

from cmtrees.core.errors import CmtreesError
from cmtrees.generators.romanization import romanize, romanize_sentence, sounds_like
from cmtrees.generators.romanization.lexicon import read_lexicon
from cmtrees.generators.romanization.sounds import split_sounds
from cmtrees.generators.romanization.speller import MODEL_PATH, Speller
from cmtrees.generators.romanization.training import attested_share, train_speller
from cmtrees.languages import load_language, load_pair

HINDI = load_language("hi")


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
        ("एवं", "evam"),
        ("स्वयं", "swayam"),
        ("शिवं", "shivam"),
        ("अतः", "atah"),
        ("क्रमशः", "kramashah"),
        ("दुःख", "dukh"),
        ("निःशुल्क", "nishulk"),
        ("मुहं", "muhan"),
        ("बतायाः", "bataya:"),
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
        ("वोटों", "votes", "voton"),
        ("रिलीज", "released", "release"),
        ("ग्रुप", "group", "group"),
        ("लेट", "late", "late"),
        ("शर्ट", "shirt", "shirt"),
        ("विल", "Will", "Will"),
    ],
)
def test_loans_get_their_english_spelling(word, english, spelling):
    assert sounds_like(word, english)
    assert romanize(word, english=["the", english], rng=random.Random(0)) == spelling


@pytest.mark.parametrize(
    "pair",
    """कम come, नाम name, से say, टीम time, गर्व grow, कार्य care, paper paper, । ., सर car,
    नाक knock, असल Call, सोल coal, जन gun, किल cell, चल tall, काट cut, दें them,
    दें Them, देर There, इनके inches, उसी use, लगी League, लौट late, बेच beach, बिल ball, पद path,
    आग age, श्री Chris, पुल poll, नौ know, बच beach, हट hit""".split(","),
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


def test_a_short_word_is_a_loan_only_of_the_word_that_it_is_linked_to():
    words, english = ["गाय", "स्पांसरशिप"], ["guy", "cow", "sponsorship"]
    assert romanize_sentence(words, HINDI, english=english, links=[(0, 0)])[0] == "guy"
    spelled = romanize_sentence(words, HINDI, english=english, links=[(1, 0)])
    assert spelled == [romanize("गाय"), "sponsorship"] and spelled[0] != "guy"


def test_a_writer_spells_a_word_one_way():
    words = "नहीं लगाना ज़्यादा टैक्सी साथ नहीं लगाना ज्यादा टैक्सी साथ-साथ".split()
    seen = set()
    for seed in range(100):
        rng = random.Random(seed)
        spelled = romanize_sentence(words, HINDI, rng=rng, english=["taxi"], links=[(0, 3)])
        assert spelled[5:] == [*spelled[:3], "taxi", f"{spelled[4]}-{spelled[4]}"]
        seen.add(tuple(spelled))
    assert len(seen) > 10


def test_clipping_never_leaves_a_doubled_letter():
    rng = random.Random(0)
    assert "bnne" not in {romanize("बनने", rng=rng) for _ in range(300)}
    assert "bchna" in {romanize("बचना", rng=rng) for _ in range(300)}


def test_habits_hang_together():
    rng = random.Random(0)
    drawn = [romanize_sentence(["है", "के", "नहीं", "फिर"], HINDI, rng=rng) for _ in range(1000)]
    clipped = [words for words in drawn if words[0] == "h"]
    others = [words for words in drawn if words[0] != "h"]
    assert 100 < len(clipped) < 300
    assert {tuple(words[1:3]) for words in clipped} == {("k", "nhi")}
    assert not any(words[1] == "k" or words[2] == "nhi" for words in others)
    fir = [sum(words[3] == "fir" for words in group) / len(group) for group in (clipped, others)]
    assert fir[0] > fir[1] + 0.2


def own_language(folder, spelling=None, extra=""):
    profile = f'code = "mr"\nname = "Marathi"\ntag = "m"\nscript = "Devanagari"\n{extra}'
    profile += '\n[function_words]\nauxiliary = "आहे"'
    (folder / "profile.toml").write_text(profile, "utf-8")
    if spelling:
        (folder / "spelling.toml").write_text(spelling, "utf-8")
    return load_pair(folder)


def test_a_language_brings_its_own_spellings(tmp_path):
    marathi = own_language(tmp_path, '[words]\n"आहे" = ["ahe", "aahe"]\n"नहीं" = "nai"')
    assert romanize_sentence(["आहे", "नहीं", "मंदिर"], marathi) == ["ahe", "nai", "mandir"]


def test_a_language_without_spellings_borrows_them(tmp_path):
    assert romanize_sentence(["में"], own_language(tmp_path)) == ["mein"]


@pytest.mark.parametrize(
    ("spelling", "extra", "message"),
    [
        (None, 'romanizer = "runes"', "unknown romanizer 'runes'. Choose devanagari"),
        ('never_loan = "("', "", "spelling.toml, line 1: never_loan"),
        (
            'inherent_vowel = "a"\nrules = [["(", ""]]',
            'romanizer = "rules"',
            "line 2: rules, item 1.*regular expression",
        ),
        ('[[habits]]\nname = "x"\nshares = [1, 0]', "", "line 3.*a share for each"),
        ('[words]\n"आहे" = "ahe aahe"', "", "line 2.*single words"),
    ],
)
def test_faulty_spelling_data_is_named(tmp_path, spelling, extra, message):
    with pytest.raises(CmtreesError, match=message):
        romanize_sentence(["आहे"], own_language(tmp_path, spelling, extra))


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
        "import sys, cmtrees.generators.alignment, cmtrees.generators.translation.translators;"
        "from cmtrees.generators.romanization import romanize;"
        "romanize('\\u0915\\u092e\\u0932'); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_most_of_dakshinas_dev_words_get_a_spelling_that_someone_typed(shared_data):
    path = shared_data / "romanisation/dakshina-hi/hi.translit.sampled.dev.tsv"
    assert attested_share(read_lexicon(path)) >= 80
