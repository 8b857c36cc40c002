import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import torch

from cmtrees.core.dependencies import tree_fault
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.parsers import load_parser
from cmtrees.parsers.layers import TrainedAttention, word_mask

AWKWARD = [["("], [":)", "f(x)", "\\", "\u200b", "\u00ad", "“", "x" * 5000], ["17"] * 1000]


def test_the_span_parser_learns_language_tagged_trees(span_model, toy):
    assert load_parser(span_model).parse([tree.words() for tree in toy.dev]) == list(toy.dev)


def without_confidence(tree):
    words = (replace(w, misc=w.misc.rpartition("Conf=")[0][:-1] or "_") for w in tree.words)
    return replace(tree, words=tuple(words))


def test_pat_learns_tags_heads_and_languages_from_words_alone(pat_model, toy):
    gold = list(toy.dev_dependencies)
    parses = load_parser(pat_model).parse([tree.forms() for tree in gold])
    assert list(map(without_confidence, parses)) == gold


def test_trained_attention_is_the_layer_that_it_stands_for():
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(16, 4, 32, 0.0, batch_first=True, norm_first=True)
    states, mask = torch.randn(3, 7, 16), word_mask([7, 2, 5], torch.device("cpu"))
    expected = layer(states, src_key_padding_mask=~mask)
    assert torch.allclose(TrainedAttention(layer)(states, ~mask)[mask], expected[mask], atol=1e-5)


def test_awkward_words_come_back_unchanged(span_model, pat_model):
    for words, tree in zip(AWKWARD, load_parser(span_model).parse(AWKWARD), strict=True):
        assert parse_tree(str(tree)).words() == tuple(words)
    for words, tree in zip(AWKWARD, load_parser(pat_model).parse(AWKWARD), strict=True):
        assert tree.forms() == tuple(words)
        assert tree_fault(tree.heads()) is None
        assert [word.head for word in tree.words if word.deprel == "root"] == [0]


def test_confidence_is_lower_on_word_salad(span_model, pat_model):
    sentences = [["the", "cat", "sees", "dog", "."], [".", "sees", "sees", "big", "the", "the"]]
    for model in (span_model, pat_model):
        sound, salad = load_parser(model).parse_with_confidence(sentences)
        assert 0 < salad.confidence < sound.confidence <= 1


def test_a_higher_threshold_keeps_only_the_surer_brackets(span_model, toy):
    parser, salad = load_parser(span_model), [tree.words()[::-1] for tree in toy.dev]

    def brackets(threshold):
        parser.settings = replace(parser.settings, bracket_threshold=threshold)
        return {(n, *span) for n, tree in enumerate(parser.parse(salad)) for span in tree.spans()}

    assert brackets(0.95) < brackets(0.5) < brackets(0.1)
    with pytest.raises(CmtreesError, match="under 1"):
        brackets(35)


def test_pat_keeps_what_it_does_not_predict(pat_model, toy):
    gold = toy.dev_dependencies[0]
    words = [
        replace(w, lemma="l", upos="INTJ", feats="A=B", misc="Lang=es|X=1") for w in gold.words
    ]
    given = replace(gold, words=tuple(words), comments=("# note",), other_rows=((0, "1-2\tab"),))
    parser = load_parser(pat_model)
    assert without_confidence(parser.annotate([given])[0].tree) == given
    (retagged,) = parser.annotate([given], use_upos=False)
    assert [word.upos for word in retagged.tree.words] == [word.upos for word in gold.words]


@pytest.mark.parametrize(
    ("sentence", "cause"), [([], "no words"), ("a b", "a string"), (["a"] * 2001, "limit of 2,000")]
)
def test_what_is_no_sentence_is_refused(span_model, sentence, cause):
    with pytest.raises(CmtreesError, match=f"sentence 2: .*{cause}"):
        load_parser(span_model).parse([["cat"], sentence])


@pytest.mark.parametrize("name", ["weights.safetensors", "parser.json"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"[]",
        lambda data: data[:-30] + b"Z" + data[-29:],
    ],
)
def test_a_damaged_file_is_refused_by_name(span_model, tmp_path, name, damage):
    path = shutil.copytree(span_model, tmp_path / "model") / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError) as refusal:
        load_parser(path.parent)
    assert refusal.value.path == str(path)


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "parser.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        load_parser(tmp_path)


def test_importing_needs_no_torch():
    code = "import sys, cmtrees.parsers, cmtrees.pipeline.parse; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
