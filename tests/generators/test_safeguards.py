"""Nothing lost, nothing doubled: one test for each known way of going wrong."""

from itertools import groupby

import pytest

from cmtrees import MixedSentence, generate
from cmtrees.core.tagsets import split_label

BOTH = ("ec", "matrix")


def words_of(sentences):
    assert sentences
    return [set(text.split()) for text in sentences]


def test_a_quantifier_stays_with_its_own_noun(mix):
    tree = (
        "(S (NP (NN Integrity)) (VP (VBZ has) (NP (NP (DT no) (NN need))"
        " (PP (IN of) (NP (NNS rules))))))"
    )
    translation = "ईमानदारी किसी कायदे कानून की मोहताज़ नहीं होती"
    sentences = mix((tree, translation, "0-0 1-7 2-6 3-5 4-4 5-2 5-3"), theories=BOTH)
    assert "Integrity किसी कायदे कानून की मोहताज़ नहीं होती" in sentences
    assert all("किसी" in words for words in words_of(sentences) if "कायदे" in words)


@pytest.mark.parametrize("stray_link", ["", "0-1", "1-1"])
def test_the_ergative_follows_the_verb_not_the_name(mix, stray_link):
    tree = (
        "(S (NP (NNP Kenji)) (VP (VBD told) (NP (PRP$ his) (NNS friends)) (NP (DT a) (NN story))))"
    )
    translation = "केनजी ने उसके दोस्तों को एक कहानी सुनाई"
    sentences = mix((tree, translation, f"0-0 1-7 2-2 3-3 4-5 5-6 {stray_link}"), theories=BOTH)
    assert "Kenji ने उसके दोस्तों को एक कहानी सुनाई" in sentences
    assert "केनजी told his friends a story" in sentences
    for words in words_of(sentences):
        assert ("ने" in words) == ("को" in words) == ("सुनाई" in words)


def test_personal_a_follows_the_verb(mix):
    tree = "(S (NP (NNS Dogs)) (VP (VBD bit) (NP (PRP$ my) (NN sister))))"
    sentences = mix((tree, "Perros mordieron a mi hermana", "0-0 1-1 2-3 3-4"), "en-es")
    assert {"Perros mordieron a my sister", "Dogs bit mi hermana"} <= set(sentences)
    assert all(("a" in words) == ("mordieron" in words) for words in words_of(sentences))


def test_a_dropped_subject_is_not_doubled_and_a_modal_is_not_lost(mix):
    tree = (
        "(S (NP (PRP I)) (VP (VBD did) (RB not) (VP (VB know) (SBAR (IN that) (S (NP (PRP you))"
        " (VP (MD could) (VP (VB cook) (ADVP (RB so) (RB well)))))))))"
    )
    sentences = mix(
        (tree, "No sabía que cocinaras así bien", "2-0 3-1 4-2 7-3 8-4 9-5"), "en-es", BOTH
    )
    assert "No sabía that you could cook so well" in sentences
    for words in words_of(sentences):
        assert ("I" in words) == ("did" in words) == ("know" in words) != ("No" in words)
        assert ("you" in words) == ("could" in words) == ("cook" in words)


def test_no_switch_inside_a_contraction(mix):
    tree = (
        "(S (SBAR (WHNP (WDT Whatever)) (S (VP (VBZ happens)))) (, ,) (NP (PRP I))"
        " (VP (MD wo) (RB n't) (VP (VB tell) (NP (NN anybody)) (PP (IN about) (NP (PRP it))))))"
    )
    translation = "Pase lo que pase , no se lo diré a nadie"
    pair = (tree, translation, "0-2 1-3 2-4 4-8 5-5 6-8 7-10 9-7")
    sentences = mix(pair, "en-es", BOTH) | mix(pair, "en-es", ["matrix"], frame="en")
    for words in words_of(sentences):
        assert len({word in words for word in ("I", "wo", "n't", "tell", "it")}) == 1
        assert ("lo" in words) >= ("diré" in words)


def test_a_unit_switches_whole(mix):
    tree = "(S (NP (NNP Tom)) (VP (VBD arrived) (NP (JJ last) (NN night))))"
    sentences = mix((tree, "Tom llegó anoche", "0-0 1-1 2-2 3-2"), "en-es", BOTH)
    assert set(sentences) == {"Tom arrived anoche", "Tom llegó last night"}


def test_half_a_unit_does_not_switch_when_its_link_is_missing(mix):
    tree = "(S (NP (NNS Dogs)) (VP (VBD arrived) (NP (JJ last) (NN night))))"
    sentences = mix((tree, "Perros llegaron anoche", "0-0 1-1 2-2"), "en-es", BOTH)
    assert all(("last" in words) == ("night" in words) for words in words_of(sentences))


@pytest.mark.parametrize("particle", ["(PRT (RP away))", "(ADVP (RB away))"])
def test_an_idiom_is_not_halved(mix, particle):
    tree = (
        "(S (NP (DT This) (NN medicine)) (VP (MD will) (VP (VB take) (NP (DT the) (NN pain))"
        f" {particle})))"
    )
    sentences = mix((tree, "यह दवाई दर्द को दूर कर देगी", "0-0 1-1 2-6 3-5 5-2 6-4"), theories=BOTH)
    assert "यह medicine pain को दूर कर देगी" in sentences
    for words in words_of(sentences):
        assert ("take" in words) == ("away" in words) == ("will" in words) != ("कर" in words)


def test_no_switch_inside_a_name_or_a_hyphenated_word(mix):
    tree = (
        "(S (NP (NNP New) (NNP York)) (VP (VBZ has) (NP (JJ long) (HYPH -) (NN term) (NNS plans))))"
    )
    pair = (tree, "न्यू यॉर्क दीर्घ अवधि योजनाएँ रखता", "0-0 1-1 2-5 3-2 5-3 6-4")
    for words in words_of(mix(pair, theories=BOTH)):
        assert ("New" in words) == ("York" in words)
        assert ("long" in words) == ("-" in words) == ("term" in words)


def test_unlinked_meaning_comes_from_one_side(mix):
    tree = "(S (NP (JJ Old) (NNS dogs)) (VP (VBP chase) (NP (NNS cats)) (ADVP (RB here))))"
    sentences = mix((tree, "Perros persiguen gatos negros aquí", "1-0 2-1 3-2 4-4"), "en-es", BOTH)
    assert all(("Old" in words) != ("negros" in words) for words in words_of(sentences))


def test_quotes_stay_balanced(mix):
    tree = "(S (NP (NNS Boys)) (VP (VBD sang) (`` \") (NP (JJ good) (NNS songs)) ('' \")) (. .))"
    sentences = mix(
        (tree, "Chicos cantaron « buenas canciones » .", "0-0 1-1 2-2 3-3 4-4"), "en-es"
    )
    assert sentences
    for text in sentences:
        assert [word for word in text.split() if word in '"«»'] in (['"', '"'], ["«", "»"])


@pytest.mark.parametrize("language", ["en-hi", "en-es"])
@pytest.mark.parametrize(
    ("theory", "frame"), [("ec", None), ("matrix", None), ("matrix", "en"), ("natural", None)]
)
def test_invariants_hold_on_noise(noisy_pairs, language, theory, frame):
    outcomes = list(
        generate(noisy_pairs(language, 400), pair=language, theories=[theory], frame=frame)
    )
    assert {outcome.line for outcome in outcomes} == set(range(1, 401))
    sentences = [outcome for outcome in outcomes if isinstance(outcome, MixedSentence)]
    assert len(sentences) > 20
    code = language[3:]
    for sentence in sentences:
        assert sentence.tree.words() == sentence.tokens
        assert {"en", code} <= set(sentence.languages)
        tags = [split_label(tag)[1] for tag in sentence.tree.tags()]
        assert tags == [{"en": "e", "hi": "h", "es": "s"}.get(one) for one in sentence.languages]
        origins = [origin for origin in sentence.origins if origin]
        assert len(set(origins)) == len(origins)
        for i, j in sentence.links:
            assert (("en", i) in origins) != ((code, j) in origins)
        if theory == "ec":
            check_rules_2_and_5(sentence)


def check_rules_2_and_5(sentence):
    for node in sentence.tree.subtrees():
        if tag := split_label(node.label)[1]:
            assert {split_label(child.label)[1] for child in node.children} <= {tag, None}
    spoken = zip(sentence.origins, sentence.languages, strict=True)
    for _, run in groupby((origin for origin, one in spoken if one != "other"), lambda o: o[0]):
        positions = [position for _, position in run]
        assert positions == sorted(positions)


def test_a_word_that_holds_the_other_sides_negation_stays(mix):
    tree = "(S (NP (NNS Shops)) (VP (VBP are) (RB not) (ADJP (JJ open))))"
    sentences = mix((tree, "दुकानें बंद हैं", "0-0 1-2 3-1"), theories=BOTH)
    assert all(("open" in words) == ("not" in words) for words in words_of(sentences))


def test_an_adposition_that_makes_an_adverb_goes_with_it(mix):
    tree = "(S (NP (NNS Dogs)) (VP (VBP run) (ADVP (RB quickly))))"
    sentences = mix((tree, "कुत्ते तेज़ी से दौड़ते हैं", "0-0 1-3 2-1"), theories=BOTH)
    assert all(("से" in words) == ("तेज़ी" in words) for words in words_of(sentences))


def test_an_article_does_not_follow_a_genitive(mix):
    tree = "(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (NN shop)))) (VP (VBD came)))"
    sentences = mix((tree, "दुकान का मालिक आया", "1-2 2-1 3-0 4-3"), theories=BOTH)
    assert "दुकान का owner आया" in sentences
    assert not any("का The" in text for text in sentences)


def test_an_unlinked_complementiser_follows_the_upper_verb(mix):
    tree = "(S (NP (NNP Ana)) (VP (VBD said) (S (NP (DT the) (NNS dogs)) (VP (VBD ran)))))"
    pair = (tree, "Ana dijo que los perros corrieron", "0-0 1-1 2-3 3-4 4-5")
    sentences = mix(pair, "en-es", BOTH)
    assert "Ana dijo que the dogs ran" in sentences
    assert all(("que" in words) == ("dijo" in words) for words in words_of(sentences))


def test_a_converted_measure_keeps_its_number(mix):
    tree = "(S (NP (NNS Dogs)) (VP (VBD ran) (NP (CD 40) (NNS miles))))"
    sentences = mix((tree, "Perros corrieron 65 kilómetros", "0-0 1-1 2-2 3-3"), "en-es", BOTH)
    assert all(("40" in words) == ("miles" in words) for words in words_of(sentences))


def test_an_oblique_modifier_needs_the_postposition_of_its_noun(mix):
    tree = "(S (NP (NNS Dogs)) (VP (VBD saw) (NP (JJ old) (NN house))))"
    sentences = mix((tree, "श्वान पुराने घर को देखा", "0-0 1-4 2-1 3-2"), theories=BOTH)
    assert all("को" in words for words in words_of(sentences) if "पुराने" in words)
