"""How `parse` uses the shipped models, which need the hub. Their floors are in tests/quality."""

import pytest

from cmtrees import parse_tree, read_dependencies
from cmtrees.core.tagsets import split_label


@pytest.fixture
def parse(cli):
    def run(text, *options):
        result = cli("parse", *options, stdin=text)
        if "cannot download" in result.err:
            pytest.skip(result.err)
        assert result.status == 0, result.err
        return result.out.splitlines()

    return run


def test_any_kind_of_quote_gives_the_same_english_tree(parse):
    plain, curly = 'She said " I do n\'t mind " .', "She said “ I do n’t mind ” ."
    first, second = map(parse_tree, parse(f"{plain}\n{curly}\n", "--tokenized"))
    assert (first.spans(), first.tags()) == (second.spans(), second.tags())
    assert second.words() == tuple(curly.split())


def test_dependencies_of_a_pair_have_languages_in_both_scripts(parse):
    text = "मैं kitchen में हूँ\nmain kitchen mein hoon\n"
    lines = parse(text, "--pair", "en-hi", "--format", "conllu")
    misc = [line.split("\t")[9].split("|") for line in lines if line[:1].isdigit()]
    languages = [item[5:] for items in misc for item in items if item.startswith("Lang=")]
    assert languages == ["hi", "en", "hi", "hi"] * 2


@pytest.mark.parametrize(
    ("pair", "text", "wanted"),
    [
        ("tr-de", "Yarın gelemem, ich muss noch lernen.", "müssen/de"),
        ("en-de", "Die Kinder sind tired today.", "Kind/de"),
        ("en-tr", "Bugün çok yoruldum but I feel good.", "bugün/tr"),
        ("en-zh", "我明天要去 office 开 meeting。", "明天/zh"),
        ("en-hi", "yaar maine saare msgs delete kar diye", "करना/hi"),
        ("en-es", "Dímelo cerca del store que compramos.", "comprar/es"),
    ],
)
def test_raw_mixed_text_gets_lemmas_features_and_a_valid_tree(parse, write, pair, text, wanted):
    udtools = pytest.importorskip("udtools")
    path = write("a.conllu", "\n".join(parse(text, "--pair", pair, "--format", "conllu")) + "\n")
    assert udtools.Validator(lang="ud", level=3, output=None).validate_files([str(path)]).passed()
    (tree,) = read_dependencies(path)
    assert wanted in {f"{word.lemma}/{word.language}" for word in tree.words}
    assert {word.language for word in tree.words} - {None} == set(pair.split("-"))
    assert "_" not in {word.lemma for word in tree.words} and {w.feats for w in tree.words} != {"_"}


@pytest.mark.parametrize(
    ("pair", "text", "phrase"),
    [
        ("tr-de", "Yarın gelemem, ich habe eine Prüfung.", "eine Prüfung"),
        ("en-de", "Die Kinder sind tired today.", "Die Kinder"),
        ("en-tr", "Bugün çok yoruldum but the film was good.", "the film"),
        ("en-zh", "我明天要去 the new office。", "the new office"),
    ],
)
def test_every_pair_gets_labelled_phrases(parse, pair, text, phrase):
    (tree,) = map(parse_tree, parse(text, "--pair", pair))
    nouns = [" ".join(one.words()) for one in tree.subtrees() if one.label.startswith("NP")]
    assert phrase in nouns


@pytest.mark.parametrize(("options", "lemma"), [((), "kal"), (("--predict-upos",), "कल")])
def test_a_given_lemma_in_roman_letters_is_kept(parse, options, lemma):
    text = "1 kal kal NOUN _ _ 2 obl _ Lang=hi\n2 aana _ VERB _ _ 0 root _ Lang=hi\n\n"
    lines = parse(text.replace(" ", "\t"), "--pair", "en-hi", "--format", "conllu", *options)
    assert [line.split("\t")[2] for line in lines if line[:1].isdigit()] == [lemma, "आना"]


def test_trees_are_tagged_with_the_languages_of_the_pair(parse):
    text = "I didn't buy el libro.\nElla dijo चाय and left\n"
    first, second = map(parse_tree, parse(text, "--pair", "en-es"))
    assert first.words() == ("I", "did", "n't", "buy", "el", "libro", ".")
    assert [split_label(tag)[1] for tag in first.tags()] == [*"eeeess", None]
    assert "_h" not in str(second)


@pytest.mark.parametrize("size", ["large", "small"])
def test_a_posts_words_get_a_language_and_its_handles_tags_and_numbers_none(parse, size):
    text = "kya baat hai yaar\n@rahul_99 match 7 baje hai #IPL\n"
    trees = map(parse_tree, parse(text, "--pair", "en-hi", "--models", size))
    first, second = ([split_label(tag)[1] for tag in tree.tags()] for tree in trees)
    assert first == [*"hhhh"]
    assert second == [None, "e", None, "h", "h", None]


@pytest.mark.parametrize("size", ["large", "small"])
def test_roman_tu_is_a_subject_and_yaar_a_vocative(parse, size):
    text = "tu kab aa raha hai\nyaar kal ka match dekha?\n"
    lines = parse(text, "--pair", "en-hi", "--format", "conllu", "--models", size)
    tu, yaar = (line.split("\t") for line in lines if line.startswith("1\t"))
    assert (tu[3], tu[7], yaar[7]) == ("PRON", "nsubj", "vocative")
