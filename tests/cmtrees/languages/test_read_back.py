"""A language reads back as itself from what we write, whatever its code and tag look like."""

import pytest

from cmtrees import SentencePair, format_sentence, generate, parse_tree
from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.io.mixed_text import read_mixed
from cmtrees.languages import load_pair

PAIR = SentencePair(
    ("big", "dogs", "chase", "cats", "."),
    ("stora", "hundar", "jagar", "katter", "."),
    parse_tree("(ROOT (S (NP (JJ big) (NNS dogs)) (VP (VBP chase) (NP (NNS cats))) (. .)))"),
    tuple((n, n) for n in range(5)),
    DependencyTree(
        (
            Word("big", upos="ADJ", head=2, deprel="amod"),
            Word("dogs", upos="NOUN", head=3, deprel="nsubj"),
            Word("chase", upos="VERB", head=0, deprel="root"),
            Word("cats", upos="NOUN", head=3, deprel="obj"),
            Word(".", upos="PUNCT", head=3, deprel="punct"),
        )
    ),
)


@pytest.fixture
def profile(write):
    def make(code, tag):
        head = f'code = "{code}"\nname = "Ours"\nscript = "Latin"\n'
        tail = '[function_words]\ndeterminer = "den"\n'
        return str(write("ours.toml", head + (f'tag = "{tag}"\n' if tag else "") + tail))

    return make


@pytest.mark.parametrize("output_format", ["trees", "tagged", "jsonl", "conllu"])
@pytest.mark.parametrize(
    ("code", "tag"),
    [
        ("sv", "s"), ("hu", "h"), ("et", "es"), ("sv", ""), ("ne", "ne"), ("ne", "n"),
        ("mix", "m"), ("qtd", ""), ("unk", ""), ("x", "x"),
    ],
)  # fmt: skip
def test_our_output_reads_back(profile, write, code, tag, output_format):
    sentences = list(generate([PAIR], pair=profile(code, tag), dependencies=True))
    assert {one for sentence in sentences for one in sentence.languages} == {"en", code, "other"}
    text = "".join(format_sentence(sentence, output_format) for sentence in sentences)
    read = [[one or "other" for one in back.languages] for back in read_mixed(write("out", text))]
    assert read == [list(sentence.languages) for sentence in sentences]


@pytest.mark.parametrize(("code", "tag"), [("de", "g"), ("or", "o"), ("de", "ger"), ("hi", "h")])
def test_a_tag_that_misleads_nobody_is_kept(profile, write, code, tag):
    assert load_pair(profile(code, tag)).tag == tag
    (sentence,) = read_mixed(write("out", f"(ROOT (S (NN_{tag} w) (NN_e w)))\n"))
    assert sentence.languages[0] in (code, tag)


@pytest.mark.parametrize(
    "text",
    [
        "ravi\tne\nis\tlang1\n",
        "ravi\tne\nis\ten\n!\tuniv\n",
        "ravi/ne is/en ghar/hi\n",
        "ravi/ne is/en\nravi/ne hai/hi\n",
        "Ravi/ne is/en\n",
        "ravi/NE is/en\n",
        '{"tokens": ["ravi", "is", "ghar"], "languages": ["ne", "en", "hi"]}\n',
        "1\travi\t_\tPROPN\t_\t_\t0\troot\t_\tne\n2\tis\t_\tAUX\t_\t_\t1\tcop\t_\ten\n",
    ],
)
def test_ne_in_other_peoples_corpora_is_a_name(write, text):
    assert {sentence.languages[0] for sentence in read_mixed(write("in", text))} == {None}
