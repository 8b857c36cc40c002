import json
import re
import subprocess
import sys

import pytest

from cmtrees import CmtreesError, parse_tree, score_trees
from cmtrees.pipeline.evaluate import evaluate

GOLD = "(ROOT (S (NP_h (NN_h chai)) (VP (VBZ is) (JJ hot)) (. .)))\n"
PREDICTED = "(ROOT (S (NP_e (NN_h chai)) (VBZ is) (NN hot) (. .)))\n"
FLAT = "(ROOT (D (NOUN chai) (AUX is) (ADJ hot) (PUNCT .)))\n"
CONLLU = "# text = a b\n1\ta\t_\tX\t_\t_\t2\tdep\t_\t_\n2\tb\t_\tX\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture
def run(cli, write):
    def run_on(gold, predicted, *options):
        return cli("evaluate", write("gold", gold), write("predicted", predicted), *options)

    return run_on


def test_trees(run):
    scores = json.loads(run(GOLD, PREDICTED, "--json", "--per-sentence").out)
    keys = ("precision", "recall", "f1", "f1_without_language", "one_bracket_f1", "tagging")
    assert [scores[key] for key in keys] == pytest.approx([50, 100 / 3, 40, 80, 50, 200 / 3])
    assert scores["by_length"]["1-10"]["f1"] == scores["per_sentence"][0]["f1"] == 40
    assert json.loads(run(GOLD, PREDICTED, "--json", "--unlabelled").out)["f1"] == 80
    assert re.search(
        r"F1 +80.00.*\nOne-bracket F1 +50.00", run(GOLD, PREDICTED, "--unlabelled").out
    )


def test_flat_trees_meet_labelled_ones_only_without_labels(run):
    assert json.loads(run(FLAT, GOLD, "--json", "--unlabelled").out)["f1"] == 50
    sides = [parse_tree(FLAT)], [parse_tree(GOLD)]
    assert score_trees(*sides, labelled=False).f1 == 50
    with pytest.raises(CmtreesError, match="score_phrases"):
        score_trees(*sides)


def test_brackets_against_dependency_trees(run, write, tmp_path):
    def conllu(*heads):
        rows = (f"{n}\tw\t_\tX\t_\t_\t{head}\tdep\t_\t_\n" for n, head in enumerate(heads, 1))
        return "".join(rows) + "\n"

    gold = conllu(2, 3, 0, 5, 3) + conllu(2, 1)
    tree = "(S (NP (X w) (X w)) (VP (VP (X w) (X w)) (X w)))\n"
    for predicted in (tree, tree + "(S (X w) (X w))\n"):
        scores = json.loads(run(gold, predicted, "--json", "--per-sentence").out)
        found = [scores[key] for key in ("phrases_found", "crossing", "left_out")]
        assert found == pytest.approx([50, 100 / 3, 1])
    report = tmp_path / "report.html"
    result = run(gold, tree, "--compare", write("other", tree), "--report", report)
    assert re.search(r"Phrases found +50.00 +50.00 +\+0.00", result.out)
    assert "Phrases found" in report.read_text("utf-8")
    assert "in one format" in run(gold, tree, "--compare", write("other", gold)).err


def test_confusions(write):
    trees = evaluate(write("gold", GOLD), write("predicted", PREDICTED))
    assert trees.label_confusions() == {("NP_h", "NP_e"): 1}
    assert trees.tag_confusions() == {("JJ", "NN"): 1}
    arcs = evaluate(write("gold", CONLLU), write("predicted", CONLLU.replace("dep", "obj")))
    assert (arcs.label_confusions(), arcs.tag_confusions()) == ({("dep", "obj"): 1}, {})


def test_dependencies_from_a_pipe(cli, write):
    run = cli(
        "evaluate", write("gold", CONLLU), "-", "--json", stdin=CONLLU.replace("0\tr", "1\tr")
    )
    scores = json.loads(run.out)
    assert [scores[key] for key in ("uas", "las", "upos", "cycles")] == [50, 50, 100, 100]


def test_two_systems(run, write):
    options = ("--compare", write("other", PREDICTED * 20))
    test = json.loads(run(GOLD * 20, GOLD * 20, *options, "--json").out)["comparison"]["f1"]
    assert test["difference"] == 60
    assert test["p_value"] < 0.01
    assert "+60.00" in run(GOLD * 20, GOLD * 20, *options).out


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (GOLD * 2, GOLD + GOLD.replace("hot", "cold"), "predicted, line 2: word 3 is 'cold'"),
        (GOLD * 2, GOLD + "\n", "it has 1 sentences where"),
        (GOLD * 2, GOLD + GOLD[:-2], "predicted, line 2: the tree lacks"),
        (CONLLU * 2, CONLLU + CONLLU.replace("\tb", "\tc"), "predicted, line 7: word 2 is 'c'"),
        (CONLLU.replace("2\tdep", "_\tdep"), CONLLU, "gold, line 2: the word has no head"),
        (GOLD, CONLLU, "convert-deps"),
        (CONLLU, GOLD, "predicted, line 1: word 1 is 'chai'"),
        (CONLLU * 2, "(S (X a) (X b))", "it has 1 sentences where"),
        (CONLLU.replace("2\tdep", "_\tdep"), "(S (X a) (X b))", "gold, line 1: word 1 has no"),
        (FLAT, GOLD, "the gold trees are flat"),
        (GOLD, FLAT, "the predicted trees are flat"),
        (GOLD, "chai is hot", "cannot be scored"),
    ],
    ids=range(12),
)
def test_faults_are_named(run, gold, predicted, message):
    result = run(gold, predicted)
    assert (result.status, result.out) == (1, "")
    assert message in result.err


def test_params_skip_blank_lines_and_count_errors(run, write):
    params = write("a.prm", "DELETE_LABEL ROOT\nDELETE_LABEL .\nMAX_ERROR 1\n")
    predicted = PREDICTED + "\n" + GOLD.replace("hot", "cold") + GOLD[:-2] + "\n"
    result = run(GOLD * 4, predicted, "--params", params, "--json")
    scores = json.loads(result.out)
    assert [scores[key] for key in ("scored", "skipped", "errors", "f1")] == [1, 1, 2, 40]
    assert "line 3" in result.err
    assert "MAX_ERROR" in run(GOLD * 3, "(S (A a))\n" * 3, "--params", params).err
    assert "line 1: 'DELETE'" in run(GOLD, GOLD, "--params", write("b.prm", "DELETE .")).err
    indented = (GOLD.replace(" (VP", "\n  (VP") + "\n") * 2
    assert json.loads(run(indented, PREDICTED * 2, "--params", params, "--json").out)["f1"] == 40


@pytest.mark.parametrize(
    ("name", "params", "report"),
    [("sample/sample", "sample/sample.prm", "rsl"), ("bug/bug", "new.prm", "rsl-new")],
)
def test_evalbs_own_reports(cli, shared_data, name, params, report):
    folder = shared_data / "evalb"
    files = (folder / f"{name}.gld", folder / f"{name}.tst", "--params", folder / params)
    scores = json.loads(cli("evaluate", *files, "--json", "--per-sentence").out)
    table, totals = (folder / f"{name}.{report}").read_text().split("=== Summary ===")
    keys = ["sentences", "errors", "skipped", "scored", "recall", "precision", "complete_match"]
    keys += ["average_crossing", "no_crossing", "two_or_fewer_crossing", "tagging"]
    expected = re.findall(r"(?<!FMeasure       )= +([0-9.]+)", totals)
    found = [part[key] for part in (scores, scores["up_to_cutoff"]) for key in keys]
    assert found == pytest.approx(list(map(float, expected)), abs=0.005)
    rows = [line.split() for line in table.splitlines()[3:-2]]
    keys = ["matched_brackets", "gold_brackets", "predicted_brackets", "crossing_brackets"]
    for row, ours in zip(rows, scores["per_sentence"], strict=True):
        assert ours["length"] == int(row[1])
        assert ours["status"] == ("scored", "error", "skipped")[int(row[2])]
        assert [ours.get(key, 0) for key in keys] == list(map(int, row[5:9]))


def test_the_light_commands_never_import_torch(write):
    path = str(write("a.conllu", CONLLU))
    commands = [["evaluate", path, path], ["stats", path], ["convert-deps", path]]
    script = (
        "import sys; from cmtrees.cli.main import app\n"
        f"for command in {commands!r}: app(command, standalone_mode=False)\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
