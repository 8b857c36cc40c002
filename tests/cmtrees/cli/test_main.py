import os
from importlib.metadata import version

import pytest

from cmtrees.neural import process

PAIRS = "tree\thi\tlinks\n(S (NP (NN cat)) (NP (NN dog)))\tबिल्ली कुत्ता\t0-0 1-1\n"


def test_the_version(cli):
    assert cli("--version") == (0, f"cmtrees {version('cmtrees')}\n", "")


@pytest.mark.parametrize(
    ("command", "option"),
    [("generate", "--romanize"), ("project", "--tokenized"), ("generate", "--tokenized")],
)
def test_an_option_takes_both_spellings(cli, write, command, option):
    arguments = command, "--pair", "en-hi", write("size.tsv", PAIRS)
    run = cli(*arguments, option)
    assert (run.status, cli(*arguments, option.replace("ize", "ise"))) == (0, run)


def test_a_value_keeps_its_spelling(cli, write, tmp_path):
    arguments = "project", "--pair", "en-hi", write("tokenised", PAIRS)
    assert cli(*arguments, f"--output={tmp_path}/normalised").status == 0
    assert {path.name for path in tmp_path.iterdir()} == {"tokenised", "normalised"}


def test_the_command_limits_its_own_kernel_caches_unless_the_user_has(cli, monkeypatch):
    monkeypatch.delenv("LRU_CACHE_CAPACITY", raising=False)
    monkeypatch.setenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "7")
    cli("--version")
    assert os.environ["LRU_CACHE_CAPACITY"] == "16"
    assert os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] == "7"


@pytest.mark.parametrize(
    ("command", "kept"), [("parse train", "0"), ("train pat", "128"), ("experiment none", "128")]
)
def test_only_training_keeps_compiled_kernels(cli, monkeypatch, command, kept):
    monkeypatch.setenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "")
    monkeypatch.delenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY")
    monkeypatch.setattr(process, "_IS_LIMITED_BY_USER", False)
    cli(*command.split())
    assert os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] == kept
