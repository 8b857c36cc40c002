import random

import pytest

from cmtrees import CmtreesError, DependencyTree, Tree, Word, flatten, score_phrases


def random_sentence(rng, size):
    order = rng.sample(range(size), size)
    heads = {word: rng.choice(order[:n]) + 1 if n else 0 for n, word in enumerate(order)}
    tags = rng.choices(["NOUN", "PUNCT"], [4, 1], k=size)
    return DependencyTree(tuple(Word("w", upos=tags[i], head=heads[i]) for i in range(size)))


def random_tree(rng, size):
    nodes = [Tree(rng.choice(["NN", "."]), word="w") for _ in range(size)]
    while len(nodes) > 1 or nodes[0].word:
        start = rng.randrange(len(nodes))
        end = start + rng.randint(1, 3)
        nodes[start:end] = [Tree("NP", tuple(nodes[start:end]))]
    return nodes[0]


def by_brute_force(gold, tree):
    kept = [i for i, word in enumerate(gold.words) if word.upos != "PUNCT"]

    def above(word):
        head = gold.words[word].head
        return {word} | (above(head - 1) if head else set())

    stretches = {
        frozenset(kept[start:end])
        for start in range(len(kept))
        for end in range(start + 2, len(kept) + 1)
    } - {frozenset(kept)}
    subtrees = {frozenset(i for i in kept if top in above(i)) for top in range(len(gold.words))}
    brackets = {frozenset(i for i in kept if a <= i < b) for a, b, _ in tree.spans()}
    ours, theirs = subtrees & stretches, brackets & stretches
    crossed = sum(any(a & b and a - b and b - a for a in ours) for b in theirs)
    return 1, len(ours), len(theirs), len(ours & theirs), crossed


def test_counts_are_those_of_brute_force():
    rng = random.Random(0)
    for size in rng.choices(range(1, 11), k=1500):
        gold, tree = random_sentence(rng, size), random_tree(rng, size)
        assert score_phrases([gold], [tree]).row() == by_brute_force(gold, tree)


def test_a_projective_trees_own_brackets_are_faultless():
    gold = DependencyTree(tuple(Word("w", head=head) for head in (2, 3, 0, 5, 3)))
    counts = score_phrases([gold], [flatten(gold)])
    assert (counts.gold, counts.phrases_found, counts.crossing) == (2, 100, 0)


def test_a_gold_cycle_is_refused():
    gold = DependencyTree((Word("w", head=2), Word("w", head=1)))
    with pytest.raises(CmtreesError, match="a cycle"):
        score_phrases([gold], [random_tree(random.Random(0), 2)])
