"""Stanza and benepar, with tiny untrained models that their own code builds."""

import json
import sys
from dataclasses import replace

import pytest

from cmtrees.core.errors import CmtreesError
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.parsers import load_parser

SENTENCES = [
    ["the", "cat", "sees", "[", "f(x)", "]", "."],
    ["dog"],
    ["\u200b", "a\u00a0b", "\\", "\u00ad"],
    ["17"] * 120,
]


def check_trees(parser):
    trees = parser.parse(SENTENCES)
    assert [list(tree.words()) for tree in trees] == SENTENCES
    assert {tree.label for tree in trees} == {"ROOT"}
    assert parse_tree(str(trees[0])) == trees[0]
    assert trees[0].children[0].label in ("S", "VP", "NP", "NP_e", "NP_h")
    assert parser.parse([]) == []


@pytest.mark.parametrize("name", ["stanza", "benepar"])
def test_a_missing_library_names_its_extra(monkeypatch, name):
    monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(CmtreesError, match=rf"cmtrees\[{name}\]"):
        load_parser(name)


def test_benepar(tiny_encoder, tmp_path):
    benepar = pytest.importorskip("benepar")
    import torch
    from benepar.parse_chart import ChartParser

    from cmtrees.parsers.back_ends import adapt_transformers_for_benepar

    adapt_transformers_for_benepar()
    settings = benepar.nkutil.HParams(
        d_model=16, use_chars_lstm=False, use_pretrained=True, pretrained_model=tiny_encoder,
        use_encoder=False, d_label_hidden=8, predict_tags=True, d_tag_hidden=8, tag_loss_scale=1,
        force_root_constituent=True,
    )  # fmt: skip
    model = ChartParser({"NN": 0, "DT": 1}, {"": 0, "NP": 1, "S::VP": 2}, None, settings)
    torch.save({"config": model.config, "state_dict": model.state_dict()}, tmp_path / "tiny.pt")
    check_trees(load_parser(f"benepar:{tmp_path / 'tiny.pt'}"))
    with pytest.raises(CmtreesError, match="has no model"):
        load_parser(f"benepar:{tmp_path / 'none'}")


def test_stanza(toy, tmp_path, write):
    pytest.importorskip("stanza", minversion="1.15")
    from stanza.models import constituency_parser, tagger
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.constituency import parser_training, tree_reader
    from stanza.utils.pretrain.convert_pretrain import convert_pretrain

    vectors = tmp_path / "en" / "pretrain" / "tiny.pt"
    convert_pretrain(str(write("vectors.txt", "2 2\ncat 1 0\ndog 0 1\n"))).save(str(vectors))
    tagged = [
        replace(tree, words=tuple(replace(word, xpos="DET") for word in tree.words))
        for tree in toy.dev_dependencies
    ]
    treebank = str(write("tags.conllu", "".join(map(format_conllu, tagged))))
    common = ["--wordvec_pretrain_file", str(vectors), "--shorthand", "en_tiny", "--lang", "en"]
    tagger.main([
        *common, "--train_file", treebank, "--eval_file", treebank, "--max_steps", "1",
        "--eval_interval", "1", "--save_dir", str(tmp_path / "en" / "pos"),
        "--save_name", "tiny.pt",
    ])  # fmt: skip
    options = constituency_parser.parse_args([*common, "--no_retag", "--hidden_size", "16"])
    trees = tree_reader.read_trees("\n".join(map(str, toy.dev)))
    trainer = parser_training.build_trainer(options, trees, trees, [], FoundationCache(), None)[0]
    (tmp_path / "en" / "constituency").mkdir()
    trainer.save(str(tmp_path / "en" / "constituency" / "tiny.pt"))
    model = {"tiny": {"dependencies": [{"model": "pretrain", "package": "tiny"}]}}
    default = dict.fromkeys(("tokenize", "pos", "constituency"), "tiny")
    english = {"tokenize": {"tiny": {}}, "pos": model, "constituency": model}
    write("resources.json", json.dumps({"en": english | {"packages": {"default": default}}}))
    check_trees(load_parser(f"stanza:{tmp_path}"))
    with pytest.raises(CmtreesError, match="cannot load Stanza"):
        load_parser(f"stanza:{tmp_path / 'none'}")
