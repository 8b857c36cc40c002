import json

import nltk
import pytest

TREES = "(ROOT (S (NP (PRP_h ham)) (VP (NP (JJ_e hot) (NN_e tea)) (VB_h pite) (MD_h hain)) (. .)))"
CONLLU = (
    "1\tnayi\t_\tADJ\t_\t_\t2\tamod\t_\tLang=hi\n"
    "2\tcar\t_\tNOUN\t_\t_\t0\troot\t_\tLang=en\n"
    "3\tkeys\t_\tNOUN\t_\t_\t2\tflat:x\t_\tLang=en\n"
)


def test_corpora_side_by_side(cli, write):
    files = write("a.trees", TREES), write("b.conllu", CONLLU), write("c.txt", "a/hi b/en")
    trees, arcs, text = json.loads(cli("stats", *files, "--json").out)
    assert (trees["height"]["mean"], trees["rhs_length"]["mean"]) == (5, 2)
    assert (trees["switch_point_fraction"], trees["code_mixing_index"]) == (0.5, 40)
    assert trees["languages"] == {"hi": 60, "en": 40}
    noun = {"count": 1, "switched": 0, "embedded": 100, "languages": {"en": 100}}
    assert (trees["by_upos"]["NOUN"], trees["by_upos"]["ADJ"]["switched"]) == (noun, 100)
    assert trees["by_phrase"]["NP"] == {"count": 2, "mixed": 0, "embedded": 50}
    assert {key: rates["switched"] for key, rates in arcs["by_relation"].items()} == {
        "amod": 100,
        "flat": 0,
    }
    assert (text["height"], text["i_index"]) == (None, 1)
    rows = [line.split() for line in cli("stats", *files).out.splitlines()]
    assert rows[0] == ["a.trees", "b.conllu", "c.txt"]
    assert ["Code-mixing", "index", "40.00", "33.33", "50.00"] in rows


def test_a_treebank_without_languages_says_why_it_has_no_mixing(cli):
    run = cli("stats", "-", "--json", stdin="(S (NN tea))")
    assert json.loads(run.out)[0]["code_mixing_index"] is None
    assert "none of its words has a language" in run.err


def test_the_pcfg(cli, write, tmp_path):
    path = tmp_path / "grammar.pcfg"
    cli("stats", write("a.trees", TREES), "--pcfg", path)
    assert len(nltk.PCFG.fromstring(path.read_text()).productions()) == 11
    assert "no trees" in cli("stats", write("b.txt", "a/hi b/en"), "--pcfg", path).err


def test_bhats_training_file(cli, shared_data):
    path = shared_data / "dependency/bhat-hi-en/train-annot.json"
    (found,) = json.loads(cli("stats", path, "--json").out)
    assert found["switch_point_fraction"] == pytest.approx(0.25, abs=0.005)
    assert found["code_mixing_index"] == pytest.approx(34.7, abs=0.05)
    assert found["height"] == pytest.approx({"mean": 5.3, "sd": 1.0}, abs=0.05)
