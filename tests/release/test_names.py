"""A program written against the release's `docs/api.md` still works."""

import dataclasses
import random
from pkgutil import resolve_name

import pytest

import cmtrees

from . import record

NAMES = record.recorded("names")


def broken_calls(released, now):
    """How a call that fitted the `released` parameters can fail with those of `now`."""

    def by_position(parameters):
        return [name for name, kind in parameters.items() if "keyword_only" not in kind]

    def is_needed(kind):
        return "optional" not in kind and not kind.startswith("var_")

    faults = [f"{name} is gone" for name in released if name not in now]
    if by_position(now)[: len(by_position(released))] != by_position(released):
        faults.append("the order has changed")
    for name, kind in now.items():
        if is_needed(kind) and not is_needed(released.get(name, "optional")):
            faults.append(f"{name} is now required")
        if kind.startswith("positional_only") and "keyword" in released.get(name, ""):
            faults.append(f"{name} is no longer a keyword")
    return faults


@pytest.mark.parametrize("path", NAMES)
def test_a_documented_name_keeps_its_path_parameters_and_fields(path):
    value, released = resolve_name(path), NAMES[path]
    now = record.describe_name(value)
    assert broken_calls(released["parameters"], now["parameters"]) == []
    assert set(released["fields"]) <= {*now["fields"], *dir(value)}


@pytest.mark.parametrize(
    ("changed", "is_break"),
    [
        (lambda a, b=1, d=1, *, c=1, e=1: None, False),
        (lambda a, b=1, c=1: None, False),
        (lambda a, d=1, b=1, *, c=1: None, True),
        (lambda a, *, b=1, c=1: None, True),
        (lambda a, b, *, c=1: None, True),
        (lambda a, b=1, *, c=1, e: None, True),
        (lambda a, /, b=1, *, c=1: None, True),
        (lambda a, b=1: None, True),
    ],
)
def test_a_break_is_told_from_an_addition(changed, is_break):
    released, now = (record.describe_name(f) for f in (lambda a, b=1, *, c=1: None, changed))
    assert bool(broken_calls(released["parameters"], now["parameters"])) == is_break


def test_the_star_import_gives_every_name_that_it_gave():
    released = {path.removeprefix("cmtrees:") for path in NAMES if "." not in path}
    assert released <= set(cmtrees.__all__)


@pytest.fixture
def pair():
    names = "english.trees", "hindi.txt", "hindi.links"
    english, hindi, links = (record.INPUTS / name for name in names)
    (read,) = cmtrees.read_pairs(english, hindi, pair="en-hi", alignments=links)
    return read


def test_the_examples_of_generating(pair):
    by_position = cmtrees.SentencePair(pair.english, pair.translation, pair.tree, pair.links)
    kept = cmtrees.filter_pairs([by_position], pair="en-hi", drop=["all"])
    sentences = list(cmtrees.generate(kept, pair="en-hi", k=None))
    assert len(sentences) == 14
    assert {(one.line, one.theory) for one in sentences} == {(1, "ec")}
    assert "/hi" in cmtrees.format_sentence(sentences[0], "tagged")
    with pytest.raises(dataclasses.FrozenInstanceError):
        sentences[0].line = 2

    (projection,) = cmtrees.project([pair], pair="en-hi")
    assert projection.translation.tokens == pair.translation
    assert projection.kept_brackets == projection.brackets > 0

    assert cmtrees.explain(pair, "हम will present एक पेपर today", pair="en-hi").allowed
    verdict = cmtrees.explain(pair, "हम will present एक पेपर आज", pair="en-hi")
    assert (verdict.allowed, verdict.span) == (False, (5, 6))
    assert verdict.rule and verdict.node and verdict.tree.words()[-1] == "आज"


def test_the_examples_of_converting_and_scoring():
    from cmtrees.steps import evaluate, summarise

    treebank = list(cmtrees.read_dependencies(record.INPUTS / "mixed.conllu"))
    assert cmtrees.score_dependencies(treebank, treebank).las == 100
    flat = [cmtrees.flatten(sentence) for sentence in treebank]
    assert cmtrees.score_trees(flat, flat).f1 == 100
    assert cmtrees.Tree.from_nltk(flat[0].to_nltk()) == flat[0]

    evaluation = evaluate(record.INPUTS / "mixed.trees", record.INPUTS / "mixed.trees")
    assert evaluation.total().f1 == evaluation.sentences[0].counts.f1 == 100
    assert evaluation.label_confusions().most_common(5) == []
    assert summarise(evaluation)


def test_the_examples_of_statistics():
    from cmtrees.steps import Mixing, corpus_statistics, read_mixed, switch_point_fraction

    assert corpus_statistics(record.INPUTS / "mixed.trees").summary()["sentences"] == 4
    sentences = list(read_mixed(record.INPUTS / "mixed.conllu"))
    assert sentences[0].languages == ("hi", "en", "en", "en", None)
    index = Mixing(sentence.languages for sentence in sentences).code_mixing_index
    assert index == pytest.approx((25 + 25 + 100 / 3 + 100 / 3) / 4)
    assert switch_point_fraction(["hi", "en", None, "en"]) == 0.5


def test_the_examples_of_drawing_and_romanising(pair):
    from cmtrees.drawing import latex_document, tree_latex, tree_svg
    from cmtrees.steps import romanize, sounds_like

    assert tree_svg(pair.tree, highlight=(0, 1, "PRP")) != tree_svg(pair.tree)
    assert "\\begin{document}" in latex_document([tree_latex(pair.tree)])
    assert romanize("नहीं").isascii() and romanize("नहीं", rng=random.Random(2)).isascii()
    assert romanize("डिज़ाइन", english=["a", "new", "design"]) == "design"
    assert sounds_like("पेपर", "papers")


def test_a_fault_in_a_file_is_an_input_error(write):
    path = write("broken.trees", "(S (NN a))\n(S (NN b)\n")
    with pytest.raises(cmtrees.CmtreesError) as caught:
        list(cmtrees.read_trees(path))
    error = caught.value
    assert isinstance(error, cmtrees.InputError)
    assert (error.path, error.line) == (str(path), 2)
    assert error.cause and error.cure
