import pytest

MATRIX = ["matrix"]
RED_CAR = (
    "(S (NP (PRP I)) (VP (VBD bought) (NP (DT a) (JJ red) (NN car))))",
    "Compré un coche rojo",
    "1-0 2-1 3-3 4-2",
)


def test_the_papers_pair_keeps_its_light_verb(mix, paper):
    assert mix(paper, theories=MATRIX)["हम आज एक paper present करेंगे"] == (
        "(ROOT (S (NP_h (PRP_h हम)) (VP_h (VP_h (NP_h (NN_h आज))"
        " (NP (DT_h एक) (NN_e paper)) (VB_e present)) (MD_h करेंगे))))"
    )


def test_words_take_the_frames_place_and_islands_keep_their_own_order(mix):
    safe = {"Compré un car rojo", "Compré un red car", "Compré a red car"}
    assert set(mix(RED_CAR, "en-es", MATRIX)) == safe
    moved = {"Compré un coche red", "Compré un car red"}
    assert set(mix(RED_CAR, "en-es", MATRIX, without=["all"])) == safe | moved


def test_english_can_be_the_frame(mix):
    assert set(mix(RED_CAR, "en-es", MATRIX, frame="English")) == {
        "I bought a red coche",
        "I bought a coche rojo",
        "I bought un coche rojo",
    }


def test_both_theories_give_each_sentence_once(mix, paper):
    both = mix(paper, theories=["ec", "matrix"])
    assert set(both) == set(mix(paper)) | set(mix(paper, theories=MATRIX))


def borrowed(mix, verb, tag, hindi):
    """The sentences with an English verb, where the Hindi verb is the word marked with a star."""
    negation = "(RB not)" if "नहीं" in hindi else ""
    tree = f"(S (NP (NNP Ravi)) (VP ({tag} {verb}) (NP (NN money)) {negation}))"
    words = hindi.split()
    star = next(n for n, word in enumerate(words) if word.startswith("*"))
    pair = (tree, hindi.replace("*", ""), f"0-0 1-{star} 2-{words.index('पैसा')}")
    sentences = mix(pair, theories=MATRIX)
    return {text for text in sentences if "Ravi" not in text and "money" not in text}


@pytest.mark.parametrize(
    ("verb", "tag", "hindi", "expected"),
    [
        ("save", "VB", "रवि पैसा *बचा नहीं सकता", "रवि पैसा save नहीं कर सकता"),
        ("save", "VB", "रवि पैसा नहीं *बचा सकता", "रवि पैसा save नहीं कर सकता"),
        ("saved", "VBD", "रवि ने पैसा *बचाया", "रवि ने पैसा save किया"),
        ("saves", "VBZ", "रवि पैसा *बचाता है", "रवि पैसा save करता है"),
        ("saving", "VBG", "रवि पैसा *बचा रहा है", "रवि पैसा save कर रहा है"),
        ("send", "VB", "रवि पैसा *भेजेगा", "रवि पैसा send करेगा"),
        ("sent", "VBD", "रवि ने पैसा *भेज दिया", "रवि ने पैसा send कर दिया"),
        ("increased", "VBD", "रवि पैसा *बढ़ गया", "रवि पैसा increase हो गया"),
        ("deposited", "VBD", "रवि ने पैसा *जमा किया", "रवि ने पैसा deposit किया"),
    ],
)
def test_a_borrowed_verb_is_bare_and_takes_a_light_verb(mix, verb, tag, hindi, expected):
    assert borrowed(mix, verb, tag, hindi) == {expected}


@pytest.mark.parametrize(
    ("verb", "tag", "hindi"),
    [
        ("save", "VB", "रवि पैसा *बचाए"),  # the perfect or the subjunctive
        ("brought", "VBD", "रवि पैसा *लाया"),  # a perfect without ने
        ("demanded", "VBD", "रवि ने पैसा की *मांग की"),  # a noun with its genitive
    ],
)
def test_a_verb_whose_form_is_in_doubt_stays(mix, verb, tag, hindi):
    assert borrowed(mix, verb, tag, hindi) == set()


def test_an_oblique_form_does_not_enter_an_english_frame(mix):
    tree = "(S (NP (NNS Teachers)) (VP (VBD saw) (NP (NNS boys))))"
    pair = (tree, "शिक्षक ने लड़कों को देखा", "0-0 1-4 2-2")
    assert set(mix(pair, theories=MATRIX, frame="en")) == {"शिक्षक saw boys"}
