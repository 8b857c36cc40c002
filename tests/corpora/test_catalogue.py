import re

import pytest

from cmtrees.corpora.catalogue import catalogue
from cmtrees.corpora.splits import SPLITS, sentence_key
from cmtrees.pipeline.corpus import corpus_files


@pytest.fixture
def lines(shared_data, tmp_path, monkeypatch):
    monkeypatch.setenv("CMTREES_CACHE", str(tmp_path))

    def read(name, pair=None):
        files = corpus_files(name, pair=pair, data=shared_data)
        return [file.read_text("utf-8").split("\n")[:-1] for file in files]

    return read


@pytest.mark.parametrize("corpus", catalogue().values(), ids=catalogue())
def test_every_file_that_an_entry_names_is_pinned(corpus):
    named = [f for code in corpus.languages for files in corpus.side_files(code) for f in files]
    for pattern in filter(None, (corpus.files, corpus.split_list, *corpus.parts.values())):
        assert corpus.matching(pattern)
        named += corpus.matching(pattern)
    assert named
    for file in () if corpus.by_hand else named:
        assert re.fullmatch("[0-9a-f]{40}", corpus.pins()[file].commit)


def test_every_corpus_has_its_pinned_hashes(lines):
    for corpus in catalogue().values():
        for pair in [f"en-{code}" for code in corpus.languages] or [None]:
            assert len(lines(corpus.name, pair)) == (2 if pair else 1)


@pytest.mark.parametrize(
    ("name", "hindi", "spanish"),
    [("ntrex", 1997, 1997), ("tico19", 3071, 3071), ("cocoa-mt", 2000, 2000),
     ("mt-geneval", 4495, 4630), ("tatoeba-challenge", 5000, 16583)],
)  # fmt: skip
def test_splits_hold_every_pair_and_share_no_sentence(lines, name, hindi, spanish):
    places = {}
    for pair, size in (("en-hi", hindi), ("en-es", spanish)):
        parts = {split: lines(f"{name}:{split}", pair) for split in SPLITS}
        assert [sum(len(part[side]) for part in parts.values()) for side in (0, 1)] == [size] * 2
        for split, (english, _) in parts.items():
            assert not any("<sep>" in line for line in english)
            assert all(places.setdefault(sentence_key(line), split) == split for line in english)


def test_only_the_masked_tweets_and_the_odd_hindi_trees_are_offered_for_training(lines):
    def ids(name):
        return [line for line in lines(name)[0] if line.startswith("# sent_id")]

    assert ids("hi-pud-odd") == ids("pud:hi")[::2]
    assert len(ids("bhat-masked")) == lines("bhat-masked")[0].count("# masked = yes") == 1256


def test_gender_twins_share_a_split(lines, shared_data):
    places = {line: s for s in SPLITS for line in lines(f"mt-geneval:{s}", "en-hi")[0]}
    folder = shared_data / "parallel" / "mt-geneval"
    feminine, masculine = (
        (folder / f"geneval-sentences-{gender}-dev.en_hi.en").read_text("utf-8").splitlines()
        for gender in ("feminine", "masculine")
    )
    assert [places[line.strip()] for line in feminine] == [places[m.strip()] for m in masculine]


def test_gum_follows_its_makers_splits(lines):
    parts = [lines(f"gum-dep:{split}")[0] for split in SPLITS]
    assert sum(line.startswith("# sent_id") for part in parts for line in part) == 13263
    assert "# newdoc id = GUM_bio_byron" in parts[1]
