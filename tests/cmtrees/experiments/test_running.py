import json

import pytest

from cmtrees.parsers.loop import Trainer


def table(results, name):
    rows = next(one for one in results["tables"] if one["name"] == name)["rows"]
    return {row["name"]: row["cells"] for row in rows}


def test_figures_are_those_of_evaluate_and_nothing_is_done_twice(cli, toy):
    run = cli("experiment", "toy.toml")
    assert run.out.split() == ["experiments/toy.md", "experiments/toy.json"], run.err
    real, steps = table(toy.results(), "real"), toy.folder / "steps"
    cli("convert-deps", "real.conllu", "-o", "real.trees")

    def evaluated(gold, step, name):
        return json.loads(cli("evaluate", gold, steps / step / name, "--json").out)

    scores = [evaluated("real.trees", s, "predicted.trees") for s in real["Mixed"][0]["steps"]]
    assert real["Mixed"][0]["seeds"] == [one["unlabelled_f1"] for one in scores]
    assert real["Mixed"][1]["value"] == pytest.approx(sum(one["tagging"] for one in scores) / 2)
    # Two brackets, both right, against three in the gold trees.
    assert real["One"][0]["value"] == 80
    assert real["One"][0]["interval"] == pytest.approx([200 / 3, 100])
    assert real["One"][1]["missing"] == "n/a"
    gain = real["Mixed"][1]["value"] - real["English"][1]["value"]
    assert real["Gain"][1]["value"] == pytest.approx(gain)
    found, crossing, converted = table(toy.results(), "phrases")["Span"]
    phrases = evaluated("real.conllu", found["steps"][0], "predicted.trees")
    assert (found["value"], crossing["value"]) == (phrases["phrases_found"], phrases["crossing"])
    assert converted["missing"] == "n/a"  # Its parser writes flat trees.
    converted = table(toy.results(), "phrases")["Penn"][2]
    cli("convert-deps", "real.conllu", "--labelled", "-o", "labelled.trees")
    labelled = evaluated("labelled.trees", converted["steps"][0], "predicted.trees")
    assert converted["value"] == labelled["f1_without_language"] > 0
    uas, near, far = table(toy.results(), "pat")["Unmixed"]
    assert uas["value"] == evaluated("real.conllu", uas["steps"][0], "predicted.conllu")["uas"]
    assert (near["value"], far["missing"]) == (100 - uas["value"], "no such word")

    markdown = (toy.folder / "toy.md").read_text()
    assert "| a\\|b \\<i\\> | 60 | 421,710 |" in markdown
    assert "|  | F1 | UPOS | Paper |" in markdown
    assert "| 41.31 ± 0.50 |" in markdown
    # Two seeds, the English control, Penn style and PaT: the synthetic table shares the first.
    assert len(list(steps.glob("model-*"))) == 5
    finished = toy.finished()
    assert cli("experiment", "toy.toml").status == 0
    assert (toy.finished(), (toy.folder / "toy.md").read_text()) == (finished, markdown)


def test_a_stopped_training_resumes_to_the_same_model(cli, toy, monkeypatch, tmp_path):
    check = Trainer._check

    def check_and_stop(trainer, position):
        check(trainer, position)
        raise KeyboardInterrupt

    command = "experiment", "toy.toml", "--table", "synthetic"
    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "_check", check_and_stop)
        assert cli(*command).status != 0
    assert table(toy.results(), "synthetic")["Flat"][0]["missing"] == "not run"
    before = toy.finished()
    assert "Resuming after 1 epochs" in cli(*command).err
    assert before.items() < toy.finished().items()
    cli(*command, "-o", "whole")
    resumed, whole = sorted(tmp_path.glob("*/steps/model-*/*.safetensors"))
    assert resumed.read_bytes() == whole.read_bytes()


def test_a_change_redoes_only_what_depends_on_it(cli, toy, write):
    command = "experiment", "toy.toml", "--table", "synthetic"
    cli(*command)
    before = toy.finished()
    write("toy.toml", toy.recipe.replace('"Toy"', '"Another title"'))
    assert "changed" not in cli(*command).err
    assert toy.finished() == before
    assert "have changed" in cli(*command, "--set", "parsers.word.epochs=1").err
    new = sorted(name.partition("-")[0] for name in toy.finished().keys() - before)
    assert new == ["model", "scores"]
    write("pairs.tsv", "".join(toy.rows[1:]))
    assert "done " not in cli(*command, "--dry-run").out


def test_a_pair_is_annotated_once_across_sizes_and_folders(cli, toy):
    command = "experiment", "toy.toml", "--table", "size"
    cli(*command)
    cli(*command, "--set", "data.es.train_size=50", "-o", "larger")
    assert len(toy.annotated) == len(set(toy.annotated)) == 50


def test_no_variant_of_a_test_sentence_is_trained_on(cli, toy, write):
    write("test.tsv", "".join(row.title() for row in toy.rows[:100]))
    changes = "--set", "data.es.test=test.tsv", "--set", "data.es.train_size=500"
    assert cli("experiment", "toy.toml", "--table", "size", *changes).status == 0
    trained = {" ".join(words) for words in toy.annotated}
    assert 70 < len(trained) < 96
    assert trained < {row.split("\t")[0] for row in toy.rows[100:]}


def test_a_corpus_that_cannot_be_downloaded_leaves_its_cells_empty(cli, toy):
    run = cli("experiment", "toy.toml", "--table", "pat", "--set", "data.real.test=miami-es-en")
    assert "no fixed version" in run.err
    assert table(toy.results(), "pat")["Unmixed"][0]["missing"] == "no data"
    assert not toy.finished()
    assert "- miami-es-en: Pugh and Tyers" in (toy.folder / "toy.md").read_text()


def test_a_run_with_no_result_keeps_the_earlier_ones(cli, toy, write):
    assert cli("experiment", "toy.toml", "--table", "size").status == 0
    good = toy.results()
    write("empty.tsv", "")
    for table_name, change in [("pat", "real.test=miami-es-en"), ("size", "es.text=empty.tsv")]:
        run = cli("experiment", "toy.toml", "--table", table_name, "--set", f"data.{change}")
        assert (run.status, toy.results()) == (1, good)


def test_results_never_replace_a_recipes_data(cli, toy, write):
    data = write("toy.json", "".join(toy.rows))
    run = cli("experiment", "toy.toml", "-o", ".", "--set", "data.es.text=toy.json")
    assert (run.status, "would replace an input" in run.err) == (1, True)
    assert data.read_text() == "".join(toy.rows)


def test_a_dry_run_totals_the_minutes(cli, toy):
    command = "experiment", "toy.toml", "--dry-run"
    word, pat = (f"--set=parsers.{name}.max_minutes=2.5" for name in ("word", "pat"))
    assert "5 are trainings." in cli(*command).err
    assert "of which 4 are limited to 10 minutes in all." in cli(*command, word).err
    assert "5 are trainings, limited to 12.5 minutes in all." in cli(*command, word, pat).err
