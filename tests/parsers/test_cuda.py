"""Skipped without a GPU. With one, the other tests of training run on it too."""

from dataclasses import replace

import pytest
import torch

from cmtrees.generators.alignment import load_aligner
from cmtrees.parsers import load_parser
from cmtrees.parsers.configs import saved_settings
from cmtrees.parsers.pat_training import train_pat
from cmtrees.parsers.settings import Training
from cmtrees.parsers.span_training import train_span

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.mark.parametrize("precision", ["fp32", "bf16", "fp16"])
@pytest.mark.parametrize("tuning", ["frozen", "adapters", "full"])
def test_both_parsers_learn(toy, span_model, pat_model, tmp_path, tuning, precision):
    training = Training(epochs=12, patience=12, batch_words=40, learning_rate=0.01)
    for train, model, *data in (
        (train_span, span_model, toy.train, toy.dev),
        (train_pat, pat_model, toy.train_dependencies, toy.dev_dependencies),
    ):
        shape = saved_settings(model)
        score = train(
            *data,
            tmp_path / model.name,
            settings=replace(shape, inputs=replace(shape.inputs, tuning=tuning)),
            training=replace(training, precision=precision),
            device="cuda",
        )
        assert score > 85


def test_parses_and_links_are_those_of_the_cpu(toy, span_model, pat_model, tiny_encoder):
    sentences = [tree.words() for tree in toy.dev]
    for model in (span_model, pat_model):
        gpu, cpu = (load_parser(model, device=device) for device in ("cuda", "cpu"))
        assert gpu.device.type == "cuda"
        assert gpu.parse(sentences) == cpu.parse(sentences)
    pairs = [(words, words) for words in sentences]
    gpu, cpu = (load_aligner(tiny_encoder, device=device) for device in ("cuda", "cpu"))
    assert gpu.align(pairs) == cpu.align(pairs)
