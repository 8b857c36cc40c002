import pytest

from cmtrees import MixedSentence, explain, generate


def test_figure_1d_breaks_rule_2_at_the_noun_phrase(paper):
    verdict = explain(paper, "हम will present एक पेपर आज", pair="en-hi")
    assert not verdict.allowed
    assert verdict.rule.startswith("rule 2")
    assert "NP_h would stand under VP_e" in verdict.rule
    assert (verdict.node, verdict.span) == ("NP “today / आज”", (5, 6))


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
        ("हम will present a banana today", "ec", "“banana” is in neither sentence"),
        ("हम will present a paper पेपर today", "ec", "“पेपर” cannot stand here"),
        ("हम will present a paper", "ec", "missing"),
    ],
)
def test_the_rule_is_named(paper, mixed, theory, cause):
    verdict = explain(paper, mixed, pair="en-hi", theory=theory)
    assert not verdict.allowed
    assert cause in str(verdict)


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
    assert sentences
    for one in sentences:
        verdict = explain(pairs[one.line - 1], " ".join(one.tokens), pair=language, theory=theory)
        assert verdict.allowed and not verdict.safeguard, (one.tokens, str(verdict))
