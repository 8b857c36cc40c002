"""A toy language, a tiny encoder with random weights, and parsers trained on them."""

import random
import string
from types import SimpleNamespace

import pytest

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training

NOUNS = {"cat": "en", "dog": "en", "billi": "hi", "kutta": "hi"}


def toy_sentence(draw):
    """One sentence as a language-tagged tree and as a dependency tree."""
    words, phrases = [], []
    verb_id = draw.randint(2, 4)
    for relation, size in (("nsubj", verb_id - 1), ("obj", draw.randint(1, 3))):
        noun, head = draw.choice(list(NOUNS)), len(words) + size
        before = [("the", "DET", "det"), ("big", "ADJ", "amod")][: size - 1]
        words += [Word(w, upos=t, head=head, deprel=d, misc="Lang=en") for w, t, d in before]
        words.append(
            Word(noun, "_", "NOUN", head=verb_id, deprel=relation, misc=f"Lang={NOUNS[noun]}")
        )
        leaves, tag = "".join(f"({t} {w})" for w, t, _ in before), NOUNS[noun][0]
        phrases.append(f"(NP_{tag} {leaves} (NN_{tag} {noun}))")
        if relation == "nsubj":
            words.append(Word("sees", upos="VERB", head=0, deprel="root", misc="Lang=en"))
    words.append(Word(".", upos="PUNCT", head=verb_id, deprel="punct"))
    tree = parse_tree(f"(S {phrases[0]} (VP (VB sees) {phrases[1]}) (. .))")
    return tree, DependencyTree(tuple(words))


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    draw, folder = random.Random(0), tmp_path_factory.mktemp("toy")
    trees, dependencies = zip(*(toy_sentence(draw) for _ in range(80)), strict=True)
    (folder / "toy.trees").write_text("".join(f"{tree}\n" for tree in trees))
    (folder / "toy.conllu").write_text("".join(map(format_conllu, dependencies)))
    return SimpleNamespace(
        train=trees[:70],
        dev=trees[70:],
        train_dependencies=dependencies[:70],
        dev_dependencies=dependencies[70:],
        trees_file=folder / "toy.trees",
        conllu_file=folder / "toy.conllu",
    )


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "big", "sees", "cat", "dog", "."]
    pieces += [start + c for c in string.ascii_lowercase + string.digits for start in ("", "##")]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    BertTokenizer(vocab=vocabulary, model_max_length=48).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=50,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def span_model(toy, tiny_encoder, tmp_path_factory):
    from cmtrees.parsers.span_training import train_span

    folder = tmp_path_factory.mktemp("span")
    settings = SpanSettings(inputs=Inputs(encoder=tiny_encoder), width=32, attention_layers=1)
    training = Training(epochs=20, patience=20, batch_words=80, learning_rate=0.01, bits=8)
    train_span(toy.train, toy.dev, folder, settings=settings, training=training)
    return folder


@pytest.fixture(scope="session")
def pat_model(toy, tiny_encoder, tmp_path_factory):
    from cmtrees.parsers.pat_training import train_pat

    folder = tmp_path_factory.mktemp("pat")
    inputs = Inputs(
        encoder=tiny_encoder, tuning="frozen", word_size=16, upos_size=8, character_filters=8
    )
    settings = PatSettings(
        inputs=inputs, lstm_layers=1, lstm_size=32, mlp_sizes=(32, 32), mlp_dropout=0, dropout=0,
        hide_upos=0.5, head_size=16,
    )  # fmt: skip
    training = Training(epochs=4, batch_words=20, learning_rate=0.02)
    train_pat(
        toy.train_dependencies, toy.dev_dependencies, folder, settings=settings, training=training
    )
    return folder
