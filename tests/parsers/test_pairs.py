import pytest

from cmtrees.core.errors import CmtreesError
from cmtrees.core.tagsets import split_label
from cmtrees.languages.mixtures import load_mixture, mixed_tokenizer
from cmtrees.parsers import load_parser

WORDS = ["the", "cat", "sees", "billi", "."]


@pytest.mark.parametrize(
    ("pair", "text", "tokens"),
    [
        ("en-hi", "yaar I don't know, kal aana.", "yaar I do n't know , kal aana ."),
        ("en-hi", "Dr. Rao कल आएँगे.", "Dr. Rao कल आएँगे ."),
        ("en-hi", "@ann मैं gonna जाऊँ #late😂", "@ann मैं gon na जाऊँ #late 😂"),
        ("en-es", "¿Sra. Díaz, it's tarde?", "¿ Sra. Díaz , it 's tarde ?"),
    ],
)
def test_mixed_text_is_split_by_the_rules_of_both_languages(pair, text, tokens):
    assert list(mixed_tokenizer(*load_mixture(pair))(text)) == tokens.split()


def test_a_pair_rules_out_a_third_language_in_trees(span_model):
    def tags(parser):
        return {split_label(node.label)[1] for node in parser.parse([WORDS])[0].subtrees()}

    parser = load_parser(span_model, pair="en-hi")
    assert tags(parser) == {None, "e", "h"}
    parser.vocabularies["tags"].items[parser.vocabularies["tags"].number("VB")] = "VB_s"
    parser.keep_to(*load_mixture("en-es"))
    assert tags(parser) == {None, "e", "s"}


def test_a_pair_rules_out_a_third_language_in_dependencies(pat_model):
    def languages(parser):
        return {word.misc_value("Lang") for word in parser.parse([WORDS])[0].words}

    parser = load_parser(pat_model, pair="en-hi")
    assert languages(parser) == {None, "en", "hi"}
    parser.vocabularies["languages"].items[parser.vocabularies["languages"].number("")] = "es"
    parser.keep_to(*load_mixture("en-es"))
    assert languages(parser) - {None} == {"en", "es"}


def test_no_parser_gives_a_word_a_language_that_cannot_write_it(span_model, pat_model):
    words = ["the", "किताब", "₹", "500", "книга", "😂"]
    for pair in "en-hi", None:
        (tree,) = load_parser(span_model, pair=pair).parse([words])
        (arcs,) = load_parser(pat_model, pair=pair).parse([words])
        tags, codes = [split_label(t)[1] for t in tree.tags()], [w.language for w in arcs.words]
        assert tags[1] in ("h", None) and codes[1] in ("hi", None)
        assert tags[2:] == codes[2:] == [None] * 4


def test_a_model_must_know_the_pair(pat_model):
    with pytest.raises(CmtreesError, match="no words labelled Spanish"):
        load_parser(pat_model, pair="en-es")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--pair", "hi-en"), "English comes first"),
        (("--pair", "en-xx", "--tokenized"), "unknown pair"),
        (("--pair", "en-hi", "--language", "hi"), "Leave out --language"),
        (("--pair", "en-hi", "--model", "benepar"), "English only"),
    ],
)
def test_a_wrong_pair_is_explained(cli, options, cause):
    run = cli("parse", *options, stdin="a cat\n")
    assert (run.status != 0, run.out) == (True, "")
    assert cause in " ".join(run.err.split())
