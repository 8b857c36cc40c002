import random
from itertools import groupby, product

import pytest

from cmtrees import SentencePair, Skipped, Tree, generate

FIGURE_2 = (
    "(ROOT (S (NP_h (PRP_h हम)) (VP_e (MD_e will) (VP_e (VB_e present)"
    " (NP (DT_h एक) (NN_h पेपर)) (NP_e (NN_e today))))))"
)


@pytest.mark.parametrize("without", [(), ["all"]])
def test_the_papers_example_has_exactly_its_fourteen_sentences(mix, paper, without):
    objects = [f"{a} {b}" for a in ("a", "एक") for b in ("paper", "पेपर")]
    predicates = [f"will present {x} today" for x in objects]
    predicates += [f"आज {x} प्रस्तुत करेंगे" for x in objects]
    expected = {f"{subject} {rest}" for subject in ("We", "हम") for rest in predicates}
    expected -= {" ".join(paper.english), " ".join(paper.translation)}
    sentences = mix(paper, without=without)
    assert len(sentences) == 14
    assert set(sentences) == expected
    assert sentences["हम will present एक पेपर today"] == FIGURE_2


def random_paired_tree(rng, leaves):
    """A leaf is its English position; a node is (children, their order in the translation)."""
    if len(leaves) == 1 and rng.random() < 0.7:
        return leaves[0]
    cuts = sorted(rng.sample(range(1, len(leaves)), min(len(leaves) - 1, rng.randint(1, 2))))
    bounds = zip([0, *cuts], [*cuts, len(leaves)], strict=True)
    children = [random_paired_tree(rng, leaves[start:end]) for start, end in bounds]
    order = list(range(len(children)))
    if rng.random() < 0.5:
        rng.shuffle(order)
    return children, order


def as_tree(node):
    if isinstance(node, int):
        return Tree("NN", word=f"w{node}")
    return Tree("XP", tuple(map(as_tree, node[0])))


def translation_order(node):
    if isinstance(node, int):
        return [node]
    return [leaf for index in node[1] for leaf in translation_order(node[0][index])]


def by_rules_1_to_4(node):
    """Every (tag, words, brackets) of a node, straight from the rules."""
    if isinstance(node, int):
        yield "_e", [("_e", node)], f"(NN_e w{node})"
        yield "_h", [("_h", node)], f"(NN_h श{node})"
        return
    children, order = node
    for parts in product(*[list(by_rules_1_to_4(child)) for child in children]):
        if order == sorted(order):
            options = [(parts[0][0] if len(parts) == 1 else "", parts)]
        else:
            options = [
                (tag, arranged)
                for tag, arranged in (("_e", parts), ("_h", [parts[index] for index in order]))
                if all(part[0] in (tag, "") for part in parts)
            ]
        for tag, arranged in options:
            words = [word for part in arranged for word in part[1]]
            yield tag, words, f"(XP{tag} {' '.join(part[2] for part in arranged)})"


@pytest.mark.parametrize("seed", range(150))
def test_all_equals_brute_force(seed, mix):
    rng = random.Random(seed)
    node = ([random_paired_tree(rng, list(range(rng.randint(2, 7))))], [0])
    order = translation_order(node)
    place = {"_e": lambda leaf: leaf, "_h": order.index}
    expected = {}
    for _, words, brackets in by_rules_1_to_4(node):
        runs = [[place[t](leaf) for _, leaf in run] for t, run in groupby(words, lambda w: w[0])]
        if len(runs) > 1 and all(run == list(range(run[0], run[-1] + 1)) for run in runs):
            text = " ".join(f"{'w' if tag == '_e' else 'श'}{leaf}" for tag, leaf in words)
            expected.setdefault(text, set()).add(f"(ROOT {brackets})")
    tree = Tree("ROOT", (as_tree(node),))
    links = tuple((leaf, position) for position, leaf in enumerate(order))
    pair = SentencePair(tree.words(), tuple(f"श{leaf}" for leaf in order), tree, links)
    found = mix(pair, without=["all"])
    assert set(found) == set(expected)
    assert all(found[text] in expected[text] for text in found)


def test_words_of_no_language_have_no_tag_and_make_no_variant(mix):
    tree = "(S (NP (NNP Tom)) (VP (VBD bought) (NP (CD 5) (NNS books))) (. .))"
    assert mix((tree, "Tom compró 5 libros .", "0-0 1-1 2-2 3-3 4-4"), "en-es") == {
        "Tom bought 5 libros .": "(ROOT (S (NP (NNP Tom)) (VP (VBD_e bought)"
        " (NP (CD 5) (NNS_s libros))) (. .)))",
        "Tom compró 5 books .": "(ROOT (S (NP (NNP Tom)) (VP (VBD_s compró)"
        " (NP (CD 5) (NNS_e books))) (. .)))",
    }


def test_a_word_spelled_alike_is_no_evidence_of_mixing(mix):
    tree = "(S (NP (NNS Dogs)) (VP (VBP like) (NP (NN chocolate))))"
    sentences = mix((tree, "Perros quieren chocolate", "0-0 1-1 2-2"), "en-es")
    assert set(sentences) == {"Dogs quieren chocolate", "Perros like chocolate"}


def test_all_refuses_a_pair_with_too_many_variants():
    tree = Tree("ROOT", (Tree("XP", tuple(Tree("NN", word=f"w{n}") for n in range(40))),))
    links = tuple((n, n) for n in range(40))
    pair = SentencePair(tree.words(), tuple(f"श{n}" for n in range(40)), tree, links)
    (outcome,) = generate([pair], pair="en-hi", k=None)
    assert isinstance(outcome, Skipped)
    assert outcome.reason == "too many variants"
    assert list(generate([pair], pair="en-hi", k=10**9)) == [outcome]
    assert len(list(generate([pair], pair="en-hi", k=10))) == 10
