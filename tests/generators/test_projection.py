from dataclasses import replace

import pytest

from cmtrees import DependencyTree, Skipped, Word, generate, parse_tree, project
from cmtrees.core.dependencies import tree_fault
from cmtrees.core.tagsets import PENN_TO_UPOS


def projected(pair, language="en-hi", **options):
    (result,) = project([pair], pair=language, **options)
    return result


def test_the_papers_example(paper):
    result = projected(paper)
    assert result.english.tree == paper.tree
    assert str(result.translation.tree) == (
        "(ROOT (S (NP (PRP हम)) (VP (VP (NP (NN आज)) (NP (DT एक) (NN पेपर)) (VB प्रस्तुत)) (MD करेंगे))))"
    )
    assert (result.brackets, result.kept_brackets) == (4, 4)


@pytest.mark.parametrize("language", ["en-hi", "en-es"])
def test_any_paired_tree_reads_back_as_both_sentences(noisy_pairs, language):
    pairs = list(noisy_pairs(language, 1000))
    for pair, result in zip(pairs, project(pairs, pair=language), strict=True):
        assert result.english.tree.words() == pair.english
        assert result.translation.tree.words() == pair.translation
        assert set(result.english.tree.spans()) <= set(pair.tree.spans())
        assert set(result.translation.tree.tags()) <= set(PENN_TO_UPOS)


def test_a_phrase_whose_translation_is_broken_dissolves(make_pair):
    tree = "(S (NP (NN a)) (VP (VB b) (NP (NN c))))"
    result = projected(make_pair(tree, "क ख ग", "0-1 1-0 2-2"))
    assert str(result.english.tree) == "(ROOT (S (NP (NN a)) (VB b) (NP (NN c))))"
    assert len(result.english.links) == 3


def test_one_link_that_costs_several_brackets_is_dropped(make_pair):
    tree = "(S (NP (NN w) (NN x)) (VP (VB b) (NP (NN c) (NP (NN d) (NN e)))))"
    result = projected(make_pair(tree, "क ख ग घ च छ", "0-1 1-2 2-3 3-4 4-5 5-0"))
    assert result.kept_brackets == result.brackets
    assert (5, 0) not in result.english.links


def test_unlinked_words_lean_the_way_their_language_does(make_pair):
    tree = "(S (NP (NNS Boys)) (VP (VBD saw) (NP (NNS dogs))))"
    hindi = projected(make_pair(tree, "लड़कों ने कुत्ते देखे हैं", "0-0 1-3 2-2"))
    assert str(hindi.translation.tree) == (
        "(ROOT (S (NP (NP (NNS लड़कों)) (IN ने)) (VP (NP (NNS कुत्ते)) (VBD देखे) (VB हैं))))"
    )
    spanish = projected(make_pair(tree, "Los chicos se vieron los perros", "0-1 1-3 2-5"), "en-es")
    assert str(spanish.translation.tree) == (
        "(ROOT (S (NP (DT Los) (NNS chicos)) (VP (PRP se) (VBD vieron)"
        " (NP (DT los) (NNS perros)))))"
    )


def test_a_faulty_pair_is_skipped_with_its_cause(paper):
    pairs = [replace(paper, links=((0, 9),)), replace(paper, english=("x",) * 6), paper]
    first, second, third = project(pairs, pair="en-hi")
    assert isinstance(first, Skipped)
    assert "0-9 is out of range" in first.detail
    assert "differ from the tree's words" in second.detail
    assert third.translation.tokens == paper.translation


def with_dependencies(pair, rows):
    words = [
        Word(form, upos=upos, head=int(head), deprel=relation)
        for form, (upos, head, relation) in zip(
            pair.english, (row.split("/") for row in rows.split()), strict=True
        )
    ]
    return replace(pair, dependencies=DependencyTree(tuple(words)))


def arcs(sentence):
    return " ".join(f"{w.form}/{w.upos}/{w.head}/{w.deprel}" for w in sentence.dependencies.words)


def test_unlinked_function_words_get_their_proper_relations(make_pair):
    tree = "(S (NP (NNP Ravi)) (VP (VBD saved) (NP (NN money))) (. .))"
    pair = make_pair(tree, "रवि ने पैसा बचाया है ।", "0-0 1-3 2-2 3-5")
    pair = with_dependencies(pair, "PROPN/2/nsubj VERB/0/root NOUN/2/obj PUNCT/2/punct")
    assert arcs(projected(pair, dependencies=True).translation) == (
        "रवि/PROPN/4/nsubj ने/ADP/1/case पैसा/NOUN/4/obj बचाया/VERB/0/root"
        " है/AUX/4/aux ।/PUNCT/4/punct"
    )
    mixed = generate([pair], pair="en-hi", theories=["matrix"], k=None, dependencies=True)
    assert (
        "रवि/PROPN/5/nsubj ने/ADP/1/case money/NOUN/5/obj save/VERB/5/compound किया/VERB/0/root"
        " है/AUX/5/aux ।/PUNCT/5/punct"
    ) in map(arcs, mixed)


@pytest.mark.parametrize("copula_link", ["", "1-2"])
def test_a_copula_depends_on_its_predicate(make_pair, copula_link):
    tree = "(S (NP (NN Tea)) (VP (VBZ is) (ADJP (JJ hot))))"
    pair = make_pair(tree, "चाय गरम है", f"0-0 2-1 {copula_link}")
    pair = with_dependencies(pair, "NOUN/3/nsubj AUX/3/cop ADJ/0/root")
    assert arcs(projected(pair, dependencies=True).translation) == (
        "चाय/NOUN/2/nsubj गरम/ADJ/0/root है/AUX/2/cop"
    )


@pytest.mark.parametrize("language", ["en-hi", "en-es"])
def test_dependencies_always_form_one_tree(noisy_pairs, language):
    pairs = []
    for pair in noisy_pairs(language, 500, seed=1):
        relations = ["nsubj", "case", "amod", "cop", "obj", "compound"]
        rows = [
            f"{PENN_TO_UPOS[tag]}/{(n + 1) // 2}/{relations[(n + pair.line) % 6] if n else 'root'}"
            for n, tag in enumerate(pair.tree.tags())
        ]
        pairs.append(with_dependencies(pair, " ".join(rows)))
    mixed = generate(pairs, pair=language, theories=["ec", "matrix"], dependencies=True)
    sentences = [one for one in mixed if not isinstance(one, Skipped)]
    sentences += [one.translation for one in project(pairs, pair=language, dependencies=True)]
    for sentence in sentences:
        tree = sentence.dependencies
        assert tree.forms() == sentence.tokens
        assert tree_fault(tree.heads()) is None
        assert all((word.head == 0) == (word.deprel == "root") for word in tree.words)


def test_no_tree_is_written_that_is_too_deep_to_read_back(make_pair):
    def deep(levels):
        return make_pair("(NP " * levels + "(NN dog)" + ")" * levels, "कुत्ता", "0-0")

    assert parse_tree(str(projected(deep(199)).translation.tree)).height() == 201
    assert "deeper than the limit" in projected(deep(200)).detail
