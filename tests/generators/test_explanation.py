import random
import re
import unicodedata
from dataclasses import replace

import pytest
from nltk import edit_distance

from cmtrees import MixedSentence, explain, generate
from cmtrees.generators.explaining.matching import letters_of, spelled
from cmtrees.generators.explaining.mending import least_changes
from cmtrees.generators.explaining.respelling import TypedSentence
from cmtrees.generators.projection.pairing import project_pair
from cmtrees.generators.theories.choosing import make_theories
from cmtrees.generators.theories.routes import walk
from cmtrees.languages import load_pair

SAVED = (
    "(S (NP (NNP Kenji)) (VP (VBD saved) (NP (DT the) (JJ big) (NN thing))))",
    "केनजी ने बड़ी चीज़ बचाई",
    "0-0 1-4 3-2 4-3",
)


def test_figure_1d_breaks_rule_2_at_the_noun_phrase(paper):
    verdict = explain(paper, "हम will present एक पेपर आज", pair="en-hi")
    assert not verdict.allowed
    assert verdict.rule.startswith("rule 2")
    assert "NP_h would stand under VP_e" in verdict.rule
    assert (verdict.node, verdict.span) == ("NP “आज”", (5, 6))


def test_an_allowed_sentence_gets_its_tree_however_it_is_typed(paper, mix):
    verdict = explain(paper, "हम Will present  एक पेपर today.", pair="en-hi")
    assert verdict.allowed
    assert str(verdict.tree) == mix(paper)["हम will present एक पेपर today"]


@pytest.mark.parametrize(
    ("mixed", "theory", "cause"),
    [
        ("We will present a paper today", "ec", "rule 6"),
        ("हम आज एक paper present करेंगे", "ec", "rule 2"),
        ("We आज एक पेपर प्रस्तुत करेंगे", "matrix", "rule 1"),
        ("हम आज एक प्रस्तुत करेंगे paper", "matrix", "at “paper”: rule 2"),
        ("today paper a हम present will", "ec", "rule 2: each phrase must follow"),
        ("हम will प्रस्तुत a paper today", "natural", "one language"),
    ],
)
def test_the_rule_is_named(paper, mixed, theory, cause):
    verdict = explain(paper, mixed, pair="en-hi", theory=theory)
    assert verdict.readable and not verdict.allowed
    assert cause in str(verdict)


@pytest.mark.parametrize("theory", ["ec", "matrix", "natural"])
@pytest.mark.parametrize(
    ("mixed", "cause"),
    [
        ("हम will present a banana kal", "“banana” and “kal” are in neither sentence"),
        ("हम will presnt a paper today", "“presnt” is in neither sentence of the pair, but “pres"),
        ("हम will present a paper पेपर today", "“पेपर” is said already"),
        ("हम will present paper", "“a / एक” and “today / आज” are missing"),
        ("?!", "no words"),
    ],
)
def test_what_is_no_mix_of_the_pair_gets_no_verdict(paper, mixed, theory, cause):
    verdict = explain(paper, mixed, pair="en-hi", theory=theory)
    assert (verdict.allowed, verdict.readable, verdict.tree) == (False, False, None)
    assert cause in str(verdict) and "Not allowed" not in str(verdict)


def test_a_word_that_fits_two_units_is_not_called_doubled(make_pair):
    pair = make_pair(
        "(S (VP (VB Send) (NP (DT a) (NN card)) (PP (IN to) (NP (NNP Eva)))))",
        "Envía una tarjeta a Eva",
        "0-0 1-1 2-2 3-3 4-4",
    )
    assert explain(pair, "Send card una a Eva", pair="en-es").readable


@pytest.mark.parametrize(
    ("mixed", "words"),
    [
        ("Kenji ne badi cheez save ki", "Kenji ने बड़ी चीज़ save की"),
        ("kenjine big chiiz bachaayi", "केनजी ने big चीज़ बचाई"),
        ("Kenji ने बडी चीज save की", "Kenji ने बड़ी चीज़ save की"),
        ("Kenji ने big cheez बचाई।", "Kenji ने big चीज़ बचाई"),
    ],
)
def test_hindi_is_read_in_roman_letters_and_without_nuktas(make_pair, mixed, words):
    verdict = explain(make_pair(*SAVED), mixed, pair="en-hi", theory="matrix")
    assert verdict.allowed
    assert verdict.tree.words()[1:] == tuple(words.split()[1:])


def test_only_among_roman_letters_may_an_english_word_be_its_loan(make_pair):
    pair = make_pair(
        "(S (NP (PRP I)) (VP (VBD took) (NP (DT the) (NN ticket))))", "मैंने टिकट लिया", "0-0 1-2 3-1"
    )
    options = {"pair": "en-hi", "theory": "matrix", "frame": "en"}
    assert not explain(pair, "I took the ticket.", **options).allowed
    assert explain(pair, "I took the tikat", **options).allowed


def test_spanish_is_read_without_accents(make_pair):
    pair = make_pair(
        "(S (NP (PRP He)) (VP (VBD bought) (NP (DT a) (JJ small) (NN lamp))))",
        "Él compró una lámpara pequeña",
        "0-0 1-1 2-2 3-4 4-3",
    )
    verdict = explain(pair, "he bought una lampara pequena", pair="en-es")
    assert verdict.allowed and verdict.tree.words()[-2:] == ("lámpara", "pequeña")
    refused = explain(pair, "El compro una lampara small", pair="en-es")
    assert (refused.readable, refused.allowed, refused.node) == (True, False, "JJ “small”")


@pytest.mark.parametrize(
    ("mixed", "theory", "node", "missing"),
    [
        ("केनजी big चीज़ बचाई", "matrix", "JJ “big”", ("ने",)),
        ("Kenji saved big cheez", "ec", "“saved big”", ("the",)),
        ("Kenji ne badi cheez save ki", "ec", "“save ki”", ()),
    ],
)
def test_the_blame_falls_on_typed_words(make_pair, mixed, theory, node, missing):
    verdict = explain(make_pair(*SAVED), mixed, pair="en-hi", theory=theory)
    assert (verdict.readable, verdict.node, verdict.missing) == (True, node, missing)
    assert all(f"“{words}” is missing" in verdict.rule for words in missing)


@pytest.mark.parametrize(
    ("mixed", "theory", "frame", "node", "span", "cure"),
    [
        ("I bought un red car", "matrix", "en", "DT “un”", (2, 3), "“a” would fit here"),
        ("I bought un red car", "natural", None, "DT “un”", (2, 3), "“a” would fit here"),
        ("Yo compré a coche rojo", "matrix", "es", "DT “a”", (2, 3), "“un” would fit here"),
        ("I bought un red car", "matrix", "es", "“I bought”", (0, 2), "“Yo compré” would fit"),
        ("Yo compré un red coche", "matrix", "es", "NN “coche”", (4, 5), "“car” would fit here"),
    ],
)
def test_the_blame_falls_on_the_word_whose_change_would_mend_the_sentence(
    make_pair, mixed, theory, frame, node, span, cure
):
    pair = make_pair(
        "(S (NP (PRP I)) (VP (VBD bought) (NP (DT a) (JJ red) (NN car))))",
        "Yo compré un coche rojo",
        "0-0 1-1 2-2 3-4 4-3",
    )
    verdict = explain(pair, mixed, pair="en-es", theory=theory, frame=frame)
    assert (verdict.node, verdict.span) == (node, span)
    assert cure in verdict.rule


@pytest.mark.parametrize("language", ["en-hi", "en-es"])
def test_the_change_is_as_small_as_any_route_allows(noisy_pairs, language):
    rng, compared = random.Random(0), 0
    for pair in noisy_pairs(language, 60, seed=4):
        paired = project_pair(pair, load_pair(language))
        (theory,) = make_theories(paired, ["natural"], None, ())
        words = rng.sample([*pair.english, *pair.translation], len(pair.english))
        typed = TypedSentence(" ".join(words), paired, ())
        own = [typed.letters.text[word.start : word.end] for word in typed.words]
        is_literal = all(typed.letters.text.startswith(w, at) for at, w in typed.letters.aliases)
        if theory.candidate_count() < 300 and len(own) < 8 and is_literal:
            said = ([spelled([w]) for leg in way for w in leg.words] for way in walk(theory.routes))
            least = min(edit_distance(own, list(filter(None, one))) for one in said)
            changes = least_changes(theory.routes, typed)
            assert sum(max(one.end - one.start, len(one.said)) for one in changes) == least
            compared += 1
    assert compared > 5


def test_a_lost_case_marker_is_named(make_pair):
    pair = make_pair("(S (NP (NNP Kenji)) (VP (VBD sang)))", "केनजी ने गाया", "0-0 1-2")
    verdict = explain(pair, "Kenji गाया", pair="en-hi")
    assert (verdict.allowed, verdict.rule, verdict.safeguard) == (True, None, "case-marker")
    assert "the safeguard case-marker holds it back" in str(verdict)


def test_a_theory_does_not_refuse_what_is_only_unlikely(make_pair):
    pair = make_pair(
        "(S (S (NP (PRP I)) (VP (VBD left))) (CC but) (S (NP (PRP it)) (VP (VBD rained))))",
        "Yo salí pero llovió",
        "0-0 1-1 2-2 4-3",
    )
    verdict = explain(pair, "I left pero it rained", pair="en-es")
    assert (verdict.allowed, verdict.safeguard) == (True, None)
    assert 0 < verdict.score < 1


@pytest.mark.parametrize("language", ["en-hi", "en-es"])
@pytest.mark.parametrize("theory", ["ec", "matrix", "natural"])
def test_whatever_is_generated_is_allowed(noisy_pairs, language, theory):
    pairs = list(noisy_pairs(language, 200, seed=2))
    outcomes = generate(pairs, pair=language, theories=[theory], k=2)
    sentences = [one for one in outcomes if isinstance(one, MixedSentence)]
    outcomes = generate(pairs[:60], pair=language, theories=[theory], romanize=language == "en-hi")
    sentences += [without_marks(one) for one in outcomes if isinstance(one, MixedSentence)]
    assert sentences
    for one in sentences:
        verdict = explain(pairs[one.line - 1], " ".join(one.tokens), pair=language, theory=theory)
        assert verdict.allowed and not verdict.safeguard, (one.tokens, str(verdict))


def without_marks(sentence):
    decomposed = (unicodedata.normalize("NFD", token) for token in sentence.tokens)
    return replace(sentence, tokens=[re.sub("[\u0300-\u036f]", "", one) for one in decomposed])


@pytest.mark.parametrize("language", ["en-hi", "en-es"])
@pytest.mark.parametrize("theory", ["ec", "matrix", "natural"])
def test_a_damaged_sentence_is_blamed_only_where_it_has_words(noisy_pairs, language, theory):
    pairs, rng, blamed = list(noisy_pairs(language, 150, seed=3)), random.Random(0), 0
    for one in generate(pairs, pair=language, theories=["ec", "natural"], k=3):
        if isinstance(one, MixedSentence):
            words = list(one.tokens)
            moved = words.pop(rng.randrange(len(words)))
            words.insert(rng.randrange(len(words) + 1), rng.choice([moved, ""]))
            verdict = explain(pairs[one.line - 1], " ".join(words), pair=language, theory=theory)
            if verdict.node:
                quoted = letters_of(verdict.node.partition("“")[2])
                assert quoted and quoted in letters_of("".join(words))
                blamed += 1
    assert blamed > 20


@pytest.mark.parametrize("theory", ["ec", "natural"])
def test_a_bracket_without_a_label_in_a_given_tree_ends_nothing(make_pair, theory):
    pair = make_pair(
        "(S (NP (PRP I)) (VP (VBD ate) ( (IN with) (NN rice))))",
        "Yo comí con arroz",
        "0-0 1-1 2-2 3-3",
    )
    assert explain(pair, "Yo comí con rice", pair="en-es", theory=theory).allowed
