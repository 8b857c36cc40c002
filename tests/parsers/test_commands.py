import json
import subprocess
import sys

import pytest

from cmtrees.parsers.storage import read_model

CAT = "(ROOT (S (NP_e (NN_e cat)) (VP (VB sees) (NP_h (NN_h billi))) (. .)))"


def test_blank_and_refused_lines_shift_nothing(cli, span_model, tmp_path):
    text = "cat sees billi.\n\n" + "7 " * 2001 + "\ncat sees billi.\n"
    run = cli("parse", "--model", span_model, "--confidence", tmp_path / "sure", stdin=text)
    assert (run.status, run.out) == (0, f"{CAT}\n\n\n{CAT}\n")
    assert "standard input, line 3: it has 2,001 words" in run.err
    assert "Parsed 2 of 3" in run.err
    confidences = (tmp_path / "sure").read_text().splitlines()
    assert [bool(line) and float(line) > 0.5 for line in confidences] == [True, False, False, True]


def test_masked_sentences_are_counted_and_words_can_be_normalised(cli, pat_model):
    row = "{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n".format
    text = row(1, "_", "_") + row(2, "_", "_") + "\n" + row(1, "kat", "Norm=cat")
    for options, word in ((), "kat"), (("--normalised",), "cat"):
        run = cli("parse", "--model", pat_model, "--format", "flat", *options, stdin=text)
        assert run.out.startswith("\n(ROOT") and run.out.endswith(f" {word}))\n")
        assert "masked: 1." in run.err


def test_flat_trees_come_from_pat(cli, pat_model):
    run = cli("parse", "--model", pat_model, "--format", "flat", stdin="the cat sees billi.")
    expected = "(D (D (DET_e the) (NOUN_e cat)) (VERB_e sees) (NOUN_h billi) (PUNCT .))"
    assert run.out == f"(ROOT {expected})\n"


def test_conllu_passes_the_ud_validator(cli, pat_model, tmp_path):
    udtools = pytest.importorskip("udtools")
    text = "the cat sees billi.\n\nI can't (really) see\u00a0it :)\n" + "cat " * 150 + "\n.\n"
    cli("parse", "--model", pat_model, "-o", tmp_path / "a.conllu", stdin=text)
    assert (tmp_path / "a.conllu").read_text().count("# sent_id") == 4
    state = udtools.Validator(lang="ud", level=2).validate_files([str(tmp_path / "a.conllu")])
    assert state.passed()


def test_a_wrong_choice_is_explained(cli, span_model, pat_model, toy, tmp_path):
    span = "train", "span", toy.trees_file, "--dev", toy.trees_file, "-o", tmp_path
    for arguments, cause in [
        (("parse", "--model", span_model, "--format", "conllu"), "needs a PaT model"),
        (("parse", "--model", pat_model, "--format", "trees"), "gives dependencies"),
        (("parse", "--model", pat_model, "--format", "flat", "--cycles", "none"), "no tree"),
        (("parse", "--model", tmp_path / "none"), "there is no model"),
        (("parse", "--language", "xx"), "unknown language"),
        (("parse", tmp_path / "none.txt"), "cannot read it"),
        (("train", "span", toy.conllu_file, *span[3:]), "convert-deps"),
        (("train", "pat", *span[2:]), "not dependency trees"),
        ((*span, "--tuning", "full"), "Add --encoder"),
        ((*span, "--max-minutes", "0"), "above 0"),
        ((*span, "--precision", "fp16", "--device", "cpu"), "needs a GPU"),
    ]:
        run = cli(*arguments)
        assert (run.status, run.out) == (1, "")
        assert cause in run.err


def test_a_malformed_training_tree_is_counted(cli, toy, write, tmp_path):
    trees = write("train.trees", f"{CAT}\n(ROOT (S (NN a)\n{CAT}\n")
    run = cli("train", "span", trees, "--dev", toy.trees_file, "-o", tmp_path / "m", "--epochs", 1)
    assert run.status == 0
    assert "train.trees, line 2" in run.err
    assert "Left out 1 of the 3" in run.err


@pytest.mark.parametrize("part", ["encoder", "words", "characters", "upos", "lstm"])
def test_each_ablation_takes_its_part_away(cli, toy, tiny_encoder, tmp_path, write, part):
    few = write("few.conllu", "\n\n".join(toy.conllu_file.read_text().split("\n\n")[:3]))
    options = "--preset", "cpu", "--encoder", tiny_encoder, "--epochs", 1, "--without", part
    assert cli("train", "pat", few, "--dev", few, "-o", tmp_path / "m", *options).status == 0
    description, weights = read_model(tmp_path / "m")
    parts = {piece for name in weights for piece in name.split(".")}
    parts |= {"encoder"} if description["settings"]["inputs"]["encoder"] else set()
    assert {"encoder", "words", "characters", "upos", "lstm"} - parts == {part}


def test_two_processes_train_one_model(toy, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--standalone"]
    job = ["train", "span", toy.trees_file, "--dev", toy.trees_file, "-o", tmp_path]
    options = ["--device=cpu", "--epochs=3", "--batch-words=40", "--attention-layers=0"]
    command = [*launch, "--local-addr=127.0.0.1", "-m", "cmtrees", *job, *options]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    assert "on 2 devices" in run.stderr
    assert run.stderr.count("has a dev F1 of 100.00") == 1


def test_an_input_with_no_sentence_keeps_the_outputs(cli, span_model, write):
    files = write("trees", "good"), write("confidences", "good")
    options = "--model", span_model, "-o", files[0], "--confidence", files[1]
    for text in ("", "\n\n"):
        run = cli("parse", *options, stdin=text)
        assert (run.status, [file.read_text() for file in files]) == (1, ["good", "good"])


def test_normalize_writes_a_line_for_each_line(cli, pat_model):
    run = cli("normalize", "--pair", "en-hi", "--model", pat_model, stdin="cat sees billi.\n\ndog")
    assert run.out == "cat sees बिल्ली .\n\ndog\n"
    options = "--pair", "en-hi", "--model", pat_model, "--format", "conllu", "--norm"
    assert "Norm=बिल्ली" in cli("parse", *options, stdin="cat sees billi.").out


def test_full_memory_gives_a_message(cli, span_model, monkeypatch):
    def too_much(parser, _):
        return parser.edges.new_empty(1 << 50)

    monkeypatch.setattr("cmtrees.parsers.span.SpanParser._read", too_much)
    run = cli("parse", "--model", span_model, stdin="the cat sees the dog\n")
    assert (run.status, "the memory ran out" in run.err) == (1, True)


@pytest.mark.parametrize(
    ("options", "copied"),
    [
        ((), ["upos", "languages"]),
        (("--predict-upos",), ["languages"]),
        (("--predict-languages",), ["upos"]),
        (("--predict-upos", "--predict-languages"), []),
    ],
)
def test_evaluate_knows_what_parse_has_copied(cli, pat_model, toy, write, options, copied):
    gold = write("gold.conllu", toy.conllu_file.read_text().split("\n\n")[0] + "\n\n")
    once = cli("parse", gold, "--model", pat_model).out
    again = cli("parse", "--model", pat_model, *options, stdin=once).out
    summary = json.loads(cli("evaluate", gold, "-", "--json", stdin=again).out)
    assert summary.get("copied", []) == copied


@pytest.mark.parametrize("misc", ["Lang=es|Norm=x", "Norm=x|lang=es", "es|Norm=x"])
def test_given_languages_can_be_replaced(cli, pat_model, misc):
    text = f"1\tbilli\t_\t_\t_\t_\t_\t_\t_\t{misc}\n"
    run = cli("parse", "--model", pat_model, "--predict-languages", stdin=text)
    assert "\tLang=hi|Norm=x|Conf=" in run.out and "were kept" not in run.err
