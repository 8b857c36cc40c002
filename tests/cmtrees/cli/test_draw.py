import json
import re
from xml.etree import ElementTree

import pytest

TREES = "".join(f"(S (NN_e word{number}) (NN_h शब्द))\n" for number in range(1, 6))
CONLLU = "# sent_id = a7\n1\tchai\t_\tNOUN\t_\t_\t0\troot\t_\tLang=hi|Norm=चाय\n\n"
PAIR = {
    "english": ["tea"],
    "links": [[0, 0]],
    "english_tree": "(ROOT (NN tea))",
    "translation_tree": "(ROOT (NN चाय))",
}


def drawn(text):
    return [int(number) for number in re.findall(r"word(\d)", text)]


@pytest.mark.parametrize(
    ("choice", "numbers"),
    [("2", [2]), ("4, 1-2", [1, 2, 4]), ("4-", [4, 5]), ("3 - 99", [3, 4, 5])],
)
def test_choosing_sentences(cli, choice, numbers):
    assert drawn(cli("draw", "-n", choice, stdin=TREES).out) == numbers


@pytest.mark.parametrize(
    ("choice", "message"),
    [("0", "Count from 1"), ("3-2", "'3-2'"), ("", "''"), ("x", "'x'"), ("6", "last is number 5")],
)
def test_a_bad_choice_leaves_the_output_alone(cli, write, choice, message):
    output = write("old.svg", "old")
    run = cli("draw", "-n", choice, "-o", output, stdin=TREES)
    assert (run.status, output.read_text()) == (1, "old")
    assert message in run.err


def test_the_output_name_gives_the_format(cli, write, tmp_path):
    trees = write("a.trees", TREES)
    for name in ("a.SVG", "a.tex"):
        assert cli("draw", trees, "-o", tmp_path / name).status == 0
    assert drawn("".join(ElementTree.parse(tmp_path / "a.SVG").getroot().itertext())) == [
        *range(1, 6)
    ]
    assert (tmp_path / "a.tex").read_text(encoding="utf-8").count(r"\begin{forest}") == 5
    assert ".svg" in cli("draw", trees, "-o", tmp_path / "a.png").err
    assert "would replace" in cli("draw", trees, "-o", trees).err


def test_dependencies(cli):
    assert cli("draw", stdin=CONLLU).out.split() == (
        ["Sentence", "1", "(a7)", "1", "←0", "root", "NOUN", "hi", "chai"]
    )
    assert "चाय" in cli("draw", "--normalised", stdin=CONLLU).out


def test_both_kinds_of_jsonl(cli):
    mixed = {"tokens": ["chai"], "tree": "(ROOT (NN_h chai))"}
    assert cli("draw", stdin=json.dumps(mixed)).out.split()[2:] == ["ROOT", "NN_h", "chai"]
    assert cli("draw", stdin=json.dumps(PAIR)).out.split()[2:] == (
        ["ROOT", "NN", "tea", "0", "0", "चाय", "NN", "ROOT"]
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"links": [[0, 4]]}, "out of range"),
        ({"links": [[0, None]]}, "not a link"),
        ({"links": 3}, '"links"'),
        ({"english_tree": None}, '"english_tree"'),
        ({"translation_tree": "(S (NN a)"}, "lacks 1"),
        ({"english_tree": f"(S {'(X a)' * 2001})"}, "limit of 2,000"),
    ],
)
def test_a_bad_sentence_is_named_and_shifts_no_other(cli, change, cause):
    run = cli("draw", stdin="\n".join(map(json.dumps, [PAIR, PAIR | change, PAIR])))
    assert re.findall(r"Sentence (\d)", run.out) == ["1", "3"]
    assert all(part in run.err for part in ("line 2", cause, "could not be drawn: 1"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("just some words here\n", [], "no trees to draw"),
        ("(S (NN a)\n", [], "no sentence could be drawn"),
        ("(S (NN a))\n" * 501, ["--format", "svg"], "at most 500"),
    ],
)
def test_refusals(cli, text, options, message):
    run = cli("draw", *options, stdin=text)
    assert (run.status, run.out) == (1, "")
    assert message in run.err
