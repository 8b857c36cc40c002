import json

import pytest

TWEET = {
    "tweet": ["nayi", "car", "li", "hai"],
    "norm": ["नई", "_", "ली", "है"],
    "pos": ["ADJ", "NOUN", "VERB", "AUX"],
    "parent": ["2", "3", "0", "3"],
    "drel": ["amod", "obj", "root", "aux"],
    "lid": ["hi", "en", "hi", "hi"],
    "deleted": True,
}
MASKED = TWEET | {"tweet": list("nclh"), "deleted": False, "parent": ["4", "3", "0", "3"]}


@pytest.fixture
def tweets(write):
    cyclic = TWEET | {"parent": ["2", "1", "0", "3"]}
    return write("a.json", json.dumps({"11": TWEET, "12": MASKED, "13": cyclic}))


def test_every_sentence_is_accounted_for(cli, tweets):
    run = cli("convert-deps", tweets)
    assert run.out == "(ROOT (D (D (ADJ nayi) (NOUN car)) (VERB li) (AUX hai)))\n"
    assert "sentence 13: a cycle" in run.err
    assert "Converted 1 of 3 sentences. Left out 1 with masked words" in run.err


def test_options(cli, tweets):
    run = cli("convert-deps", tweets, "--normalised", "--language-tags", "--keep-masked")
    assert run.out.splitlines()[1] == "(ROOT (D (ADJ_h नई) (NOUN_e c) (VERB_h ली) (AUX_h है)))"
    assert "arcs lifted: 1," in run.err


@pytest.mark.parametrize("options", [(), ("--normalised",), ("--keep-masked",)])
def test_conllu_output_can_be_scored_against_its_source(cli, tweets, options):
    conllu = cli("convert-deps", tweets, "--format", "conllu", *options).out
    assert "2\tcar\t_\tNOUN\t_\t_\t3\tobj\t_\tLang=en\n" in conllu
    scores = json.loads(cli("evaluate", tweets, "-", "--json", stdin=conllu).out)
    assert (scores["las"], scores["left_out"]) == (100, 1 if "--keep-masked" in options else 2)


def test_nothing_to_convert_is_an_error_that_keeps_the_old_file(cli, write):
    output = write("out.trees", "old")
    run = cli("convert-deps", write("a.json", json.dumps({"1": MASKED})), "-o", output)
    assert (run.status, output.read_text()) == (1, "old")
    assert "--keep-masked" in run.err


def test_bhats_training_file(cli, shared_data):
    path = shared_data / "dependency/bhat-hi-en/train-annot.json"
    assert len(cli("convert-deps", path).out.splitlines()) == 192
    assert len(cli("convert-deps", path, "--keep-masked").out.splitlines()) == 1444
