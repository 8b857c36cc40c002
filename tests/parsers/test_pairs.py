from dataclasses import replace

import pytest

import cmtrees
from cmtrees.core.errors import CmtreesError
from cmtrees.core.tagsets import split_label
from cmtrees.languages.mixtures import load_mixture, mixed_tokenizer
from cmtrees.parsers import folders, load_parser
from cmtrees.parsers.settings import Inputs, PatSettings, Training

WORDS = ["the", "cat", "sees", "billi", "."]


@pytest.mark.parametrize(
    ("pair", "text", "tokens"),
    [
        ("en-hi", "yaar I don't know, kal aana.", "yaar I do n't know , kal aana ."),
        ("en-hi", "Dr. Rao कल आएँगे.", "Dr. Rao कल आएँगे ."),
        ("en-hi", "@ann मैं gonna जाऊँ #late😂", "@ann मैं gon na जाऊँ #late 😂"),
        ("en-es", "¿Sra. Díaz, it's tarde?", "¿ Sra. Díaz , it 's tarde ?"),
        ("tr-de", "Doç. Kaya'nın dersi bzw. Kurs.", "Doç. Kaya'nın dersi bzw. Kurs ."),
        ("zh-en", "我们don't喜欢它。", "我们 do n't 喜欢 它 。"),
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
        (("--pair", "hi-hi"), "Join two of"),
        (("--pair", "en-bn"), "the shipped parsers know no Bengali"),
        (("--pair", "en-xx", "--tokenized"), "unknown pair"),
        (("--pair", "en-hi", "--language", "hi"), "Leave out --language"),
        (("--pair", "en-hi", "--model", "benepar"), "English only"),
    ],
)
def test_a_wrong_pair_is_explained(cli, options, cause):
    run = cli("parse", *options, stdin="a cat\n")
    assert (run.status != 0, run.out) == (True, "")
    assert cause in " ".join(run.err.split())


@pytest.fixture(scope="module")
def polyglot(toy, tmp_path_factory):
    """A PaT for which the toy language's nouns are German, Turkish and Chinese."""
    from cmtrees.parsers.pat_training import train_pat

    nouns = {"cat": ("Katze", "de"), "billi": ("kedi", "tr"), "kutta": ("狗", "zh")}

    def translated(word):
        form, code = nouns.get(word.form, (None, None))
        return replace(word, form=form, misc=f"Lang={code}") if form else word

    trees = [replace(t, words=tuple(map(translated, t.words))) for t in toy.train_dependencies]
    settings = PatSettings(
        inputs=Inputs(encoder=None, word_size=16, upos_size=8, character_filters=8),
        lstm_layers=1, lstm_size=32, mlp_sizes=(32, 32), mlp_dropout=0, dropout=0, hide_upos=1,
    )  # fmt: skip
    folder, training = tmp_path_factory.mktemp("polyglot"), Training(epochs=4, batch_words=20)
    train_pat(
        trees, trees, folder, settings=settings, training=replace(training, learning_rate=0.02)
    )
    return folder


@pytest.mark.parametrize(
    ("pair", "text", "languages"),
    [
        ("tr-de", "kedi sees Katze.", "tr * de other"),
        ("de-tr", "kedi sees Katze.", "tr * de other"),
        ("en-de", "Katze sees kedi.", "de en * other"),
        ("en-zh", "dog sees狗.", "en en zh other"),
    ],
)
def test_any_two_languages_that_the_model_knows(cli, polyglot, pair, text, languages):
    parsed = cmtrees.parse(text, pair=pair, model=polyglot)
    assert list(parsed.tokens) == cmtrees.tokenize(text, pair=pair)
    assert set(parsed.languages) <= {*pair.split("-"), "other"}
    assert all(w in ("*", got) for w, got in zip(languages.split(), parsed.languages, strict=True))
    options = "--pair", pair, "--model", polyglot
    tagged = cli("parse", *options, "--format", "tagged", stdin=text).out.split()
    assert tagged == list(map("/".join, zip(parsed.tokens, parsed.languages, strict=True)))
    assert cli("normalize", *options, stdin=text).out.split() == list(parsed.tokens)


def test_a_language_that_the_shipped_parsers_lack_is_named(
    cli, polyglot, span_model, pat_model, monkeypatch
):
    shipped = {"mixed-span": span_model, "mixed-pat": polyglot}
    shipped |= {"small-mixed-span": span_model, "small-mixed-pat": pat_model}
    monkeypatch.setattr(folders, "shipped_models", lambda: shipped)
    run = cli("parse", "--pair", "en-de", stdin="Katze sees dog.")
    assert "the shipped parsers know no German" in run.err
    small = cli("parse", "--pair", "en-de", "--models", "small", "--format", "flat", stdin="Katze")
    assert "the small models know no German. Give --models large" in small.err
