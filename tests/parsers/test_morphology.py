import os
import subprocess
import sys
from dataclasses import replace

import pytest

from cmtrees import DependencyTree, Word, load_parser
from cmtrees.parsers.lemmas import LemmaCounts, Lemmatizer
from cmtrees.training import Inputs, PatSettings, Training, train_pat

KNOWN = """cantaba/cantar/VERB/es hablaba/hablar/VERB/es comía/comer/VERB/es bebía/beber/VERB/es
vivía/vivir/VERB/es subir/subir/VERB/es fue/ser/AUX/es me/yo/PRON/es me/I/PRON/en kiya/करना/VERB/hi
चल/चलना/VERB/hi बोल/बोलना/VERB/hi
Häuser/Haus/NOUN/de Zeitungen/Zeitung/NOUN/de Leitungen/Leitung/NOUN/de"""


def entries(text, earlier=()):
    counts = LemmaCounts()
    for form, lemma, upos, code in (row.split("/") for row in text.split()):
        counts.add(Word(form, lemma, upos, misc=f"Lang={code}"))
    return counts.entries(earlier)


@pytest.mark.parametrize(
    "row",
    "Fue/ser/AUX/es me/yo/PRON/es me/I/PRON/en Kiya/करना/VERB/hi Bailaba/bailar/VERB/es "
    "temía/temer/VERB/es subía/subir/VERB/es meinungen/Meinung/NOUN/de diya/diya/VERB/hi "
    "#Cantaba/#Cantaba/VERB/es t.co/t.co/X/".split(),
)
def test_a_lemma_is_looked_up_or_follows_the_words_that_end_alike(row):
    form, lemma, upos, code = row.split("/")
    assert Lemmatizer(entries(KNOWN)).lemma(form, upos, code) == lemma


def test_a_verb_s_lemma_is_no_inflected_form_and_a_name_keeps_its_script():
    regular = " ".join(f"{letter}ama/{letter}amar/VERB/es" for letter in "bcdfghjklmnpqrstvwxz")
    odd = "cantabas/cantaba/VERB/es CNN/सीएनएन/PROPN/"
    lemma = Lemmatizer(entries(f"{KNOWN} {regular} {odd}")).lemma
    assert lemma("cantabas", "VERB", "es") == "cantar"
    assert lemma("CNN", "PROPN", "es") == lemma("CNN", "PROPN", "") == "CNN"


def test_a_guessed_lemma_is_composed():
    known = "उडीसा/उड़ीसा/PROPN/hi लडीसा/लड़ीसा/PROPN/hi"
    assert Lemmatizer(entries(known)).lemma("मरीसा", "PROPN", "hi") == "म\u0931ीसा"


def test_new_lemmas_overrule_an_earlier_model_s_and_leave_the_rest():
    lemma = Lemmatizer(entries("me/me/PRON/es", entries(KNOWN))).lemma
    assert (lemma("me", "PRON", "es"), lemma("fue", "AUX", "es")) == ("me", "ser")


def described(tree):
    def full(word):
        feats = f"Number={'Plur' if word.language == 'hi' else 'Sing'}" * (word.upos == "NOUN")
        return replace(word, lemma=word.form.removesuffix("s"), feats=feats or "_")

    return replace(tree, words=tuple(map(full, tree.words)))


def train(folder, trees, dev):
    inputs = Inputs(word_size=16)
    settings = PatSettings(
        inputs=inputs, lstm_layers=1, lstm_size=32, mlp_sizes=(32, 32), mlp_dropout=0, hide_upos=1
    )
    training = Training(epochs=5, patience=5, batch_words=30, learning_rate=0.02)
    train_pat(trees, dev, folder, settings=settings, training=training)
    return load_parser(folder)


def test_pat_learns_lemmas_and_features_from_the_sentences_that_have_them(toy, tmp_path):
    trees = [described(t) if n % 3 == 0 else t for n, t in enumerate(toy.train_dependencies)]
    parser = train(tmp_path, trees, toy.dev_dependencies)
    gold = list(map(described, toy.dev_dependencies))

    def columns(trees):
        return [(word.lemma, word.feats) for tree in trees for word in tree.words]

    assert columns(parser.parse([tree.forms() for tree in gold])) == columns(gold)
    given = DependencyTree((Word("cat", "Felis", feats="Case=Nom"), Word("sees")))
    kept, anew = (parser.annotate([given], use_upos=use)[0].tree for use in (True, False))
    assert columns([kept]) == [("Felis", "Case=Nom"), ("see", "_")]
    assert columns([anew])[0] == ("cat", "Number=Sing")


def test_pat_writes_its_own_scheme_though_most_of_its_trees_follow_another(toy, tmp_path):
    def foreign(tree):
        words = (
            replace(w, deprel=w.deprel.replace("obj", "obl"), misc="Scheme=old") for w in tree.words
        )
        return replace(tree, words=tuple(words))

    trees = [foreign(t) if n % 4 else t for n, t in enumerate(toy.train_dependencies * 2)]
    parses = train(tmp_path, trees, toy.dev_dependencies).parse([t.forms() for t in trees])
    assert {word.deprel for tree in parses for word in tree.words} & {"obj", "obl"} == {"obj"}


def test_bf16_trains_on_a_processor_with_only_avx2(toy, tmp_path):
    options = "--preset cpu --without encoder --precision bf16 --max-steps 1 --device cpu".split()
    files = toy.conllu_file, "--dev", toy.conllu_file, "-o", tmp_path
    command = [sys.executable, "-m", "cmtrees", "train", "pat", *files, *options]
    run = subprocess.run(
        command, env=os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}, capture_output=True
    )
    assert run.returncode == 0, run.stderr
