from collections import Counter

from cmtrees.corpora.splits import Splitter, split_of

SENTENCES = [f"Room {number} isn't (quite) ready." for number in range(4000)]


def test_shares_are_ninety_five_and_five():
    counts = Counter(map(split_of, SENTENCES))
    assert 160 < counts["dev"] < 240
    assert 160 < counts["test"] < 240


def test_splits_never_move_between_releases():
    assert [n for n in range(60) if split_of(SENTENCES[n]) == "test"] == [11, 21, 34, 41, 48]


def test_case_punctuation_and_tokenising_do_not_matter():
    for number, sentence in enumerate(SENTENCES[:300]):
        assert split_of(f"ROOM {number} is n’t ( quite ) ready !") == split_of(sentence)


def test_twins_of_twins_stay_together_in_any_order():
    chains = [[f"{who} owns {n} hats" for who in ("He", "She", "Ana")] for n in range(200)]
    twins = [pair for a, b, c in chains for pair in ((a, b), (c, b))]
    forward, backward = Splitter(twins), Splitter(twins[::-1])
    assert any(len({*map(split_of, chain)}) > 1 for chain in chains)
    for chain in chains:
        assert len({one.split_of(text) for one in (forward, backward) for text in chain}) == 1
    assert all(forward.split_of(text) == split_of(text) for text in SENTENCES[:100])
