import json

import pytest

TREE = "(S (NP (PRP We)) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper)) (NP (NN today)))))"
PAIR = "We will present a paper today", "हम आज एक पेपर प्रस्तुत करेंगे"
LINKS = "0-0 1-5 2-4 3-2 4-3 5-1"


@pytest.fixture
def explain(cli):
    def run(mixed, *options, sentences=PAIR):
        given = "--pair", "en-hi", "--tree", TREE, "--links", LINKS
        return cli("explain", *given, *sentences, mixed, *options)

    return run


def rows(run):
    verdict, *lines = run.out.splitlines()
    return verdict, {line[:11].strip(": "): line[11:] for line in lines}


def test_the_verdict_the_safeguard_and_the_score_stand_apart(explain):
    run = explain("hum aaj ek paper present karenge", "--theory", "matrix")
    verdict, said = rows(run)
    assert (run.status, verdict, said["Safeguard"]) == (0, "Allowed", "none holds it back")
    assert 0 < float(said["Score"]) < 1
    assert said["Read as"].startswith("हम आज एक ") and "5-1 today/आज" in said["Links"]


def test_a_refusal_exits_1_and_quotes_the_word_as_typed(explain):
    run = explain("hum will present ek paper aaj")
    verdict, said = rows(run)
    assert (run.status, verdict, said["At"]) == (1, "Not allowed", "NP “aaj”")
    assert "Hindi in a phrase with English order" in said["Why"] and "Safeguard" not in said


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("(NP", "(", "has no label"), ("(DT", "(DTT", "“DTT” is not known")]
)
def test_a_mistyped_label_is_refused(explain, old, new, cause):
    run = explain("हम will present a paper today", "--tree", TREE.replace(old, new))
    assert run.status == 2 and cause in run.err


def test_links_are_printed_with_the_scores_that_give_the_same_verdict(explain):
    scored = LINKS.replace("4-3", "4-3:0.2")
    assert "4-3:0.2 paper/पेपर" in explain("हम will present a paper today", "--links", scored).out
    run = explain("हम will present a paper today", "--links", scored, "--json")
    assert "4-3:0.2" in json.loads(run.out)["scored_links"].split()


def test_json(explain):
    run = explain("हम will present a paper", "--json")
    record = json.loads(run.out)
    assert (run.status, record["readable"], record["missing"]) == (2, False, ["today / आज"])
    record = json.loads(explain("हम will present a paper today", "--json").out)
    assert record["allowed"] and record["tree"].startswith("(ROOT") and record["links"] == LINKS


@pytest.mark.parametrize(
    ("mixed", "options", "sentences", "cause"),
    [
        ("हम will present a banana today", (), PAIR, "“banana” is in neither sentence"),
        ("", (), PAIR, "no words"),
        ("हम", ("--theory", "mine"), PAIR, "Choose from ec, matrix, natural"),
        ("हम", ("--pair", "en-xx"), PAIR, "xx"),
        ("हम", ("--links", "9-9"), PAIR, "out of range"),
        ("हम", (), PAIR[::-1], "wrong order"),
        ("हम", (), (PAIR[0], " "), "the Hindi sentence is empty"),
        ("हम", (), (PAIR[0], "hum aaj ek paper prastut karenge"), "no Devanagari letters"),
    ],
)
def test_bad_input_exits_2_with_no_verdict(explain, mixed, options, sentences, cause):
    run = explain(mixed, *options, sentences=sentences)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
