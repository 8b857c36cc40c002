"""Floors on generation and projection, from stored trees and links. No model is loaded."""

import random
from dataclasses import replace

import pytest

from cmtrees import MixedSentence, Projection, generate, project
from cmtrees.core.dependencies import tree_fault
from cmtrees.core.pairs import link_score, scored_link
from cmtrees.io.formats.links import PossibleLink
from cmtrees.pipeline.generate import THEORIES

from . import sets

K = 5
CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"}

# Percentages. Every theory has the same floors, so that a new one is held to them too.
GENERATION_FLOORS = {
    "hi": {
        "pairs that yield": 89,
        "sentences asked for": 48,
        "sentences that keep the content": 96,
    },
    "es": {
        "pairs that yield": 92,
        "sentences asked for": 70,
        "sentences that keep the content": 96,
    },
}
SURVIVAL_FLOORS = {
    "hi": {"brackets kept": 96, "links kept": 81},
    "es": {"brackets kept": 97, "links kept": 89},
}
ATTACHMENT_FLOORS = {
    "hi": {"UAS": 94, "LAS": 88, "UPOS": 93},
    "es": {"UAS": 93, "LAS": 89, "UPOS": 95},
}

pytestmark = pytest.mark.parametrize("code", sets.CODES)


def with_shuffled_links(pairs):
    """As many links, with the same scores, but to other words of the translation."""
    draw = random.Random(0)
    for pair in pairs:
        places = draw.sample(range(len(pair.translation)), len(pair.translation))
        links = (scored_link(link[0], places[link[1]], link_score(link)) for link in pair.links)
        yield replace(pair, links=tuple(sorted(links)))


def with_shuffled_words(pairs):
    """The translation in another order, with every link still at its word."""
    draw = random.Random(0)
    for pair in pairs:
        order = draw.sample(range(len(pair.translation)), len(pair.translation))
        links = tuple(sorted((here, order.index(there)) for here, there in pair.links))
        yield replace(pair, translation=tuple(pair.translation[n] for n in order), links=links)


def keeps_content(sentence, pair, links, code):
    """Whether, by the labelled links, no content word is lost or said in both languages."""
    said = set(sentence.origins)
    for place, word in enumerate(pair.dependencies.words):
        sure = [link for link in links if link[0] == place and not isinstance(link, PossibleLink)]
        translated = [(code, there) in said for _, there in sure]
        is_faulty = all(translated) if ("en", place) in said else not any(translated)
        if word.upos in CONTENT and sure and is_faulty:
            return False
    return True


def generation_scores(pairs, code, theory, **options):
    outcomes = generate(pairs, pair=f"en-{code}", theories=[theory], k=K, **options)
    sentences = [one for one in outcomes if isinstance(one, MixedSentence)]
    assert all({"en", code} <= set(one.languages) for one in sentences)
    labelled = dict(enumerate(sets.labelled_links(code), 1))
    kept = [
        keeps_content(one, pairs[one.line - 1], labelled[one.line], code)
        for one in sentences
        if one.line in labelled
    ]
    return {
        "pairs that yield": 100 * len({one.line for one in sentences}) / len(pairs),
        "sentences asked for": 100 * len(sentences) / (K * len(pairs)),
        "sentences that keep the content": 100 * sum(kept) / max(len(kept), 1),
    }


def survival_scores(pairs, code):
    found = list(project(pairs, pair=f"en-{code}"))
    brackets = sum(one.kept_brackets for one in found) / sum(one.brackets for one in found)
    links = sum(len({*a.links} & {*b.english.links}) for a, b in zip(pairs, found, strict=True))
    return {
        "brackets kept": 100 * brackets,
        "links kept": 100 * links / sum(len(pair.links) for pair in pairs),
    }


def attachment_scores(pairs, code):
    gold = sets.labelled_dependencies(f"translations-{code}")
    found = project(pairs[: len(gold)], pair=f"en-{code}", dependencies=True)
    return sets.arc_scores(gold, [one.translation.dependencies for one in found])


@pytest.mark.parametrize("theory", THEORIES)
def test_generation_is_above_its_floors(code, theory):
    scores = generation_scores(sets.pairs(code), code, theory)
    assert not sets.below(GENERATION_FLOORS[code], scores)


@pytest.mark.parametrize("theory", THEORIES)
def test_generation_from_shuffled_links_is_below_them(code, theory):
    shuffled = list(with_shuffled_links(sets.pairs(code)))
    below = sets.below(GENERATION_FLOORS[code], generation_scores(shuffled, code, theory))
    assert {"pairs that yield", "sentences asked for"} <= set(below)
    # The safeguards let so few of these through that the content of the rest says little.
    unguarded = generation_scores(shuffled, code, theory, without="all")
    assert "sentences that keep the content" in sets.below(GENERATION_FLOORS[code], unguarded)


def test_projection_is_above_its_floors(code):
    pairs = sets.pairs(code)
    assert not sets.below(SURVIVAL_FLOORS[code], survival_scores(pairs, code))
    assert not sets.below(ATTACHMENT_FLOORS[code], attachment_scores(pairs, code))


def test_projection_onto_shuffled_words_or_through_shuffled_links_is_below_them(code):
    """Shuffled links cost no brackets, as projection gives up the links instead."""
    scores = survival_scores(list(with_shuffled_words(sets.pairs(code))), code)
    assert sets.below(SURVIVAL_FLOORS[code], scores) == scores
    scores = attachment_scores(list(with_shuffled_links(sets.pairs(code))), code)
    assert sets.below(ATTACHMENT_FLOORS[code], scores) == scores


@pytest.mark.parametrize("changed", [list, with_shuffled_links, with_shuffled_words])
def test_every_paired_tree_reads_back_as_both_sentences(code, changed):
    pairs = list(changed(sets.pairs(code)))
    for pair, one in zip(pairs, project(pairs, pair=f"en-{code}", dependencies=True), strict=True):
        assert isinstance(one, Projection), one
        assert one.english.tree.words() == pair.english
        assert one.translation.tree.words() == pair.translation
        assert tree_fault(one.translation.dependencies.heads()) is None


@pytest.mark.parametrize("theory", THEORIES)
def test_every_sentence_has_whole_trees_over_its_own_words(code, theory):
    outcomes = generate(sets.pairs(code), pair=f"en-{code}", theories=[theory], dependencies=True)
    for one in outcomes:
        if isinstance(one, MixedSentence):
            assert one.tree.words() == one.dependencies.forms() == one.tokens
            assert tree_fault(one.dependencies.heads()) is None
        else:
            assert not one.faulty, one
