import random

import pytest

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.trees import Tree

WORDS = ["a", "WWWWWW", "किताब", "क्षत्रिय", "में", "¿qué", "😀", "<script>", "&", "\\input{x}", "("]
LABELS = ["S", "NP_h", "VP_e", "A-VERY-LONG-LABEL_s", "<b>"]


def random_tree(rng, length):
    if length == 1 and rng.random() < 0.7:
        return Tree(rng.choice(LABELS), word=rng.choice(WORDS))
    cuts = [0, *sorted(rng.sample(range(1, length), min(rng.randrange(4), length - 1))), length]
    parts = (random_tree(rng, cuts[i + 1] - cuts[i]) for i in range(len(cuts) - 1))
    return Tree(rng.choice(LABELS), tuple(parts))


@pytest.fixture(scope="session")
def trees():
    rng = random.Random(0)
    return [random_tree(rng, length) for length in range(1, 61)]


@pytest.fixture(scope="session")
def graphs():
    """Any heads at all: cycles, loops, crossing arcs, several roots and none."""
    rng = random.Random(0)

    def word(length):
        head, label = rng.choice([None, *range(length + 1)]), rng.choice(["cc", "compound:lvc"])
        language = rng.choice(["Lang=hi", "Lang=en", "_"])
        return Word(rng.choice(WORDS), upos="NOUN", head=head, deprel=label, misc=language)

    return [DependencyTree(tuple(word(n) for _ in range(n))) for n in range(1, 31)]
