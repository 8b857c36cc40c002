from dataclasses import replace

import pytest
import torch

from cmtrees.converters import flatten
from cmtrees.core.errors import CmtreesError
from cmtrees.io.output import holding_folder
from cmtrees.neural.encoders import Encoder
from cmtrees.neural.tensor_files import read_tensors
from cmtrees.parsers import load_parser
from cmtrees.parsers.folders import TRAINING_FILES
from cmtrees.parsers.pat_training import train_pat
from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training
from cmtrees.parsers.span_training import train_span
from cmtrees.parsers.storage import read_model

SMALL = SpanSettings(inputs=Inputs(word_size=16), width=32, attention_layers=1)
BRIEF = Training(epochs=2, patience=9, batch_words=80, checks_per_epoch=2, learning_rate=0.01)


def train(toy, folder, settings=SMALL, training=BRIEF, **options):
    return train_span(toy.train, toy.dev, folder, settings=settings, training=training, **options)


def test_a_resumed_training_ends_with_the_same_bytes(toy, tmp_path):
    def interrupt(message):
        if message.startswith("Epoch 1.") and not message.startswith("Epoch 1.00"):
            raise KeyboardInterrupt

    whole, broken, messages = tmp_path / "whole", tmp_path / "broken", []
    train(toy, whole)
    with pytest.raises(KeyboardInterrupt):
        train(toy, broken, report=interrupt)
    train(toy, broken, resume=True, report=messages.append)
    assert [message[:10] for message in messages[1:]] == ["Resuming a", "Epoch 2.00"]
    ours, theirs = (read_tensors(f / "checkpoint.safetensors")[0] for f in (whole, broken))
    assert all(ours[name].equal(theirs[name]) for name in ours)
    assert len({(f / "weights.safetensors").read_bytes() for f in (whole, broken)}) == 1


def test_a_model_is_replaced_only_when_asked(toy, tmp_path):
    train(toy, tmp_path)
    with pytest.raises(CmtreesError, match="holds a model already"):
        train(toy, tmp_path)
    with pytest.raises(CmtreesError, match="other data or settings"):
        train(toy, tmp_path, training=replace(BRIEF, seed=1), resume=True)
    before = (tmp_path / "weights.safetensors").read_bytes()
    train(toy, tmp_path, training=replace(BRIEF, seed=1), overwrite=True)
    assert (tmp_path / "weights.safetensors").read_bytes() != before


@pytest.mark.parametrize(
    ("limit", "checks"),
    [
        ({"patience": 2, "learning_rate": 1e-12}, 3),
        ({"max_minutes": 1e-9}, 1),
        ({"max_steps": 1}, 1),
    ],
)
def test_training_stops_early_and_leaves_a_model(toy, tmp_path, limit, checks):
    messages = []
    train(toy, tmp_path, training=replace(BRIEF, epochs=50, **limit), report=messages.append)
    assert sum(message.startswith("Epoch") for message in messages) == checks
    assert load_parser(tmp_path).parse([["cat"]])[0].words() == ("cat",)


@pytest.mark.parametrize(
    ("tuning", "precision", "kinds"),
    [
        ("frozen", "bf16", set()),
        ("adapters", "bf16", {"down", "up"}),
        ("full", "fp32", {"weight", "bias"}),
    ],
)
def test_only_trained_weights_are_saved(toy, tiny_encoder, tmp_path, tuning, precision, kinds):
    settings = replace(SMALL, inputs=Inputs(encoder=tiny_encoder, tuning=tuning))
    train(toy, tmp_path, settings, replace(BRIEF, epochs=1, precision=precision))
    names = [name for name in read_model(tmp_path)[1] if name.startswith("embedder.encoder")]
    assert {name.rpartition(".")[2] for name in names} == kinds
    assert not any("word_embeddings" in name for name in names)
    assert load_parser(tmp_path).parse([["new", "words"]])[0].words() == ("new", "words")


def test_training_starts_from_a_model_and_adds_labels(toy, span_model, tmp_path):
    trees, idle = [flatten(toy.train_dependencies[0])], replace(BRIEF, learning_rate=1e-9)
    assert train_span(trees, toy.dev, tmp_path, start_from=span_model, training=idle) > 95
    before, after = (read_model(f)[0]["vocabularies"]["labels"] for f in (span_model, tmp_path))
    assert after == [*before, "D"]


def test_training_starts_from_the_encoder_of_a_pat(toy, tiny_encoder, tmp_path):
    pat, span = tmp_path / "pat", tmp_path / "span"
    settings = PatSettings(inputs=Inputs(encoder=tiny_encoder, word_size=8), lstm_size=8)
    train_pat(toy.train_dependencies, toy.dev_dependencies, pat, settings=settings, training=BRIEF)
    idle = replace(BRIEF, encoder_learning_rate=1e-12)
    train_span(toy.train, toy.dev, span, start_from=pat, training=idle)
    before, after = (read_model(folder)[1] for folder in (pat, span))
    tuned = [name for name in before if name.endswith(".up")]
    assert any(before[name].any() for name in tuned)
    assert all(before[name].allclose(after[name], atol=1e-6) for name in tuned)


def test_steps_are_counted_across_epochs_and_stops(toy, tmp_path):
    for steps in (7, 16):
        train(toy, tmp_path, training=replace(BRIEF, epochs=9, max_steps=steps), resume=True)
        tensors, notes = read_tensors(tmp_path / "checkpoint.safetensors")
        assert tensors["0/step"] == steps
    assert notes["standing"]["epoch"] > 1


def test_flat_trees_are_learnt(toy, tmp_path):
    trees, dev = (list(map(flatten, own)) for own in (toy.train_dependencies, toy.dev_dependencies))
    train_span(trees, dev, tmp_path, settings=SMALL, training=replace(BRIEF, epochs=8))
    assert load_parser(tmp_path).parse([tree.words() for tree in dev]) == dev


def test_a_frozen_encoder_reads_each_sentence_once(toy, tiny_encoder, tmp_path, monkeypatch):
    read, forward = [], Encoder.forward
    monkeypatch.setattr(
        Encoder, "forward", lambda self, batch, **k: read.extend(batch) or forward(self, batch, **k)
    )
    settings = PatSettings(inputs=Inputs(encoder=tiny_encoder, tuning="frozen"), lstm_size=8)
    treebanks = toy.train_dependencies, toy.dev_dependencies
    train_pat(*treebanks, tmp_path, settings=settings, training=BRIEF)
    assert len(read) == len({tree.forms() for trees in treebanks for tree in trees})


def test_two_trainings_cannot_share_a_folder(toy, tmp_path):
    refusals = []

    def intrude(message):
        with pytest.raises(CmtreesError) as caught, holding_folder(tmp_path):
            pass
        refusals.append(caught)

    with holding_folder(tmp_path), pytest.raises(CmtreesError, match="another run is writing"):
        train(toy, tmp_path, overwrite=True)
    train(toy, tmp_path, training=replace(BRIEF, max_steps=1), report=intrude)
    assert len(refusals) == 2
    assert {path.name for path in tmp_path.iterdir()} == set(TRAINING_FILES)


def test_a_model_that_appears_while_the_treebank_is_read_is_kept(toy, tmp_path):
    def slow_trees():
        train(toy, tmp_path, training=replace(BRIEF, max_steps=1))
        yield from toy.train

    with pytest.raises(CmtreesError, match="holds a model already"):
        train_span(slow_trees(), toy.dev, tmp_path, settings=SMALL, training=BRIEF)


def test_training_gives_back_the_threads_and_keeps_a_files_mode(toy, tmp_path):
    (weights := tmp_path / "weights.safetensors").touch(0o600)
    before = torch.get_num_threads()
    options = {"overwrite": True, "report": lambda _: torch.set_num_threads(before + 1)}
    train(toy, tmp_path, training=replace(BRIEF, max_steps=1), **options)
    assert (torch.get_num_threads(), weights.stat().st_mode & 0o777) == (before, 0o600)
    assert weights.stat().st_size
