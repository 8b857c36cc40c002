import sys

import pytest

from cmtrees import CmtreesError, DependencyTree, SentencePair, Word, format_sentence, generate
from cmtrees import explain as explain_sentence
from cmtrees.generators.romanization import romanize_sentence
from cmtrees.generators.words.affixes import affixes
from cmtrees.languages import load_language

FORGOT = (
    "(ROOT (S (NP (PRP I)) (VP (VBD forgot) (NP (PRP$ my) (NN phone))"
    " (PP (IN at) (NP (DT the) (NN hotel))))))"
)
TURKISH = FORGOT, "Telefonumu otelde unuttum", "0-2 1-2 2-0 3-0 4-1 6-1"
BENGALI = FORGOT, "আমি আমার ফোন হোটেলে ফেলেছি", "0-0 1-4 2-1 3-2 6-3"
EVERY_THEORY = ("ec", "matrix", "natural")


@pytest.mark.parametrize(
    ("code", "word", "english", "mixed"),
    [
        ("tr", "kütüphanede", "library", "library'de"),
        ("tr", "odada", "office", "office'te"),
        ("tr", "kitabımı", "phone", "phone'umu"),
        ("tr", "evlerden", "school", "school'lardan"),
        ("tr", "okula", "party", "party'ye"),
        ("tr", "zeplinlerde", "station", "station'larda"),
        ("tr", "londra'nın", "Paris", "Paris'in"),
        ("tr", "hafta", "week", "week"),
        ("bn", "দপ্তরে", "office", "office-এ"),
        ("bn", "বাড়িতে", "camera", "camera-য়"),
        ("bn", "ছেলেদের", "boy", "boy-দের"),
        ("bn", "সরকার", "government", "government"),
        ("bn", "সরকারের", "party", "party-র"),
    ],
)
def test_an_ending_follows_the_sound_of_its_new_noun(code, word, english, mixed):
    own = affixes(load_language(code))
    assert english + own.ending(english, own.read(word)) == mixed


def test_an_ending_that_cannot_be_read_in_one_way_is_not_guessed():
    own = affixes(load_language("tr"))
    assert own.read("zepline") is None
    # evi is "the house" or "his house", which differ only after a vowel.
    assert own.ending("hotel", own.read("evi")) == "'i"
    assert own.ending("library", own.read("evi")) is None


@pytest.mark.parametrize(
    ("pair", "language", "kept", "ending"),
    [
        (TURKISH, "en-tr", "Telefonumu hotel'de unuttum", "otelde"),
        (BENGALI, "en-bn", "আমি আমার ফোন hotel-এ ফেলেছি", "হোটেলে"),
    ],
)
def test_a_case_is_never_lost_or_doubled(mix, pair, language, kept, ending):
    sentences = mix(pair, language, EVERY_THEORY)
    assert "(NN_mixed hotel" in sentences[kept]
    for words in map(str.split, sentences):
        marks = [w for w in words if w in ("at", ending) or w.startswith(("hotel'", "hotel-"))]
        assert len(marks) == 1, words


def test_a_mixed_word_is_marked_as_in_the_treebanks(make_pair):
    plain = make_pair(*TURKISH)
    heads = zip(plain.english, [2, 0, 4, 2, 7, 7, 2], strict=True)
    arcs = DependencyTree(tuple(Word(form, head=head, deprel="dep") for form, head in heads))
    pair = SentencePair(plain.english, plain.translation, plain.tree, plain.links, arcs)
    found = generate([pair], pair="en-tr", theories=["matrix"], k=None, dependencies=True)
    (one,) = (one for one in found if one.text == "Telefonumu hotel'de unuttum")
    assert one.languages == ("tr", "mixed", "tr")
    assert "Lang=tr|CSID=MIXED|CSPoint=hotel§'de\n" in format_sentence(one, "conllu")
    assert explain_sentence(pair, one.text, pair="en-tr", theory="matrix").allowed
    assert not explain_sentence(
        pair, "Telefonumu hotel unuttum", pair="en-tr", theory="matrix"
    ).allowed


def test_a_prefixed_article_is_kept_in_the_same_way(mix, tmp_path):
    (tmp_path / "profile.toml").write_text(
        'code = "ar"\nname = "Arabic"\nscript = "Arabic"\n[function_words]\nadposition = "في"'
    )
    (tmp_path / "affixes.toml").write_text('joiner = "-"\nprefixes = "ال"')
    pair = FORGOT, "نسيت هاتفي في الفندق", "1-0 3-1 4-2 6-3"
    assert "نسيت هاتفي في ال-hotel" in mix(pair, str(tmp_path), ["matrix"])


def test_a_borrowed_verb_takes_a_light_verb(mix):
    tree = "(ROOT (S (NP (NNP Ali)) (VP (VBD deleted) (NP (NNS files)))))"
    assert "Ali dosyaları delete etti" in mix(
        (tree, "Ali dosyaları sildi", "0-0 1-2 2-1"), "en-tr", ["matrix"]
    )
    assert "আলি ফাইল delete করেছে" in mix(
        (tree, "আলি ফাইল মুছেছে", "0-0 1-2 2-1"), "en-bn", ["matrix"]
    )


def test_a_separable_verb_and_a_compound_switch_whole(mix):
    tree = (
        "(ROOT (S (NP (NNS Teachers)) (VP (VBP call) (NP (NP (DT the) (NN minister))"
        " (PP (IN of) (NP (NN health)))))))"
    )
    pair = tree, "Lehrer rufen den Gesundheitsminister an", "0-0 1-1 2-2 3-3 5-3"
    sentences = mix(pair, "en-de", EVERY_THEORY)
    assert sentences
    for words in map(str.split, sentences):
        assert ("rufen" in words) == ("an" in words)
        assert ("minister" in words) == ("health" in words) != ("Gesundheitsminister" in words)


def test_chinese_is_segmented_and_written_back_without_spaces(make_pair, monkeypatch):
    words = load_language("zh").tokenize("我把手机忘在酒店了。")
    assert words == ("我", "把", "手机", "忘", "在", "酒店", "了", "。")
    pair = make_pair(FORGOT, " ".join(words), "0-0 1-3 3-2 4-4 6-5")
    texts = [one.text for one in generate([pair], pair="en-zh", theories=["matrix"], k=None)]
    assert "我把手机忘在hotel了。" in texts
    monkeypatch.setitem(sys.modules, "rjieba", None)
    with pytest.raises(CmtreesError, match=r"pip install 'cmtrees\[zh\]'"):
        load_language("zh").tokenize("酒店")


def test_bengali_is_romanised_by_rule():
    words = "আমরা কাল রাতে বাংলায় গান শুনেছি office-এ কলকাতা ৫ ।".split()
    typed = "amra kal rate banglay gan shunechi office-e kolkata 5 ."
    assert romanize_sentence(words, load_language("bn")) == typed.split()
