"""What a parser says of each word reaches every output, by whichever way it is called."""

import csv
import json
from dataclasses import replace

import pytest

import cmtrees
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.languages import load_pair
from cmtrees.parsers import Parse
from cmtrees.parsers.interface import BaseParser
from cmtrees.parsers.lemmas import LemmaCounts, Lemmatizer
from cmtrees.pipeline import parse
from cmtrees.pipeline.normalize import with_native_lemmas

TEXT = "Dímelo cerca del store."
KNOWN = {
    "dímelo": ("decir", "VERB", "Mood=Imp"),
    "di": ("decir", "VERB", "Mood=Ind"),
    "me": ("yo", "PRON", "Person=1"),
    "lo": ("él", "PRON", "Person=3"),
    "del": ("del", "ADP", "_"),
    "el": ("el", "DET", "Definite=Def"),
}
ROMAN = [("kitaben", "hi"), ("paani", "hi"), ("books", "en")]


class Lexicon(BaseParser):
    """Every word depends on the first."""

    gives_dependencies = knows_languages = True

    def annotate(self, trees, **_):
        return [Parse(replace(tree, words=tuple(self._words(tree))), 0.75) for tree in trees]

    def _words(self, tree):
        for place, word in enumerate(tree.words):
            lemma, upos, feats = KNOWN.get(word.form.lower(), (word.form, "NOUN", "_"))
            misc = word.misc if word.language else f"Lang=es|Conf=0.5|{word.misc}".strip("|_")
            head, deprel = (1, "dep") if place else (0, "root")
            yield cmtrees.Word(word.form, lemma, upos, word.xpos, feats, head, deprel, "_", misc)


@pytest.fixture
def parsed(cli, monkeypatch):
    monkeypatch.setattr(parse, "_loaded", lambda *_: Lexicon())
    options = "--pair", "en-es", "--model", "lexicon", "--format"
    return lambda name, *files, text=TEXT: cli("parse", *files, *options, name, stdin=text).out


def test_the_command_the_call_and_the_page_give_one_answer(parsed, monkeypatch):
    pytest.importorskip("flask")
    from cmtrees.server import parsing
    from cmtrees.server.app import create_app

    monkeypatch.setattr(parsing, "load_parser", lambda *_, **__: Lexicon())
    asked = {"language": "es", "format": "conllu", "text": TEXT}
    page = create_app().test_client().post("/api/parse", json=asked).json["file"]
    (call,) = cmtrees.parse(TEXT, pair="en-es", model=Lexicon(), split_sentences=True)
    assert page == format_conllu(call.dependencies) == parsed("conllu", "--split-sentences")
    assert "1-3\tDímelo\t" in page and "5-6\tdel\t" in page


def test_the_words_of_a_multiword_token_have_all_their_columns(parsed, write):
    (tree,) = cmtrees.read_dependencies(write("a.conllu", parsed("conllu")))
    assert [(word.form, word.lemma, word.feats) for word in tree.words[:6]] == [
        ("Di", "decir", "Mood=Ind"), ("me", "yo", "Person=1"), ("lo", "él", "Person=3"),
        ("cerca", "cerca", "_"), ("de", "de", "_"), ("el", "el", "Definite=Def"),
    ]  # fmt: skip
    assert {word.misc_value("Conf") for word in tree.words} == {"0.5"}


def test_a_new_word_in_roman_letters_gets_a_lemma_in_its_language_s_script():
    counts = LemmaCounts()
    counts.add(cmtrees.Word("किताबें", "किताब", "NOUN", misc="Lang=hi"))
    words = [cmtrees.Word(w, w, "NOUN", misc=f"Lang={c}") for w, c in ROMAN]
    tree = cmtrees.DependencyTree(tuple(words))
    tree = with_native_lemmas(tree, load_pair("en-hi"), Lemmatizer(counts.entries()))
    assert [word.lemma for word in tree.words] == ["किताब", "पानी", "books"]


def test_lemmas_and_features_are_in_records_tables_and_rows(parsed):
    lemmas, features = "decir cerca del store .".split(), "Mood=Imp _ _ _ _".split()
    (row,) = csv.DictReader(parsed("table").splitlines(), delimiter="\t")
    assert (row["lemmas"].split(), row["features"].split()) == (lemmas, features)
    for record in json.loads(parsed("jsonl")), cmtrees.parse(TEXT, pair="en-es", model=Lexicon()):
        assert (record["lemmas"], record["features"]) == (lemmas, features)


def test_the_confidence_is_written_once_and_replaces_no_column(parsed, write):
    first = parsed("conllu", write("a.csv", f"text,confidence\n{TEXT},high\n"))
    for text in first, parsed("conllu", text=first):
        said = [line for line in text.splitlines() if "confidence" in line]
        assert said == ["# source_confidence = high", "# confidence = 0.7500"]
