"""Inputs that break other tools, and the stated limits, in generate, project and align."""

import json
import shutil
import string
import unicodedata

import nltk
import pytest

from cmtrees.core.limits import MAX_LINE_CHARACTERS, MAX_SENTENCE_WORDS, MAX_TREE_DEPTH
from cmtrees.core.trees import escape_word, unescape_word
from cmtrees.io.dependency_files import read_dependencies
from cmtrees.io.formats.brackets import parse_tree

TREE = "(ROOT (S (NP (NN cat)) (VP (VBZ sees) (NP (NN dog)))))"
HINDI = "बिल्ली कुत्ता देखती"
LINKS = "0-0 1-2 2-1"
ODD_TOKENS = ["(", ")", ":)", "f(x)", "\\", "a\\", "\u200b", "\u00ad", "\ufe0f", "#", "_", "a/b"]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A tiny untrained encoder with a window of 48 subwords, and both parsers over it."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    from cmtrees.core.dependencies import DependencyTree, Word
    from cmtrees.parsers.pat_training import train_pat
    from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training
    from cmtrees.parsers.span_training import train_span

    folder = tmp_path_factory.mktemp("models")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces += [start + c for c in string.ascii_lowercase + string.digits for start in ("", "##")]
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder / "e")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 8, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(pieces), num_hidden_layers=1, max_position_embeddings=52, **sizes
    )
    BertModel(config).save_pretrained(folder / "e")
    inputs, once = Inputs(encoder=str(folder / "e"), tuning="frozen"), Training(epochs=1)
    trees = [parse_tree(TREE)]
    settings = SpanSettings(inputs=inputs, width=32, attention_layers=1)
    train_span(trees, trees, folder / "span", settings=settings, training=once)
    words = Word("cat", upos="NOUN", head=2, deprel="nsubj"), Word("sees", upos="VERB", head=0)
    parses = [DependencyTree(words)]
    settings = PatSettings(inputs=inputs, lstm_layers=1, lstm_size=8, mlp_sizes=(8, 8), head_size=8)
    train_pat(parses, parses, folder / "pat", settings=settings, training=once)
    return folder


@pytest.fixture
def run(cli, write, models):
    """Run a command on English trees or text, Hindi and, unless it aligns, any links."""

    def run_command(command, english=TREE, hindi=HINDI, links=LINKS, *options):
        name = "en.trees" if english.lstrip("\ufeff\r\n").startswith("(") else "en.txt"
        files = [write(name, english + "\n"), *([write("hi.txt", hindi + "\n")] if hindi else [])]
        options = ["--aligner", models / "e", *options]
        if command != "align":
            options[:0] = ["--parser", models / "span", "--dependency-parser", models / "pat"]
        if links is not None:
            given = ["--alignments", write("links", links + "\n")]
            options += ["--tokenized"] if command == "align" else given
        return cli(command, "--pair", "en-hi", *files, *options)

    return run_command


def everything(run, *inputs):
    """What all three commands make of an input."""
    runs = [
        run("generate", *inputs, "--all", "--format", "jsonl"),
        run("project", *inputs, "--format", "jsonl"),
        run("align", *inputs, "--format", "tsv"),
    ]
    # The links of an untrained aligner may leave nothing to mix.
    unmixed = inputs[-1] is None and "no pair gave a sentence" in runs[0].err
    assert [one.status for one in runs] == [int(unmixed), 0, 0]
    return [one.out for one in runs]


def leaves(line):
    return [unescape_word(word) for word in nltk.Tree.fromstring(line).leaves()]


def flat(words):
    return f"(ROOT (S {' '.join(f'(NN {word})' for word in words)}))"


def straight(length):
    return " ".join(f"{n}-{n}" for n in range(length))


@pytest.mark.parametrize("token", ODD_TOKENS)
def test_an_odd_token_survives_in_every_format(run, write, token):
    english = ["cat", token, "dog", "tree"]
    hindi = ["बिल्ली", token, "कुत्ता", "पेड़"]
    inputs = flat(map(escape_word, english)), " ".join(hindi), straight(4)
    out = {
        name: run("generate", *inputs, "--all", "--format", name).out
        for name in ("trees", "text", "tagged", "jsonl", "conllu")
    }
    tokens = [json.loads(line)["tokens"] for line in out["jsonl"].splitlines()]
    assert ["cat", token, "कुत्ता", "पेड़"] in tokens or ["cat", token, "dog", "पेड़"] in tokens
    assert [leaves(line) for line in out["trees"].splitlines()] == tokens
    tagged = [line.split(" ") for line in out["tagged"].splitlines()]
    assert [[word.rpartition("/")[0] for word in line] for line in tagged] == tokens
    assert out["text"].replace(" ", "").splitlines() == list(map("".join, tokens))
    parses = read_dependencies(write("out.conllu", out["conllu"]))
    assert [list(one.forms()) for one in parses] == tokens

    assert leaves(run("project", *inputs).out) == hindi
    assert (
        leaves(run("project", " ".join(english), *inputs[1:], "--side", "english").out) == english
    )
    parses = read_dependencies(
        write("out.conllu", run("project", *inputs, "--format", "conllu").out)
    )
    assert [list(one.forms()) for one in parses] == [hindi]
    columns = run("align", *inputs, "--format", "tsv").out.split("\t")
    assert columns[:2] == [" ".join(english), " ".join(hindi)]


@pytest.mark.parametrize(
    "inputs",
    [
        (TREE.replace("(VP", "(HYPH ) (VP"), HINDI, LINKS),
        ("\ufeff\r\n" + TREE + "\r", "\ufeff" + HINDI + "\r", "\ufeff" + LINKS + "\r"),
        (
            "( (S-TPC (NP-SBJ-1 (NN cat))\n    (VP (VBZ sees) (NP (-NONE- *T*-1))\n"
            "      (NP=2 (NN dog)))) )",
            HINDI,
            LINKS,
        ),
        (TREE, HINDI, "0-0 1?2 2p1"),
        *((TREE, HINDI.replace(" ", gap), LINKS) for gap in "\t\u2028\u2029\x85\x0c\x1e"),
    ],
)
def test_another_spelling_gives_the_same_result(run, inputs):
    assert everything(run, *inputs) == everything(run, TREE, HINDI, LINKS)


@pytest.mark.parametrize("gap", "\t\u00a0\u2028\u2029\x85\x0b\u200b")
def test_a_separator_in_raw_text_shifts_no_line(run, gap):
    english, hindi = "cat sees dog\ndog sees cat", f"{HINDI}\nकुत्ता बिल्ली देखता"
    odd = english.replace(" ", gap, 1), hindi.replace(" ", gap, 1)
    assert everything(run, *odd, None) == everything(run, english, hindi, None)


def test_a_no_break_space_in_a_given_token_stays_inside_it(run, write):
    inputs = flat(["cat", "10\u00a0000", "dog"]), "बिल्ली 10\u00a0000 कुत्ता", straight(3)
    assert leaves(run("project", *inputs).out) == ["बिल्ली", "10_000", "कुत्ता"]
    assert "10_000/other" in run("generate", *inputs, "--format", "tagged").out.split()
    parses = read_dependencies(
        write("a.conllu", run("generate", *inputs, "--format", "conllu").out)
    )
    assert {len(one.words) for one in parses} == {3}


def test_dandas_and_nuktas_are_one_however_they_are_typed(run):
    clean = everything(run, "cat sees tree.", "बिल्ली पे\u0921\u093c देखती।", None)
    for hindi in ("बिल्ली पे\u095c देखती.", "बिल्ली पे\u0921\u093c देखती|", "बिल्ली पे\u095c देखती |"):
        assert everything(run, "cat sees tree.", hindi, None) == clean
    assert unicodedata.is_normalized("NFC", clean[1])


def test_three_bars_without_spaces_and_an_empty_side(run):
    rows = f"cat sees dog|||{HINDI}\ncat|||\n|||बिल्ली\ncat sees dog ||| {HINDI}"
    for command in ("project", "align"):
        result = run(command, rows, None, None)
        first, *empty, last = result.out.split("\n")[:-1]
        assert (first, empty, "2 skipped: empty side" in result.err) == (last, ["", ""], True)
    result = run("generate", rows, None, "\n".join([LINKS, "", "", LINKS]), "--format", "jsonl")
    assert "2 skipped: empty side" in result.err


def test_an_empty_line_of_links_is_a_pair_without_links(run):
    inputs = f"{TREE}\n" * 2 + TREE, f"{HINDI}\n" * 2 + HINDI, f"{LINKS}\n\n{LINKS}"
    mixed, projected, _ = everything(run, *inputs)
    assert {json.loads(line)["line"] for line in mixed.splitlines()} == {1, 3}
    assert [len(json.loads(line)["links"]) for line in projected.splitlines()] == [3, 0, 3]


def test_one_based_links_are_named(run, write):
    links = "1-1 2-3 3-2"
    runs = [run(command, TREE, HINDI, links) for command in ("generate", "project")]
    runs.append(run("align", TREE, HINDI, None, "--gold", write("gold", links)))
    assert [(one.status, "look 1-based" in one.err) for one in runs] == [(1, True)] * 3


def test_a_line_of_a_thousand_repeated_numbers(run):
    english, hindi = ["cat", *["1"] * 1000, "dog"], ["बिल्ली", *["1"] * 1000, "कुत्ता"]
    mixed = run("generate", flat(english), " ".join(hindi), straight(1002), "--all").out
    ends = {(words[0], len(words), words[-1]) for words in map(leaves, mixed.splitlines())}
    assert ends == {("cat", 1002, "कुत्ता"), ("बिल्ली", 1002, "dog")}
    assert leaves(run("project", flat(english), " ".join(hindi), None).out) == hindi


def test_raw_text_of_more_than_512_subwords(run):
    english, hindi = ["elephants"] * 70, ["हाथी"] * 70
    assert leaves(run("project", " ".join(english), " ".join(hindi), None).out) == hindi


@pytest.mark.parametrize("command", ["generate", "project", "align"])
def test_a_damaged_model_is_refused_by_name(run, models, tmp_path, command):
    name, option = ("e", "--aligner") if command == "align" else ("span", "--parser")
    folder = shutil.copytree(models / name, tmp_path / "damaged")
    for weights in folder.glob("*.safetensors"):
        weights.write_bytes(weights.read_bytes()[:-100])
    result = run(command, "cat sees dog", HINDI, None, option, folder)
    assert (result.status, str(folder) in result.err, result.out) == (1, True, "")


def long_pair(words):
    return (
        flat(["cat", "dog"] * (words // 2) + ["cat"] * (words % 2)),
        "घर " * words,
        straight(words),
    )


def deep_pair(depth):
    tree = "(ROOT " + "(NP (NN cat) " * (depth - 1) + "(NN dog)" + ")" * depth
    return tree, "घर " * depth, straight(depth)


@pytest.mark.parametrize("command", ["generate", "project", "align"])
@pytest.mark.parametrize(
    ("make", "limit"), [(long_pair, MAX_SENTENCE_WORDS), (deep_pair, MAX_TREE_DEPTH)]
)
def test_a_pair_at_a_limit_works_and_one_past_it_is_skipped(run, command, make, limit):
    both = ["\n".join(lines) for lines in zip(make(limit + 1), make(limit), strict=True)]
    result = run(command, *both)
    assert (result.status, result.err.count("skipped: ")) == (0, 2)
    assert "en.trees, line 1: " in result.err
    assert f"limit of {limit:,}" in result.err
    lines = result.out.split("\n")[command != "generate" : -1]
    assert len(lines) == (5 if command == "generate" else 1)
    if command != "align":
        assert {len(parse_tree(line).words()) for line in lines} == {limit}


@pytest.mark.parametrize("command", ["generate", "project", "align"])
def test_the_longest_line(run, command):
    hindi = HINDI.ljust(MAX_LINE_CHARACTERS, "क")
    assert run(command, TREE, hindi).out.strip()
    result = run(command, TREE, hindi + "क")
    assert (result.status, result.out) == (1, "")
    assert "hi.txt, line 1: the line is longer than the limit" in result.err


def test_all_refuses_only_the_pair_with_too_many(run):
    both = ["\n".join(lines) for lines in zip(long_pair(60), (TREE, HINDI, LINKS), strict=True)]
    result = run("generate", *both, "--all")
    assert "1 skipped: too many variants" in result.err
    assert result.out == run("generate", TREE, HINDI, LINKS, "--all").out != ""


def test_models_run_on_one_thread_whatever_the_process_has(run, monkeypatch):
    import torch

    from cmtrees.neural.encoders import Encoder

    seen, forward = set(), Encoder.forward

    def noting_threads(*arguments, **options):
        seen.add(torch.get_num_threads())
        return forward(*arguments, **options)

    monkeypatch.setattr(Encoder, "forward", noting_threads)
    before = torch.get_num_threads()
    torch.set_num_threads(3)
    try:
        run("generate", "cat sees dog", HINDI, None, "--format", "conllu")
        assert (seen, torch.get_num_threads()) == ({1}, 3)
    finally:
        torch.set_num_threads(before)
