import json
import subprocess
import sys
from pathlib import Path

import nltk
import pytest

GERMAN = Path(__file__).parents[3] / "examples" / "de.toml"
TREE = (
    "(ROOT (S (NP (PRP We)) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper))"
    " (NP (NN today)))) (. .)))\n"
)
HINDI = "हम आज एक पेपर प्रस्तुत करेंगे ।\n"
LINKS = "0-0 1-5 2-4 3-2 4-3 5-1 6-6\n"


@pytest.fixture
def inputs(write):
    def files(trees=TREE, translation=HINDI, links=LINKS, pair="en-hi"):
        paths = write("en.trees", trees), write("other.txt", translation)
        return ["--pair", pair, *paths, "--alignments", write("links.txt", links)]

    return files


def test_trees_read_back_and_the_summary_counts(cli, inputs):
    run = cli("generate", *inputs(), "--all")
    assert run.status == 0
    assert [nltk.Tree.fromstring(line).label() for line in run.out.splitlines()] == ["ROOT"] * 14
    assert "14 sentences from 1 of 1 pairs" in run.err


def test_a_huge_k_gives_every_sentence_when_there_are_fewer(cli, inputs):
    every = cli("generate", *inputs(), "--all").out.splitlines()
    assert sorted(cli("generate", *inputs(), "-k", 200_000).out.splitlines()) == sorted(every)
    assert len(every) == 14


def test_the_seed_decides_the_sample(cli, inputs):
    first, again, *others = (
        cli("generate", *inputs(), "-k", 1000, "--seed", n).out for n in (1, 1, *range(2, 9))
    )
    assert first == again
    assert set(others) != {first}


def test_the_formats_hold_the_same_sentence(cli, inputs):
    out = {
        name: cli("generate", *inputs(), "--all", "--format", name).out.splitlines()
        for name in ("trees", "text", "tagged", "jsonl")
    }
    index = out["text"].index("हम will present एक पेपर today.")
    assert out["tagged"][index] == "हम/hi will/en present/en एक/hi पेपर/hi today/en ./other"
    record = json.loads(out["jsonl"][index])
    assert record["tree"] == out["trees"][index]
    assert record["origins"][:4] == [["hi", 0], ["en", 1], ["en", 2], ["hi", 2]]
    assert record["links"][:2] == [[0, 0], [1, 5]]
    assert (record["line"], record["translation"]) == (1, HINDI.split())


def test_text_has_one_capital_and_no_stray_spaces(cli, inputs):
    tree = "(S (NP (DT The) (NN dog)) (VP (VBD did) (RB n't) (VP (VB bark))) (. .))\n"
    files = inputs(tree, "No ladró el perro .\n", "0-2 1-3 3-0 4-1 5-4\n", "en-es")
    texts = cli("generate", *files, "--all", "--format", "text").out.splitlines()
    assert {"No ladró the dog.", "El perro didn't bark."} <= set(texts)


def test_romanising_respells_the_words_and_restores_loans(cli, inputs):
    run = cli("generate", *inputs(), "--all", "--romanize", "--format", "jsonl")
    records = [json.loads(line) for line in run.out.splitlines()]
    assert records
    for record in records:
        assert record["tree"].isascii()
        assert "paper" in record["tokens"]
        assert nltk.Tree.fromstring(record["tree"]).leaves() == record["tokens"]
    assert len({tuple(record["tokens"]) for record in records}) == len(records)


def test_a_bad_pair_is_listed_and_shifts_nothing(cli, inputs, tmp_path):
    trees = TREE + TREE[:-3] + "\n" + TREE + TREE + TREE
    files = inputs(trees, HINDI * 5, LINKS * 2 + "\n" + "0-0 1-99\n" + LINKS)
    listing = tmp_path / "skipped.tsv"
    run = cli("generate", *files, "-k", 1, "--format", "jsonl", "--skipped", listing)
    assert run.status == 0
    assert [json.loads(line)["line"] for line in run.out.splitlines()] == [1, 5]
    assert [row.split("\t")[:2] for row in listing.read_text().splitlines()] == [
        ["2", "malformed tree"],
        ["3", "too few links"],
        ["4", "link out of range"],
    ]
    assert "en.trees, line 2" in run.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pair", "en-xx"], "unknown pair 'en-xx'"),
        (["--pair", "hi-en"], "English comes first"),
        (["--theory", "mlf"], "Choose from ec, matrix, natural"),
        (["--frame", "hi"], "Add --theory matrix"),
        (["--theory", "matrix", "--frame", "es"], "Choose en or hi"),
        (["-k", "0"], "at least one"),
        (["-k", "3", "--all"], "contradict"),
        (["--switch-rate", "1.5"], "cannot be reached"),
        (["--switch-rate", "0.99"], "cannot be reached: at best, the switch rate is 0."),
        (["--english-share", "0"], "cannot be reached"),
        (["--pair", "en-es", "--romanize"], "Spanish cannot be romanised"),
    ],
)
def test_a_bad_request_leaves_the_old_output(cli, inputs, write, options, message):
    output = write("out.trees", "earlier\n")
    run = cli("generate", *inputs(), "-o", output, *options)
    assert run.status == 1
    assert message in run.err
    assert output.read_text() == "earlier\n"


def test_a_reference_corpus_needs_word_languages(cli, inputs, write):
    run = cli("generate", *inputs(), "--like", write("plain.trees", TREE))
    assert run.status == 1
    assert "plain.trees: none of its words has a language" in run.err


def test_a_profile_file_adds_a_language(cli, inputs):
    tree = "(S (NP (PRP We)) (VP (VBP have) (VP (VBN bought) (NP (DT the) (NN dog)))))\n"
    files = inputs(tree, "Wir haben den Hund gekauft\n", "0-0 1-1 2-4 3-2 4-3\n", GERMAN)
    out = cli("generate", *files, "--all", "--theory", "matrix").out
    assert "(VP_g (NP (DT_g den) (NN_e dog)) (VBN_g gekauft))" in out


def test_project_reads_both_ways_and_keeps_its_lines(cli, inputs):
    files = inputs(TREE + "(S (NN broken)\n" + TREE, HINDI * 3, LINKS * 3)
    assert cli("project", *files, "--side", "english").out == TREE + "\n" + TREE
    run = cli("project", *files)
    assert nltk.Tree.fromstring(run.out.splitlines()[2]).leaves() == HINDI.split()
    assert "8 of 8 brackets survive" in run.err


def test_given_trees_and_links_need_no_torch(inputs):
    program = (
        "import atexit, sys; from cmtrees.cli.main import main;"
        "atexit.register(lambda: print('torch' in sys.modules)); main()"
    )
    arguments = ["generate", *map(str, inputs()), "--theory", "natural", "--romanize"]
    program = (
        f"from cmtrees.generators.words.lemmas import lemma; assert lemma('went', 'VERB');{program}"
    )
    run = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )
    assert run.stdout.startswith("(ROOT")
    assert run.stdout.endswith("False\n")
