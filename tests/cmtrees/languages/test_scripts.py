import pytest

from cmtrees import SentencePair, generate, parse_tree
from cmtrees.languages import load_language
from cmtrees.languages.scripts import possible_language, with_possible_tags


@pytest.mark.parametrize(
    ("word", "guess", "codes", "language"),
    [
        ("किताब", "en", "en hi", "hi"),
        ("किताब", "es", "en es", None),
        ("kitab", "hi", "en hi", "hi"),
        ("book", "zh", "en zh", "en"),
        ("کتاب", "hi", "en hi", None),
        ("Rahul", None, "en hi", None),
        ("livre", "fr", "en hi", "fr"),
        *((word, "hi", "en hi", None) for word in ("₹", "500", "५००", "😂", "।", "ℹ️")),
    ],
)
def test_a_word_has_only_a_language_that_can_write_it(word, guess, codes, language):
    assert possible_language(word, guess, [*map(load_language, codes.split())]) == language


def test_tags_of_words_and_phrases():
    tree = parse_tree("(S_e (NP_e (NN_e घर)) (VP_h (VB_e pay) (NP_h (SYM_h ₹) (CD 5))))")
    expected = parse_tree("(S_e (NP_h (NN_h घर)) (VP_h (VB_e pay) (NP_h (SYM ₹) (CD 5))))")
    assert with_possible_tags(tree, [load_language("en"), load_language("hi")]) == expected


def test_a_roman_word_in_a_chinese_translation_is_not_chinese():
    tree = parse_tree("(ROOT (S (NP (NNS cats)) (VP (VBP like) (NP (NNS programs)))))")
    pair = SentencePair(tree.words(), ("猫", "喜欢", "app"), tree, ((0, 0), (1, 1), (2, 2)))
    words = {
        word
        for one in generate([pair], pair="en-zh", k=None)
        for word in zip(one.tokens, one.languages, strict=True)
    }
    assert ("app", "other") in words and ("app", "zh") not in words
