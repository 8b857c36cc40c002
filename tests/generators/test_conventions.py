import random

import pytest

from cmtrees.core.dependencies import tree_fault
from cmtrees.generators.dependencies.conventions import follow_conventions
from cmtrees.generators.dependencies.conventions.tokens import to_tree
from cmtrees.languages import load_language


def shown(tokens):
    return " ".join(f"{w.form}/{w.upos}/{w.head}/{w.deprel}" for w in to_tree(tokens).words)


@pytest.mark.parametrize(
    ("language", "given", "mended"),
    [
        (
            "hi",
            "रवाना/VERB/0/root हो/AUX/1/aux गई/AUX/1/aux",
            "रवाना/NOUN/2/compound हो/VERB/0/root गई/AUX/2/aux",
        ),
        (
            "hi",
            "चूहा/NOUN/3/nsubj निकल/NOUN/3/obj आया/VERB/0/root",
            "चूहा/NOUN/2/nsubj निकल/VERB/0/root आया/AUX/2/aux",
        ),
        (
            "hi",
            "घर/NOUN/4/obl के/ADP/1/case लिए/ADP/2/fixed आओ/VERB/0/root",
            "घर/NOUN/4/obl के/ADP/1/case लिए/ADP/1/case आओ/VERB/0/root",
        ),
        (
            "hi",
            "कल/NOUN/4/obl का/ADP/1/case खाना/NOUN/4/obj लाओ/VERB/0/root",
            "कल/NOUN/3/nmod का/ADP/1/case खाना/NOUN/4/obj लाओ/VERB/0/root",
        ),
        (
            "es",
            "voy/VERB/0/root a/ADP/3/case casa/ADV/1/advmod",
            "voy/VERB/0/root a/ADP/3/case casa/NOUN/1/obl",
        ),
    ],
)
def test_projected_trees_are_mended(editable, language, given, mended):
    tokens = editable(given, language)
    follow_conventions(tokens, load_language(language))
    assert shown(tokens) == mended


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("hi", "हो गया कर निकल आया करना है का के लिए तो क्या एक घर मौत"),
        ("hi", "हो गया"),
        ("es", "el la le me casa cuando viendo que ver"),
    ],
)
def test_any_tree_stays_one_tree(editable, language, forms):
    rng = random.Random(0)
    tags = "VERB VERB AUX NOUN ADJ ADP DET PRON PART ADV".split()
    relations = "nsubj obj obl aux cop case fixed det amod advmod compound".split()
    for _ in range(3000):
        order = rng.sample(range(1, 7), 6)
        heads = {word: rng.choice(order[:n] or [0]) for n, word in enumerate(order)}
        rows = (
            f"{rng.choice(forms.split())}/{rng.choice(tags)}/{head}/"
            f"{rng.choice(relations) if head else 'root'}"
            for _, head in sorted(heads.items())
        )
        tokens = editable(" ".join(rows), language)
        follow_conventions(tokens, load_language(language))
        tree = to_tree(tokens)
        assert tree_fault(tree.heads()) is None
        assert all((word.head == 0) == (word.deprel == "root") for word in tree.words)
