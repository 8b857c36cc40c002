import random

import pytest

from cmtrees import SentencePair, Skipped, Tree, generate, parse_tree
from cmtrees.io.formats.links import parse_links

PAPER = (
    "(ROOT (S (NP (PRP We)) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper))"
    " (NP (NN today))))))",
    "हम आज एक पेपर प्रस्तुत करेंगे",
    "0-0 1-5 2-4 3-2 4-3 5-1",
)


def _pair(tree, translation, links):
    tree = parse_tree(tree)
    return SentencePair(tree.words(), tuple(translation.split()), tree, parse_links(links))


@pytest.fixture
def make_pair():
    return _pair


@pytest.fixture
def paper():
    return _pair(*PAPER)


@pytest.fixture
def mix():
    """Every mixed sentence of a pair, as a dictionary from its text to its tree."""

    def all_sentences(pair, language="en-hi", theories=("ec",), **options):
        pair = pair if isinstance(pair, SentencePair) else _pair(*pair)
        found = list(generate([pair], pair=language, theories=theories, k=None, **options))
        sentences = {" ".join(s.tokens): str(s.tree) for s in found if not isinstance(s, Skipped)}
        assert len(sentences) == len(found) or not sentences
        return sentences

    return all_sentences


ENGLISH_WORDS = {
    "NN": "dog plan city rain", "NNS": "boys books", "NNP": "Ravi Delhi", "JJ": "red big",
    "VBD": "saved sold", "VB": "buy open", "VBZ": "is has", "MD": "will can", "DT": "the a no this",
    "IN": "in of that", "TO": "to", "PRP": "I he it", "PRP$": "my", "RB": "not n't very",
    "CC": "and", "POS": "'s", "RP": "up", "CD": "5", ",": ",", ".": ".", "``": '"', "HYPH": "-",
    "WDT": "which", "-LRB-": "(", "SYM": "\\ :)",
}  # fmt: skip
OTHER_WORDS = {
    "en-hi": "कुत्ता योजना लड़कों लाल बचा बेचा खुल "
    "ने को की के लिए में है सकता नहीं किया "
    'हो गया मैं उसने मेरा एक और कि जो ही किसी Delhi 5 , । " (',
    "en-es": "perro plan ciudad rojo vendió comprar el la un de del a en que se lo no y es "
    'ha su yo todo muy después Delhi 5 , . " ¿ (',
}


@pytest.fixture
def noisy_pairs():
    """Seeded nonsense: any tags under any labels, any words, any links."""

    def tree(rng, size):
        if size == 1 and rng.random() < 0.7:
            tag = rng.choice([*ENGLISH_WORDS, *["NN", "NNS", "JJ", "VBD"] * 5])
            return Tree(tag, word=rng.choice(ENGLISH_WORDS[tag].split()))
        cuts = sorted(rng.sample(range(1, size), min(size - 1, rng.randint(1, 2))))
        sizes = [end - start for start, end in zip([0, *cuts], [*cuts, size], strict=True)]
        label = rng.choice(["NP", "NP", "VP", "VP", "S", "PP", "SBAR", "ADJP", "QP", "X"])
        return Tree(label, tuple(tree(rng, part) for part in sizes))

    def pairs(language, count, seed=0):
        rng = random.Random(seed)
        for line in range(1, count + 1):
            english = Tree("ROOT", (tree(rng, rng.randint(1, 12)),))
            n = len(english.words())
            vocabulary = OTHER_WORDS[language].split()
            words = tuple(
                rng.choices(vocabulary + vocabulary[:6] * 6, k=max(1, n + rng.randint(-2, 2)))
            )
            near = [(i, i + rng.choice([0, 0, 0, 1, -1, 3])) for i in range(n)]
            far = [(rng.randrange(n), rng.randrange(len(words))) for _ in range(rng.randint(0, 3))]
            links = tuple({(i, j) for i, j in near + far if 0 <= j < len(words)})
            yield SentencePair(english.words(), words, english, links, line=line)

    return pairs
