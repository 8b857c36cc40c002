import string
from pathlib import Path

import pytest
import torch
from transformers import XLMRobertaConfig, XLMRobertaModel, XLMRobertaTokenizer

from cmtrees.core.errors import CmtreesError
from cmtrees.generators.alignment import load_aligner
from cmtrees.neural.small_encoder import read_small
from cmtrees.neural.tensor_files import read_tensors, write_tensors
from cmtrees.parsers.settings import SpanSettings
from cmtrees.parsers.shrinking import shrink_encoder
from cmtrees.parsers.span import SpanParser
from cmtrees.parsers.student import Lesson, Student
from cmtrees.parsers.vocabulary import Vocabulary

RECIPE = """
[data.es]
pair = "en-es"
text = "pairs.tsv"
k = 1
[parsers.trees]
kind = "span"
data = "es"
encoder = "small"
tuning = "frozen"
width = 32
attention_layers = 0
[parsers.arcs]
kind = "pat"
data = "es"
encoder = "small"
last_layers = 1
lstm_layers = 1
lstm_size = 16
hide_upos = 1.0
[student]
encoder = "./large"
encoder_layers = 1
subwords = 10
sources = [{ data = "es", parsers = ["trees", "arcs"], passes = 4 }]
training = { epochs = 1, batch_words = 60, learning_rate = 0.01, encoder_learning_rate = 0.01 }
[tables.small]
data = "es"
sentences = "english"
columns = [
    { name = "F1", measure = "f1", parser = "trees" },
    { name = "LAS", measure = "las", parser = "arcs", style = "flat" },
]
rows = [{ name = "Small" }]
"""


def save_large_encoder(words):
    special = [(piece, 0.0) for piece in ("<s>", "<pad>", "</s>", "<unk>", "<mask>")]
    pieces = [*(f"▁{word}" for word in words), "▁", *string.ascii_lowercase, "▁жук", "▁自转"]
    vocabulary = special + [(piece, -2.0) for piece in pieces]
    XLMRobertaTokenizer(vocab=vocabulary).save_pretrained("large")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = XLMRobertaConfig(vocab_size=len(vocabulary), num_hidden_layers=2, **sizes)
    XLMRobertaModel(config).save_pretrained("large")


def test_one_encoder_learns_to_parse_and_to_align(cli, toy, write):
    words = sorted({word for row in toy.rows for word in row.split()})
    save_large_encoder(words)
    write("toy.toml", RECIPE)
    run = cli("experiment", "toy.toml")
    assert run.status == 0, run.err
    assert "| Small | 100.0" in (toy.folder / "toy.md").read_text()
    (student,) = toy.folder.glob("steps/student-*")
    assert read_small(student).model.shape[:1] == (len(words) + 3,)
    pair = ["dogs", "see", "cats"], ["perros", "ven", "gatos"]
    assert load_aligner(student).align([pair]) == [((0, 0), (1, 1), (2, 2))]


def test_a_pair_loses_as_much_alone_as_among_longer_ones(toy):
    words = ["a", "b", "cat", "dog"]
    save_large_encoder(words)
    encoder = shrink_encoder("./large", 1, 40, words)
    vocabularies = dict.fromkeys(("words", "tags", "labels"), Vocabulary(words))
    student = Student(encoder, {"any": SpanParser(SpanSettings(), vocabularies)}).eval()
    short = Lesson(("cat", "xy"), {}, ("dog",), [(1, 0)])
    long = Lesson(("a", "b", "dog", "b"), {}, ("b", "zz", "a"), [(0, 2), (2, 1), (3, 1)])
    apart = student._link_loss([short]) + student._link_loss([long])
    assert torch.allclose(student._link_loss([short, long]), apart, rtol=1e-4)


def test_a_later_format_and_too_many_layers_are_refused(toy):
    save_large_encoder(["cat"])
    shrink_encoder("./large", 1, 40, ["cat"]).save(Path())
    with pytest.raises(CmtreesError, match="Ask for 1 to 1"):
        read_small(".", 2)
    tensors, notes = read_tensors(file := Path("encoder.safetensors"))
    write_tensors(file, tensors, notes | {"format": 2})
    with pytest.raises(CmtreesError, match="Upgrade cmtrees"):
        read_small(".")
