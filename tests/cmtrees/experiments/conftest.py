"""A toy experiment. Its annotator is a stand-in that knows the one shape of its sentences."""

import json
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import pytest

from cmtrees import DependencyTree, Word, parse_tree
from cmtrees.experiments import annotations
from cmtrees.io.formats.conllu import format_conllu

NOUNS = {"dogs": "perros", "cats": "gatos", "birds": "pájaros", "wolves": "lobos",
         "cows": "vacas", "bears": "osos", "foxes": "zorros"}  # fmt: skip
VERBS = {"see": "ven", "chase": "persiguen", "hear": "oyen", "fear": "temen"}

RECIPE = """
title = "Toy"
repeats = 2
[data.es]
pair = "en-es"
text = "pairs.tsv"
train_size = 30
k = 2
[data.real]
test = "real.conllu"
[parsers.word]
kind = "span"
width = 16
word_size = 16
attention_layers = 0
epochs = 3
[parsers.pat]
kind = "pat"
encoder = ""
lstm_layers = 1
lstm_size = 8
epochs = 1

[tables.size]
columns = [{ name = "Trees", measure = "trees" }]
rows = [{ name = "a|b <i>", data = "es", split = "train", published = [421710] }]

[tables.real]
data = "es"
test = "real"
parser = "word"
style = "flat"
columns = [{ name = "F1", measure = "unlabelled_f1" }, { name = "UPOS", measure = "tagging" }]
rows = [
    { name = "Mixed", repeat = true, published = ["-", [41.31, 0.5]] },
    { name = "One", parser = "one-bracket" },
    { name = "English", sentences = "english" },
    { name = "Gain", difference = ["Mixed", "English"] },
]

[tables.phrases]
data = "es"
test = "real"
style = "flat"
columns = [
    { name = "Found", measure = "phrases_found" },
    { name = "Crossing", measure = "crossing" },
    { name = "Converted", measure = "converted_f1" },
]
rows = [{ name = "Span", parser = "word" }, { name = "Penn", parser = "word", style = "penn" }]

[tables.synthetic]
data = "es"
columns = [{ name = "F1", measure = "f1" }]
rows = [{ name = "Flat", parser = "word", style = "flat" }]

[tables.pat]
data = "es"
test = "real"
parser = "pat"
sentences = "unmixed"
columns = [
    { name = "UAS", measure = "uas" },
    { name = "Near", measure = "error_rate", distance = "0-3" },
    { name = "Far", measure = "error_rate", distance = "20+" },
]
rows = [{ name = "Unmixed" }]
"""


def clause(subject, verb, thing):
    return DependencyTree(
        (
            Word(subject, upos="NOUN", head=2, deprel="nsubj"),
            Word(verb, upos="VERB", head=0, deprel="root"),
            Word(thing, upos="NOUN", head=2, deprel="obj"),
        )
    )


@pytest.fixture
def toy(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CMTREES_CACHE", str(tmp_path / "cache"))
    # An empty data folder, so that nothing can be downloaded.
    monkeypatch.setenv("CMTREES_DATA", str(tmp_path))
    rows = [
        f"{a} {v} {b}\t{NOUNS[a]} {VERBS[v]} {NOUNS[b]}\n"
        for a, v, b in product(NOUNS, VERBS, NOUNS)
    ]
    write("pairs.tsv", "".join(rows))
    nested = DependencyTree(
        (
            Word("big", upos="ADJ", head=2, deprel="amod"),
            Word("lobos", upos="NOUN", head=3, deprel="nsubj"),
            Word("hear", upos="VERB", head=0, deprel="root"),
        )
    )
    write("real.conllu", format_conllu(clause("gatos", "see", "dogs")) + format_conllu(nested))
    write("toy.toml", RECIPE)
    annotated = []

    def annotate(batch, *arguments, **options):
        annotated.extend(pair.english for pair in batch)
        shape = "(ROOT (S (NP (NNS {})) (VP (VBP {}) (NP (NNS {})))))"
        return [
            replace(
                pair,
                tree=parse_tree(shape.format(*pair.english)),
                links=((0, 0), (1, 1), (2, 2)),
                dependencies=clause(*pair.english),
            )
            for pair in batch
        ]

    monkeypatch.setattr(annotations, "annotate", annotate)
    folder = tmp_path / "experiments"
    return SimpleNamespace(
        annotated=annotated,
        rows=rows,
        recipe=RECIPE,
        folder=folder,
        results=lambda: json.loads((folder / "toy.json").read_text()),
        finished=lambda: {p.parent.name: p.stat().st_mtime_ns for p in folder.rglob("done.json")},
    )
