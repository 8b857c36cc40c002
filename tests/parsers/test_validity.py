import numpy as np
import pytest

from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.core.tagsets import UPOS_TAGS
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.parsers.choices import Choices
from cmtrees.parsers.cycles import choose_heads
from cmtrees.parsers.vocabulary import Scored

RELATIONS = """root nsubj nsubj:pass csubj obj obl nmod advmod aux cop case mark cc det nummod expl
conj flat fixed appos punct punct amod advcl dep goeswith""".split()


def choices(heads, relations, tags, given=None):
    """Of tables of log probabilities."""
    size = len(heads)
    chosen = choose_heads(heads)
    is_root = np.array(chosen)[:, None] == 0
    relations = np.where(is_root == (np.arange(len(RELATIONS)) == 0), relations, -1e9)
    labels = [
        Scored([names[n] for n in scores.argmax(1)], scores, names)
        for scores, names in ((relations, RELATIONS), (tags, list(UPOS_TAGS)))
    ]
    tree = DependencyTree(tuple(Word("w", "w", upos) for upos in given or "_" * size))
    return Choices(tree, Scored(chosen, heads, range(size + 1)), *labels)


def invalid(trees, path):
    udtools = pytest.importorskip("udtools")
    count = 0
    for tree in trees:
        text = " ".join(tree.forms())
        path.write_text(f"# sent_id = 1\n# text = {text}\n{format_conllu(tree)}")
        validator = udtools.Validator(lang="ud", level=3, output=None)
        count += not validator.validate_files([str(path)]).passed()
    return count


def test_the_validator_passes_mended_parses_of_random_scores(tmp_path):
    rng, raw, mended = np.random.default_rng(0), [], []
    for size in rng.integers(1, 12, 60):
        widths = size + 1, len(RELATIONS), len(UPOS_TAGS)
        one = choices(*(rng.normal(size=(size, width)) - 3 for width in widths))
        raw.append(one.parse("_" * size, None).tree)
        one.make_valid(())
        mended.append(one.parse("_" * size, None).tree)
    assert {tree_fault(tree.heads()) for tree in mended} == {None}
    assert invalid(raw[:10], tmp_path / "raw.conllu") > 4
    assert invalid(mended, tmp_path / "mended.conllu") == 0


def table(names, *rows):
    return np.log([[row.get(name, 1e-4) for name in names] for row in rows])


def test_of_two_subjects_the_less_sure_one_gives_way():
    one = choices(
        table(range(4), {3: 1}, {3: 1}, {0: 1}),
        table(RELATIONS, {"nsubj": 0.5, "obl": 0.4}, {"nsubj": 0.9, "obj": 0.1}, {"root": 1}),
        table(UPOS_TAGS, {"NOUN": 1}, {"NOUN": 1}, {"VERB": 1}),
    )
    one.make_valid(())
    words = one.parse("___", None).tree.words
    assert [word.deprel for word in words] == ["obl", "nsubj", "root"]
    assert [word.misc_value("Conf") for word in words] == ["0.40", "0.90", "1.00"]


@pytest.mark.parametrize(("given", "wanted"), [("_", "AUX aux"), ("VERB", "VERB advcl")])
def test_a_tag_gives_way_to_its_relation_unless_it_was_given(given, wanted):
    one = choices(
        table(range(3), {2: 1}, {0: 1}),
        table(RELATIONS, {"aux": 0.9, "advcl": 0.1}, {"root": 1}),
        table(UPOS_TAGS, {"VERB": 0.6, "AUX": 0.4}, {"VERB": 1}),
        [given, "_"],
    )
    one.make_valid(())
    word = one.parse("__", None).tree.words[0]
    assert f"{word.upos} {word.deprel}" == wanted


@pytest.mark.parametrize(
    ("language", "relation", "feats"), [("en", "nsubj:pass", "_"), ("hi", "nsubj", "Case=Nom")]
)
def test_a_subtype_or_a_feature_lands_only_in_a_language_that_has_it(language, relation, feats):
    one = choices(
        table(range(3), {2: 1}, {0: 1}),
        table(RELATIONS, {"nsubj:pass": 1}, {"root": 1}),
        table(UPOS_TAGS, {"NOUN": 1}, {"VERB": 1}),
    )
    one.name_languages([language, "en"], ())
    one.make_valid({"en nsubj:pass", "hi NOUN Case=Nom"})
    word = one.parse(["Case=Nom", "_"], None).tree.words[0]
    assert (word.deprel, word.feats) == (relation, feats)
