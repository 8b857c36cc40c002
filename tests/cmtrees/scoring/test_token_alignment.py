import io
import json
import random
from itertools import pairwise

import pytest

from cmtrees.pipeline.evaluate import evaluate


def conllu(*sentences, comment=""):
    """Rows of form/head/relation/language; a row such as 2-3/del is a multiword token."""
    lines = []
    for sentence in sentences:
        lines += [comment] * bool(comment)
        number = 0
        for row in sentence.split():
            form, head, *rest = row.split("/")
            if not rest:
                lines.append("\t".join([form, head, *"_" * 8]))
                continue
            number += 1
            misc = f"Lang={rest[1]}" if rest[1:] else "_"
            lines.append(f"{number}\t{form}\t_\tX\t_\t_\t{head}\t{rest[0]}\t_\t{misc}")
        lines.append("")
    return "\n".join(lines) + "\n"


def pieces(rng, items, chance):
    cuts = [0, *(i for i in range(1, len(items)) if rng.random() < chance), len(items)]
    return [items[start:end] for start, end in pairwise(cuts)]


def random_cutting(rng, text):
    sentences = []
    for tokens in pieces(rng, pieces(rng, text, 0.7), 0.2):
        rows, count = [], 0
        for token in tokens:
            words = [token]
            if rng.random() < 0.2:
                words = rng.choices(["a", "b", "A", "ab"], k=rng.randint(2, 3))
                rows.append(f"{count + 1}-{count + len(words)}/{token}")
            for word in words:
                head = count and rng.choice([count, rng.randint(1, count)])
                rows.append(f"{word}/{head}/{rng.choice(['obj', 'nsubj'])}")
                count += 1
        sentences.append(" ".join(rows))
    return conllu(*sentences)


def test_scores_equal_the_ud_scorers_however_the_text_is_cut(write):
    udeval = pytest.importorskip("udtools.udeval")
    rng = random.Random(0)
    for _ in range(150):
        text = "".join(rng.choices("ab", k=40))
        files = [random_cutting(rng, text) for _ in range(2)]
        theirs = udeval.evaluate(*(udeval.load_conllu(io.StringIO(f), "f", {}) for f in files))
        ours = evaluate(write("a.conllu", files[0]), write("b.conllu", files[1])).total()
        expected = [100 * theirs[name].f1 for name in ("Words", "UPOS", "UAS", "LAS", "Lemmas")]
        assert [ours.words_f1, ours.upos, ours.uas, ours.las, ours.lemmas] == pytest.approx(
            expected
        )


@pytest.fixture
def run(cli, write):
    return lambda gold, predicted, *options: cli(
        "evaluate", write("gold", gold), write("predicted", predicted), *options
    )


SPLIT = conllu("vengo/0/root 2-3/del de/4/case el/4/det mall/1/obl", "ok/0/root")
WHOLE = conllu("vengo/0/root del/3/case mall/1/obl ok/1/discourse")


def test_lemmas_and_features_are_printed_where_the_gold_has_them(run):
    analysed = WHOLE.replace("vengo\t_\tX\t_\t_", "vengo\tvenir\tX\t_\tPerson=1")
    scores = json.loads(run(analysed, WHOLE, "--json").out)
    assert (scores["lemmas"], scores["features"]) == (75, 75)
    assert "Lemmas" in run(analysed, WHOLE).out
    assert not {"lemmas", "features"} & set(json.loads(run(WHOLE, analysed, "--json").out))


def test_other_tokens_and_sentences_are_scored_and_said(run, tmp_path):
    scores = json.loads(run(SPLIT, WHOLE, "--json").out)
    assert [scores["words_f1"], scores["las"]] == pytest.approx([600 / 9, 400 / 9])
    assert (scores["sentences"], scores["cycles"], scores["several_roots"]) == (2, 0, 0)
    assert [scores["by_relation"]["case"][key] for key in ("gold", "predicted", "f1")] == [1, 1, 0]
    result = run(SPLIT, WHOLE, "--report", tmp_path / "r.html", "--compare", tmp_path / "gold")
    assert "cut the text differently" in result.out
    assert "cut the text differently" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (WHOLE.replace("ok", "no"), "line 4: word 4 is 'no' where the gold has 'ok'"),
        (conllu("vengo/0/root del/1/case", "mall/0/root"), "its text ends before that of"),
        (WHOLE * 3, "it has 3 sentences where"),
    ],
)
def test_another_text_is_refused_where_it_parts(run, predicted, message):
    result = run(SPLIT, predicted)
    assert result.status == 1 and message in result.err


MIXED = "ye/2/det/hi movie/4/nsubj/en very/4/advmod/en boring/0/root/en hai/4/cop/hi !/4/punct"


def test_languages_switches_and_relations(run):
    predicted = MIXED.replace("ye/2/det/hi", "ye/4/nsubj/en").replace("punct", "punct/en")
    scores = json.loads(run(conllu(MIXED), conllu(predicted), "--json").out)
    assert scores["language_accuracy"] == 80
    assert (scores["switching_arcs"], scores["las_across_switches"]) == (2, 50)
    assert (scores["unmixed_arcs"], scores["las_within_languages"]) == (2, 100)
    assert list(scores["by_relation"]["nsubj"].values()) == pytest.approx([1, 2, 50, 100, 200 / 3])
    assert scores["copied"] == []
    assert "language_accuracy" not in json.loads(run(WHOLE, WHOLE, "--json").out)


def test_copied_columns_get_no_score(run, tmp_path):
    kept = conllu(MIXED, comment="# kept_from_input = upos languages")
    lines = run(conllu(MIXED), kept, "--report", tmp_path / "r.html").out.splitlines()
    assert sum(line.endswith(" copied") for line in lines) == 3
    assert "parse with --predict-upos --predict-languages" in lines[1]
    assert (tmp_path / "r.html").read_text("utf-8").count("<b>copied</b>") == 3
    many = conllu(*[MIXED] * 100)
    assert json.loads(run(many, many, "--json").out)["copied"] == ["upos", "languages"]
    # Tags that were kept from another tagger have a true score.
    other = kept.replace("\tX\t", "\tNOUN\t", 1)
    assert json.loads(run(conllu(MIXED), other, "--json").out)["copied"] == ["languages"]
