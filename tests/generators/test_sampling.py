import random
from statistics import mean

import pytest

from cmtrees import SentencePair, Tree, generate
from cmtrees.scoring.mixing import code_mixing_index, switch_point_fraction


def long_pairs(count, phrases=5):
    """Clauses of adjective-noun phrases, word for word alike in order."""
    for line in range(1, count + 1):
        tags = ["JJ", "NN"] * phrases
        leaves = [Tree(tag, word=f"w{line}x{n}") for n, tag in enumerate(tags)]
        nouns = [Tree("NP", tuple(leaves[n : n + 2])) for n in range(0, len(leaves), 2)]
        tree = Tree("ROOT", (Tree("S", (*nouns, Tree("VBD", word="ran"))),))
        words = tuple(f"श{line}क{n}" for n in range(len(tags) + 1))
        links = tuple((n, n) for n in range(len(words)))
        yield SentencePair(tree.words(), words, tree, links, line=line)


def languages(pairs, **options):
    return [sentence.languages for sentence in generate(pairs, pair="en-hi", **options)]


@pytest.mark.parametrize("theory", ["ec", "matrix"])
def test_samples_are_different_and_among_all(paper, mix, theory):
    allowed = mix(paper, theories=[theory])
    for seed in range(20):
        sample = generate([paper], pair="en-hi", theories=[theory], seed=seed, k=500)
        texts = [" ".join(sentence.tokens) for sentence in sample]
        assert len(texts) == len(set(texts)) >= 3
        assert set(texts) <= set(allowed)


@pytest.mark.parametrize("theory", ["ec", "matrix", "natural"])
@pytest.mark.parametrize("likeliest", [False, True])
def test_k_is_not_filled_with_unlikely_sentences(make_pair, mix, theory, likeliest):
    tree = "(S (NP (PRP I)) (VP (VBP am) (NP (DT a) (NN student))))"
    pair = make_pair(tree, "मैं एक छात्र हूँ", "0-0 1-3 2-1 3-2")
    assert "मैं am a student" in mix(pair)
    for seed in range(10):
        options = {"theories": [theory], "seed": seed, "likeliest": likeliest}
        texts = [one.text for one in generate([pair], pair="en-hi", **options)]
        assert "मैं एक student हूँ" in texts and "मैं am a student" not in texts


def test_a_long_pair_still_fills_k():
    assert len(list(generate(long_pairs(10), pair="en-hi"))) >= 45


def test_a_noun_switches_more_readily_than_a_determiner(paper):
    samples = [next(generate([paper], pair="en-hi", seed=seed)).tokens for seed in range(100)]
    lone_noun = sum({"एक", "paper", "आज"} <= set(tokens) for tokens in samples)
    lone_determiner = sum({"a", "पेपर", "आज"} <= set(tokens) for tokens in samples)
    assert lone_noun > 3 * lone_determiner + 5


def test_a_pair_gives_the_same_sentences_wherever_it_stands():
    pairs = list(long_pairs(6))
    shuffled = random.Random(0).sample(pairs, 6)
    assert set(generate(pairs, pair="en-hi")) == set(generate(shuffled, pair="en-hi"))


@pytest.mark.parametrize("theory", ["ec", "matrix"])
@pytest.mark.parametrize(("rate", "share"), [(0.2, 0.3), (0.5, 0.5)])
def test_the_rates_can_be_set(theory, rate, share):
    found = languages(long_pairs(20), theories=[theory], switch_rate=rate, english_share=share)
    assert mean(map(switch_point_fraction, found)) == pytest.approx(rate, abs=0.03)
    assert mean(one.count("en") / len(one) for one in found) == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize("pattern", ["hhhhheeeehh", "hehhehhehhh"])
def test_sentences_mix_like_a_corpus(write, pattern):
    codes = [{"h": "hi", "e": "en"}[letter] for letter in pattern]
    corpus = write("real.txt", (" ".join(f"word/{code}" for code in codes) + "\n") * 3)
    found = languages(long_pairs(20), like=corpus)
    for measure, tolerance in (switch_point_fraction, 0.03), (code_mixing_index, 4):
        assert mean(map(measure, found)) == pytest.approx(measure(codes), abs=tolerance)
