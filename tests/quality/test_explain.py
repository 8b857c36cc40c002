"""`explain` blames the one function word that was switched in a real sentence."""

from collections import Counter
from itertools import islice

import pytest

from cmtrees import Models, SentencePair, explain, read_dependencies
from cmtrees.languages import load_language
from cmtrees.pipeline.annotate import annotate
from cmtrees.pipeline.corpus import corpus_files

PAIRS, FLOOR = 60, 0.95
SWITCHED = ("DET", "ADP", "AUX")


def one_word_switched(pair, gold):
    """The translation, with each function word in turn in English, and that English word."""
    partners = [Counter(link[side] for link in pair.links) for side in (0, 1)]
    for english, own in pair.links:
        word = pair.english[english]
        is_alone = partners[0][english] == partners[1][own] == 1
        is_switch = word.isalpha() and word != pair.translation[own]
        if is_alone and is_switch and gold.words[own].upos in SWITCHED:
            yield " ".join([*pair.translation[:own], word, *pair.translation[own + 1 :]]), word


@pytest.mark.parametrize("code", ["hi", "es"])
def test_the_switched_word_is_named(code, shared_data):
    english, golds = (
        list(islice(read_dependencies(*corpus_files(f"pud:{side}", data=shared_data)), PAIRS))
        for side in ("en", code)
    )
    pairs = [
        SentencePair(tuple(first.forms()), tuple(second.forms()), line=line)
        for line, (first, second) in enumerate(zip(english, golds, strict=True), 1)
    ]
    analysed = annotate(pairs, load_language(code), Models.of_size("small"))
    mixes = [
        (pair, *mix)
        for pair, gold in zip(analysed, golds, strict=True)
        if isinstance(pair, SentencePair)
        for mix in one_word_switched(pair, gold)
    ]
    for theory in ("ec", "matrix", "natural"):
        verdicts = [(explain(p, mix, pair=f"en-{code}", theory=theory), w) for p, mix, w in mixes]
        # Part of a fixed phrase makes no mix of the pair, so the theory has no verdict on it.
        refused = [(one, word) for one, word in verdicts if one.readable and not one.allowed]
        marked = [(one.node or "").endswith(f"“{word}”") for one, word in refused]
        print(f"{theory}: {sum(marked)} of {len(marked)} refusals, in {len(mixes)} sentences")
        assert len(marked) > 50
        assert sum(marked) >= FLOOR * len(marked)
