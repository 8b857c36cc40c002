"""The release's command lines, `jsonl` fields, profiles and recipes still work."""

import json
import shutil

import pytest

from . import record

COMMANDS = record.recorded("commands")


@pytest.fixture
def jsonl(cli, monkeypatch):
    """The objects that a recorded run writes now, and those that the release wrote."""
    monkeypatch.chdir(record.INPUTS)

    def run(name):
        result = cli(*record.JSONL_RUNS[name])
        assert result.status == 0, result.err
        released = (record.RECORDED / f"{name}.jsonl").read_text("utf-8")
        return [list(map(json.loads, text.splitlines())) for text in (result.out, released)]

    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_every_flag_and_choice_that_it_took(name):
    command, released = record.commands()[name], COMMANDS[name]
    lines = [f"{released['least']} {more}" for more in ("", *released["additions"])]
    assert [line for line in lines if not record.accepts(command, line)] == []
    assert not record.accepts(command, f"{released['least']} --no-such-flag")
    repeated = {name for flag in command.params if flag.multiple for name in flag.opts}
    assert repeated >= set(released["repeated"])


@pytest.mark.parametrize("name", record.JSONL_RUNS)
def test_jsonl_keeps_its_fields_and_their_values(jsonl, name):
    """`generate` lists all 14 sentences of the paper's example here, in any order."""
    now, released = jsonl(name)
    kept = [{key: one.get(key) for key in released[0]} for one in now]
    assert sorted(kept, key=str) == sorted(released, key=str)


def test_generate_defaults_to_at_most_five_trees_under_the_equivalence_constraint(cli, jsonl):
    _, released = jsonl("generate")
    trees = cli("generate", *record.HINDI).out.splitlines()
    assert 1 <= len(set(trees)) == len(trees) <= 5
    assert set(trees) <= {one["tree"] for one in released}


@pytest.mark.parametrize("theory", ["ec", "matrix"])
def test_a_profile_of_the_first_form_generates(cli, monkeypatch, theory):
    monkeypatch.chdir(record.INPUTS)
    result = cli("generate", *record.FRENCH, "--theory", theory, "--all", "--format", "jsonl")
    assert result.status == 0, result.err
    sentences = list(map(json.loads, result.out.splitlines()))
    assert {code for one in sentences for code in one["languages"]} == {"en", "fr"}
    assert all("_f " in one["tree"] and one["theory"] == theory for one in sentences)


def test_a_recipe_of_the_first_form_runs(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(record.INPUTS, tmp_path / "inputs"))
    monkeypatch.setenv("CMTREES_CACHE", str(tmp_path / "cache"))
    assert cli("experiment", "recipe.toml", "--size", "large", "--dry-run").status == 0
    result = cli("experiment", "recipe.toml", "--table", "parsers", "-o", tmp_path)
    assert result.status == 0, result.err
    generated, parsers = json.loads((tmp_path / "recipe-small.json").read_text())["tables"]
    assert generated["rows"][0]["cells"][0]["published"] == {"value": 70.0, "sd": 0.5}
    trees, one_bracket, errors = (row["cells"][0]["value"] for row in parsers["rows"])
    assert (trees, one_bracket) == (4, pytest.approx(200 / 3))
    assert 0 <= errors <= 100
