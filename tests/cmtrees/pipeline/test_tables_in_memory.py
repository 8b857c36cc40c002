"""DataFrames, datasets, dicts and token lists in, and rows out."""

import dataclasses
import json
import pickle
import subprocess
import sys

import pytest

import cmtrees
from cmtrees import CmtreesError, DependencyTree, Skipped, Tree, Word

ROWS = [
    {"id": 1, "en": None, "es": "nada", "score": 0.5},
    {"id": 2, "en": "dogs see cats", "es": "perros ven gatos", "score": 1.5},
]


class Flat:
    def parse(self, sentences):
        return [Tree("S", tuple(Tree("NN", word=word) for word in one)) for one in sentences]


class InOrder:
    def align(self, pairs):
        return [[(i, i) for i in range(min(map(len, sides)))] for sides in pairs]


def generate(data, **options):
    models = cmtrees.Models(parser=Flat(), aligner=InOrder())
    return cmtrees.generate(data, pair="en-es", models=models, without=["all"], **options)


def parse(data, **options):
    return cmtrees.parse(data, model=Flat(), **options)


@pytest.fixture(params=["dicts", "columns", "frame", "indexed", "nullable", "dataset"])
def table(request):
    def make(rows):
        if request.param == "dicts":
            return rows
        if request.param == "columns":
            return {name: [row[name] for row in rows] for name in rows[0]}
        if request.param == "dataset":
            return pytest.importorskip("datasets").Dataset.from_list(rows).with_format("numpy")
        frame = pytest.importorskip("pandas").DataFrame(rows)
        if request.param == "indexed":
            return frame.set_index("id")
        return frame.convert_dtypes() if request.param == "nullable" else frame

    return make


def test_a_table_gives_the_sentences_of_its_pairs_with_its_fields(table):
    missing, *sentences = generate(table(ROWS))
    assert (type(missing), missing.reason) == (Skipped, "empty side")
    assert (missing["id"], missing["text"], missing["skipped"]) == (1, None, "empty side")
    expected = list(generate([("dogs see cats", "perros ven gatos")]))
    assert [one.tokens for one in sentences] == [one.tokens for one in expected] != []
    for one in sentences:
        assert one.fields == {"id": 2, "score": 1.5}
        assert (one["line"], one["text"], one["source_score"]) == (2, one.text, 1.5)
        assert list(one) == list(missing)
        json.dumps(dict(one))


def test_a_table_of_posts_keeps_its_rows(table):
    rows = [{"id": 1, "post": None}, {"id": 2, "post": "Tom &amp; I can't go"}]
    missing, parsed = parse(table(rows))
    assert isinstance(missing, Skipped) and list(missing) == list(parsed)
    assert parsed["tokens"] == ["Tom", "&", "I", "ca", "n't", "go"]
    assert (parsed["id"], parsed["post"], parsed.text) == (2, rows[1]["post"], "Tom & I can't go")


@pytest.mark.parametrize(
    "make",
    [
        lambda: generate(ROWS),
        lambda: generate(ROWS[::-1]),
        lambda: list(generate([(row["en"], row["es"]) for row in ROWS])),
        lambda: parse([None, "dogs see cats"]),
        lambda: parse([{"id": 1, "text": "dogs see cats"}, {"id": 2}]),
    ],
)
def test_results_go_into_a_frame_and_a_dataset_as_they_are(make, tmp_path):
    pandas, datasets = pytest.importorskip("pandas"), pytest.importorskip("datasets")
    results = make()
    dataset, frame = datasets.Dataset.from_list(results), pandas.DataFrame(results)
    assert list(dataset) == list(map(dict, results))
    assert list(frame.columns) == dataset.column_names
    assert list(frame.text.dropna()) == [r.text for r in results if not isinstance(r, Skipped)]
    assert frame.skipped.count() == 1
    frame.to_parquet(tmp_path / "frame.parquet")
    dataset.to_parquet(tmp_path / "dataset.parquet")


def test_a_datasets_numbered_tags_are_read_by_name():
    datasets = pytest.importorskip("datasets")
    rows = [{"tokens": ["see", "New", "York"], "ner_tags": [0, 1, 2], "label": 1}]
    names = datasets.Sequence(datasets.ClassLabel(names=["O", "B-LOC", "I-LOC"]))
    dataset = datasets.Dataset.from_list(rows).cast_column("ner_tags", names)
    (parsed,) = parse(dataset)
    assert (parsed["tags"], parsed["label"]) == (["O", "B-LOC", "I-LOC"], 1)
    with pytest.raises(CmtreesError, match="has splits: train"):
        parse(datasets.DatasetDict(train=dataset))


@pytest.mark.parametrize("missing", [None, float("nan"), "", "  ", []])
def test_a_missing_value_is_skipped(missing):
    assert isinstance(parse([missing, "a b"])[0], Skipped)
    assert isinstance(parse({"author": "Asha Rao", "text": missing or None}), Skipped)
    for pair in ((missing, "uno"), ("one", missing), None):
        assert [one.reason for one in generate([pair])] == ["empty side"]


def test_the_shape_of_the_input_is_that_of_the_result():
    words = ("New York", "is", "big")
    assert parse("New York is big.").tokens == ("New", "York", "is", "big", ".")
    assert parse("it 's U.S.A.!", tokenized=True).tokens == ("it", "'s", "U.S.A.!")
    assert parse({"tokens": list(words[1:])}).tokens == words[1:]
    assert [one.tokens for one in parse([words, list(words)])] == [words, words]
    assert [one.line for one in parse({"text": ["a b", "c d"]})] == [1, 2]
    assert parse([]) == [] == list(generate([]))
    assert next(parse(iter(["a b"]))).text == "a b"
    assert next(generate(iter(ROWS))).reason == "empty side"
    assert next(generate([(words, ["Nueva York", "es", "grande"])])).english == words


def test_doubtful_columns_are_refused_in_pythons_terms():
    rows = [{"title": "dogs see cats", "summary": "cats see dogs"}]
    with pytest.raises(CmtreesError, match="columns=\"NAME\", by name or number: 1 'title', 2"):
        parse(rows)
    assert parse(rows, columns="summary")[0].tokens[0] == "cats"
    pairs = [{"b": "perros ven gatos", "a": "dogs see cats", "c": "some other text"}]
    assert generate(pairs, columns=["a", "b"])[0].english[0] == "dogs"
    with pytest.raises(CmtreesError, match="translate=True"):
        list(generate(["dogs see cats"]))


def test_a_result_is_still_a_value():
    one = generate(ROWS)[1]
    assert pickle.loads(pickle.dumps(one)) == one == dataclasses.replace(one)
    assert dataclasses.replace(one, line=9)["line"] == 9 and one["line"] == 2
    assert len({one, one}) == 1
    long = parse("many words " * 200)
    assert all(len(repr(value)) < 100 for value in (one, long, long.tree, long.words[0]))


def test_raw_mixed_text_through_the_shipped_models():
    text = "Mañana vamos to the beach, pero I can't swim."
    assert cmtrees.tokenize(text, pair="en-es")[5:10] == [",", "pero", "I", "ca", "n't"]
    for dependencies in (False, True):
        parsed = cmtrees.parse(text, pair="en-es", dependencies=dependencies)
        assert parsed.text == parsed.tree.text == text
        assert [word.language for word in parsed.words[1:7]] == ["es", "en", "en", "en", None, "es"]
        assert (parsed["heads"] is not None) == dependencies
    assert parsed.dependencies.text == text


def test_dependencies_as_a_spacy_doc():
    pytest.importorskip("spacy")
    words = (
        Word("Vamos", "ir", "VERB", feats="Person=1", head=0, deprel="root", misc="Lang=es"),
        Word("home", upos="ADV", head=1, deprel="advmod", misc="Lang=en|SpaceAfter=No"),
        Word("!", upos="PUNCT", head=1, deprel="punct"),
    )
    doc = DependencyTree(words).to_spacy()
    assert (doc.text, len(list(doc.sents)), doc[0].lemma_) == ("Vamos home!", 1, "ir")
    assert [(t.pos_, t.head.i, t.dep_, t._.language) for t in doc] == [
        ("VERB", 0, "ROOT", "es"),
        ("ADV", 0, "advmod", "en"),
        ("PUNCT", 0, "punct", None),
    ]
    assert parse("dogs see cats").to_spacy().text == "dogs see cats"
    with pytest.raises(CmtreesError, match="cycle"):
        DependencyTree((Word("a", head=2), Word("b", head=1))).to_spacy()


def test_no_library_of_tables_is_imported():
    code = (
        "import sys, cmtrees; cmtrees.generate, cmtrees.parse; cmtrees.tokenize('a b'); "
        "assert not {'pandas', 'datasets', 'spacy', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
