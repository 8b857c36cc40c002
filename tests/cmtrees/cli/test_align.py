import re

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from cmtrees import read_pairs
from cmtrees.core.pairs import ScoredLink
from cmtrees.io.formats.links import format_links

TEXT = "red car\tcar red\nbig dog\t\nbig red dog\tdog big\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An encoder whose vectors are nearly its word embeddings, so that it links equal words."""
    path = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "red", "car", "big", "dog"]
    BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(path)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 8, "num_attention_heads": 2}
    model = BertModel(BertConfig(vocab_size=len(words), num_hidden_layers=9, **sizes))
    model.embeddings.word_embeddings.weight.data *= 100
    model.save_pretrained(path)
    return path


@pytest.fixture
def align(cli, folder):
    return lambda *arguments, stdin=TEXT: cli(
        "align", "--pair", "en-es", "--aligner", folder, "-", *arguments, stdin=stdin
    )


def test_a_skipped_pair_gets_an_empty_line_and_a_message(align):
    run = align()
    assert (run.status, run.out) == (0, "0-1 1-0\n\n0-1 2-0\n")
    assert "standard input, line 2: the Spanish side is empty" in run.err
    assert "2 of 3 pairs aligned\n  1 skipped: empty side" in run.err


def test_tsv_output_is_input_with_links(align):
    table = align("--format", "tsv").out
    assert table.splitlines()[0] == "red car\tcar red\t0-1 1-0"
    assert align("--score", stdin=table).out.split()[-1] == "0.0"


def test_scores_against_a_gold_file(align, write):
    run = align("--gold", write("gold", "0-1\n\n0-1 2-0\n"))
    assert run.out.split() == ["precision", "75.0", "recall", "100.0", "error", "rate", "14.3"]
    assert "no column of gold links" in align("--score").err


def test_a_failed_run_keeps_the_old_output(align, write, tmp_path):
    old = write("old.links", "0-0\n")
    (tmp_path / "empty").mkdir()
    run = align("--aligner", tmp_path / "empty", "-o", old)
    assert (run.status, old.read_text()) == (1, "0-0\n")
    assert "cannot load the encoder" in run.err


def test_simalign_back_end(align, folder):
    pytest.importorskip("simalign")
    run = align("--aligner", f"simalign:{folder}", "--tokenized", stdin=TEXT + "\u200b\tdog\n")
    assert run.out == "0-1 1-0\n\n0-1 2-0\n\n"


def test_a_pair_of_thousands_of_subwords(align):
    filler = " ".join([",".join(["big"] * 20)] * 150)
    run = align("--tokenized", stdin=f"{filler} dog\tdog {filler}\n")
    assert "150-0" in run.out.split()


def test_scores_are_written_and_read_back(align, write):
    table = write("scored.tsv", align("--format", "scored-tsv").out)
    lines = align("--format", "scored").out.splitlines()
    assert re.fullmatch(r"0-1:[01](\.\d\d?)? 1-0:[01](\.\d\d?)?", lines[0])
    first = next(read_pairs(table, pair="en-es"))
    assert all(isinstance(link, ScoredLink) for link in first.links)
    assert format_links(first.links, scores=True) == lines[0]
