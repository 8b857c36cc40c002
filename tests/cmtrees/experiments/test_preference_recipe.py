import csv
import json
from dataclasses import replace

import pytest

import cmtrees
from cmtrees import CmtreesError, DependencyTree, Models, Word
from cmtrees.experiments import Experiment, load_recipes
from cmtrees.experiments.building.preference_data import held_out
from cmtrees.generators.preference.training.held_out import HeldOut
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.pipeline.corpus import corpus_files

NOUNS = {"किताब": "book", "मेज": "table", "कुर्सी": "chair", "बोतल": "bottle"}
OWNERS = ("मेरी", "तेरी", "उसकी", "हमारी", "आपकी")
RECIPE = """
[preference.toy]
pair = "en-hi"
mixed = ["train.hi", "train.mixed"]
parallel = "pairs.en,pairs.hi"
english = "english.conllu"
test = ["test.hi", "test.mixed"]
plurals = "ें="

[tables.all]
data = "toy"
columns = [{ name = "Toy" }]
rows = [
    { name = "F1", measure = "replaced_f1" },
    { name = "Loss", measure = "held_out_loss" },
    { name = "Fallback", measure = "fallback_weights" },
]
"""


def flat(words, tag_of):
    return DependencyTree(
        tuple(
            Word(w, upos=tag_of(w), head=min(n, 1), deprel="dep" if n else "root")
            for n, w in enumerate(words)
        )
    )


def parse(_, sentences):
    return [flat(words, lambda word: "X" if word in OWNERS else "NOUN") for words in sentences]


def test_a_recipe_builds_a_language_that_mixes_and_never_saw_the_test(toy, write, monkeypatch):
    monkeypatch.setattr(Models, "parse_dependencies", parse)
    test = [("यह खिड़की मेरी नहीं है", "यह window मेरी नहीं है"), ("वह किताब थी", "वह book थी")]
    rows = [(f"{o} {hi} है", f"{o} {en} है") for o in OWNERS for hi, en in NOUNS.items()]
    rows += [("यह खिड़की, मेरी नहीं है।", "यह window मेरी नहीं"), ("ये किताबें", "ये किताबें")]
    for name, lines in (("train", rows), ("test", test), ("pairs", [("खिड़की", "a")])):
        for side, ending in enumerate(("hi", "en" if name == "pairs" else "mixed")):
            write(f"{name}.{ending}", "".join(f"{line[side]}\n" for line in lines))
    english = flat([*NOUNS.values(), "books", "window", "hostel"], lambda word: "NOUN")
    write("english.conllu", format_conllu(english))

    (recipe,) = load_recipes([write("build.toml", RECIPE)])
    (table,) = Experiment(recipe, toy.folder).run()["tables"]
    f1, loss, fallback = (row["cells"][0]["value"] for row in table["rows"])
    assert f1 == pytest.approx(200 / 3)
    assert loss < 0.69
    assert fallback > 0
    (folder,) = toy.folder.glob("steps/language-*")
    assert "window" not in str(json.loads((folder / "lexicon.json").read_bytes())["entries"])
    lines = ["मेरी कुर्सी", "मेरी किताबें", "मेरी हॉस्टल"]
    found = cmtrees.generate(lines, pair=str(folder), from_language="hi")
    assert [one.text for one in found] == ["मेरी chair", "मेरी books", "मेरी hostel"]

    setup = replace(recipe.preference["toy"], test=("test.hi",))
    with pytest.raises(CmtreesError, match="test two"):
        Experiment(replace(recipe, preference={"toy": setup}), toy.folder)


def test_a_development_set_is_never_learned_from():
    with pytest.raises(CmtreesError, match="is a development set"):
        load_recipes(["preference"], changes=["preference.es.mixed=miami-es-en"])


@pytest.mark.parametrize(
    ("sentence", "is_copy"),
    [
        ("THE old temple, has a statue of gold!", True),
        ("the old temple has a statue of gold in it", True),
        ("the old tem(p)le has astatue of gold", True),
        ("my house has a statue of a dog", False),
        ("the old", False),
    ],
)
def test_near_copies_are_held_out(sentence, is_copy):
    assert (sentence in HeldOut(["The old temple has a statue of gold."])) == is_copy


@pytest.mark.parametrize("code", ["hi", "es"])
def test_the_shipped_recipe_holds_out_every_attested_sentence(shared_data, code):
    setup = load_recipes(["preference"])[0].preference[code]
    files = {
        key: [
            path
            for name in getattr(setup, key)
            for path in corpus_files(name, pair=setup.pair, data=shared_data)
        ]
        for key in ("held_out", "test")
    }
    banned = held_out(files)
    with (shared_data / "attested" / f"en-{code}.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) >= 200
    assert [row["mixed"] for row in rows if row["mixed"] not in banned] == []
