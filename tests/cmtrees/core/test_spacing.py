import pickle
import random

import pytest

import cmtrees
from cmtrees import MixedSentence, Tree
from cmtrees.core.spacing import join_tokens
from cmtrees.languages import load_language

ENGLISH = load_language("en")


def mixed(english, translation, choice, code="es"):
    """`choice` names tokens by side and place, as in `e0 t1`."""
    sides = {"e": ENGLISH.tokenize(english), "t": load_language(code).tokenize(translation)}
    picked = [(one[0], int(one[1:])) for one in choice.split()]
    tokens = tuple(sides[side][place] for side, place in picked)
    origins = tuple(("en" if side == "e" else code, place) for side, place in picked)
    tree = Tree("S", tuple(Tree("HYPH" if one == "-" else "X", (), one) for one in tokens))
    codes = tuple(own for own, _ in origins)
    return MixedSentence(1, tokens, codes, origins, tree, *sides.values(), (), "ec")


@pytest.mark.parametrize(
    ("english", "translation", "choice", "text"),
    [
        ("It is -3 now.", "Hace -3 ahora.", "t0 t1 t2 e4 e5", "Hace -3 now."),
        ("It is -3 now.", "Hace -3 ahora.", "t0 e2 t2 t3 t4", "Hace -3 ahora."),
        ("Tea/coffee - or not?", "Té/café - o no?", "e0 t1 t2 t3 e4 e5 e6", "Tea/café - or not?"),
        ("I cannot pay 5 €.", "No pago 5 €.", "e0 e1 e2 e3 t2 t3 t4", "I cannot pay 5 €."),
        ("Press *9# now", "Marca *9# ya", "e0 t1 t2 t3 e4", "Press *9# now"),
        ("Yes , I go .", "Sí , voy .", "t0 t1 e2 e3 e4", "Sí, I go."),
    ],
)
def test_a_mix_is_spaced_as_its_sources(english, translation, choice, text):
    sentence = mixed(english, translation, choice)
    assert sentence.text == pickle.loads(pickle.dumps(sentence)).text == text


def test_a_script_without_spaces_does_not_join_english_words():
    assert mixed('Say "hi" now', "说“好”吧", "e0 t1 e2 t3 e4", "zh").text == "Say “hi” now"


@pytest.mark.parametrize("code", ["en", "es", "de", "tr", "zh"])
def test_any_text_is_restored_from_its_tokens(code):
    rng, pieces = random.Random(0), [*"ab'-.+/(\"5$¿好", " ", " ", "n't", "cannot", "😀"]
    for _ in range(500):
        text = " ".join(f"a, {''.join(rng.choices(pieces, k=10))}".split())
        assert join_tokens(load_language(code).tokenize(text)) == text


def test_pairs_keep_the_spacing_of_text_and_of_a_treebank(write):
    rows = "1 a _ X _ _ 0 root _ SpaceAfter=No\n2 + _ X _ _ 1 dep _ _\n3 b _ X _ _ 1 dep _ _\n\n"
    files = write("en.conllu", rows.replace(" ", "\t")), write("es.txt", "a +b\n")
    (pair,) = cmtrees.read_pairs(*files, pair="en-es")
    assert (join_tokens(pair.english), join_tokens(pair.translation)) == ("a+ b", "a +b")
