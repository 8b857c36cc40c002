import tracemalloc

import pytest

from cmtrees import CmtreesError, SentencePair, Skipped, read_pairs
from cmtrees.languages import load_language, load_pair
from cmtrees.pipeline.filters import choose_filters, filter_pairs


def reasons(pairs, **options):
    return [getattr(item, "reason", None) for item in filter_pairs(pairs, **options)]


@pytest.mark.parametrize(
    ("pair", "english", "translation", "reason"),
    [
        ("en-hi", "Save the file.", "save the file।", "untranslated"),
        (
            "en-es",
            "Page 3 of the well-known book",
            "Page 4 of the well-known book!",
            "untranslated",
        ),
        ("en-hi", "I drink tea", "main chai peeta hoon", "wrong script"),
        ("en-hi", "I drink tea", "আমি চা খাই।", "wrong script"),
        ("en-hi", "I drink tea daily", "I drink tea", "wrong script"),
        ("en-hi", "मैं चाय पीता हूँ", "मैं दूध पीता हूँ", "wrong script"),
        ("en-es", "I drink tea", "Я пью чай", "wrong script"),
        ("en-es", "Yes", "sí " * 9, "length ratio"),
        ("en-hi", "word " * 30, "एक शब्द", "length ratio"),
        ("en-es", "Yes", "sí " * 8, None),
        ("en-hi", "Open Microsoft Visual Studio Code", "Microsoft Visual Studio Code खोलें", None),
        ("en-hi", "See the link", "देखें https://a.example/x @news #today", None),
        ("en-es", "Moscow is big", "Moscú (Москва) es grande, n.º 1", None),
        ("en-hi", "1 2 3", "१ २ ३", None),
    ],
)
def test_each_filter(pair, english, translation, reason):
    given = [
        SentencePair(load_language("en").tokenize(english), load_pair(pair).tokenize(translation))
    ]
    assert reasons(given, pair=pair) == [reason]
    assert reasons(given, pair=pair, drop=()) == [None]


def test_duplicates_go_only_when_asked():
    pairs = [("A cat.", "Un gato."), ("A cat.", "Una gata."), ("a  cat .", "un gato .")]
    assert reasons(pairs, pair="en-es") == [None] * 3
    results = list(filter_pairs(pairs, pair="en-es", drop=["duplicates"]))
    assert results[2] == Skipped(3, "duplicate", "it repeats pair 1")
    assert [type(one) for one in results[:2]] == [SentencePair] * 2


def test_the_duplicate_filter_is_exact_and_small():
    pairs = (SentencePair((f"a{n % 40_000}",), ("b",), line=n) for n in range(45_000))
    results = filter_pairs(pairs, pair="en-es", drop="duplicates")
    tracemalloc.start()
    for number, result in zip(range(45_000), results, strict=False):
        assert isinstance(result, Skipped) == (number >= 40_000)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 25 * 40_000


def test_choosing_filters():
    assert choose_filters(drop=["Duplicates"], keep=["all"]) == ["duplicates"]
    assert choose_filters(drop=["all"], keep=["script", "ratio"]) == ["untranslated", "duplicates"]
    with pytest.raises(CmtreesError, match="no filter 'long'"):
        choose_filters(drop=["long"], keep=[])
    with pytest.raises(CmtreesError, match="both name ratio"):
        choose_filters(drop=["ratio"], keep=["ratio"])


def test_the_command_counts_and_lists_them(cli, write, tmp_path):
    sides = ["बिल्ली कुत्ता", "cat dog", "billi kutta", "बिल्ली " * 12, "बिल्ली कुत्ता"]
    rows = "".join(f"(S (NN cat) (NN dog))\t{side}\t0-0 1-1\n" for side in sides)
    command = "generate", "--pair", "en-hi", write("a.tsv", f"tree\thi\tlinks\n{rows}")
    run = cli(*command, "--drop", "duplicates", "--skipped", tmp_path / "skipped")
    names = ["untranslated", "wrong script", "length ratio", "duplicate"]
    listed = [line.split("\t")[:2] for line in (tmp_path / "skipped").read_text().splitlines()]
    assert listed == [[str(line), name] for line, name in enumerate(names, 2)]
    assert all(f"1 skipped: {name}" in run.err for name in names)
    assert "from 2 of 5 pairs" in cli(*command).err
    assert "wrong script" not in cli(*command, "--keep", "script").err


@pytest.mark.parametrize(
    ("code", "pattern"), [("hi", "newstest2019-ref.hin.txt"), ("es", "newstest2019-ref.spa.txt")]
)
def test_news_loses_only_lines_that_were_copied(shared_data, code, pattern):
    folder = shared_data / "parallel" / "ntrex"
    pairs = read_pairs(folder / "newstest2019-src.eng.txt", folder / pattern, pair=f"en-{code}")
    dropped = list(filter(None, reasons(pairs, pair=f"en-{code}")))
    assert dropped == ["untranslated"] * {"hi": 1, "es": 4}[code]
