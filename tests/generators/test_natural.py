"""What people do that the older theories cannot, and how the sentences are chosen."""

import pytest

from cmtrees import MixedSentence, generate

GARDEN = (
    "(S (NP (DT The) (NNS children)) (VP (VBP are) (VP (VBG playing)"
    " (PP (IN in) (NP (DT the) (NN garden))))))",
    "बच्चे बगीचे में खेल रहे हैं",
    "1-0 2-4 3-3 4-2 6-1",
)
RAIN = (
    "(S (S (NP (PRP I)) (VP (VBD wanted) (NP (NN coffee)))) (CC but)"
    " (S (NP (DT the) (NN shop)) (VP (VBD was) (ADJP (JJ closed)))))",
    "Quería café pero la tienda estaba cerrada",
    "1-0 2-1 3-2 4-3 5-4 6-5 7-6",
)
COUNTRIES = (
    "(S (NP (NNS Boys)) (VP (VBD lived) (PP (IN in) (NP (JJ many) (JJ African) (NNS countries)))))",
    "लड़के कई अफ्रीकी देशों में रहे",
    "0-0 1-5 2-4 3-1 4-2 5-3",
)
PRINT = (
    "(S (NP (NNS Boys)) (VP (VBP want) (S (VP (TO to) (VP (VB print) "
    "(NP (DT the) (NN report)))))))",
    "Chicos quieren imprimir el informe",
    "0-0 1-1 3-2 4-3 5-4",
)
ALLOWED = (
    "(S (NP (NNS Dogs)) (VP (VBP are) (VP (VBN allowed) (ADVP (RB here)))))",
    "कुत्ते यहाँ मान्य हैं",
    "0-0 1-3 2-2 3-1",
)
TITLE = (
    "(S (NP (NNP Minister) (NNP Sharma)) (VP (VBD came)))",
    "मंत्री शर्मा आए",
    "0-0 1-1 2-2",
)


@pytest.mark.parametrize(
    ("pair", "language", "said"),
    [
        (GARDEN, "en-hi", "बच्चे garden में play कर रहे हैं"),
        (COUNTRIES, "en-hi", "लड़के कई African country में रहे"),
        (ALLOWED, "en-hi", "कुत्ते यहाँ allowed हैं"),
        (TITLE, "en-hi", "Minister शर्मा आए"),
        (RAIN, "en-es", "I wanted coffee pero the shop was closed"),
        (RAIN, "en-es", "Quería coffee pero the shop was closed"),
        (PRINT, "en-es", "Chicos quieren hacer print el informe"),
    ],
)
def test_people_say_these(mix, pair, language, said):
    assert said in mix(pair, language, ["natural"])


def test_a_postposition_or_an_auxiliary_never_switches_alone(mix):
    for text in mix(GARDEN, theories=["natural"]):
        assert ("में" in text) == ("रहे" in text) != (" in " in text)


def sentences(pair, **options):
    found = generate([pair], pair="en-hi", theories=["natural"], **options)
    return [one for one in found if isinstance(one, MixedSentence)]


def test_the_likeliest_are_the_best_of_all(make_pair):
    pair = make_pair(*GARDEN)
    best = sorted((one.score for one in sentences(pair, k=None)), reverse=True)
    likeliest = sentences(pair, k=3, likeliest=True)
    assert [one.score for one in likeliest] == best[:3]
    assert "garden में" in likeliest[0].text


def test_samples_differ_with_the_seed(make_pair):
    pair = make_pair(*COUNTRIES)
    assert len({sentences(pair, k=1, seed=seed)[0].text for seed in range(20)}) > 2


def test_a_sample_switches_more_than_a_name(make_pair):
    pair = make_pair(
        "(S (NP (NNP Ravi)) (VP (VBD bought) (NP (NNS books))))", "रवि ने किताबें खरीदीं", "0-0 1-3 2-2"
    )
    drawn = {sentences(pair, k=1, seed=seed)[0].text for seed in range(20)}
    assert "Ravi ने किताबें खरीदीं" not in drawn


def test_a_safeguard_can_be_switched_off(mix):
    pair = ("(S (NP (DT The) (NNS risks)) (VP (VBD grew)))", "El riesgo creció", "0-0 1-1 2-2")
    assert "El risks creció" not in mix(pair, "en-es", ["natural"])
    assert "El risks creció" in mix(pair, "en-es", ["natural"], without=["number"])


def test_an_emphatic_particle_does_not_stand_for_its_word(mix):
    tree = "(S (NP (NN Process)) (VP (VBZ is) (ADJP (RB very) (JJ hard))))"
    found = mix((tree, "प्रक्रिया बहुत ही कठिन है", "0-0 1-4 2-1 2-2 3-3"), theories=["ec", "natural"])
    assert "Process बहुत ही hard है" in found
    assert all("बहुत" in text or "very" in text for text in found)
