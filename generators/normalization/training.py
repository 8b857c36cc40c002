"""Counting the words and word pairs of some text, and listing how each word is typed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import regex

from cmtrees.generators.normalization.restoring import EDGE, pair_token
from cmtrees.generators.romanization import load_romanizer
from cmtrees.generators.romanization.lexicon import Lexicon
from cmtrees.generators.romanization.sounds import folded
from cmtrees.generators.styles.manners import manners
from cmtrees.languages.language import Language

_CHAT_SHARE = 0.1
_LEAST_PAIRS = 2
# A word that only the lexicon of spellings has counts as less than one sighting.
_LISTED = 0.3
# मे is a slip for the far commoner में, but है is none for हैं.
_NASAL, _SLIP_RATIO = "\u0902", 20


def build_normalizer(
    sentences: Iterable[Sequence[str]], lexicon: Lexicon, language: Language
) -> dict[str, Any]:
    """Words that differ only in signs which writers drop count as their commonest form."""
    tokens = [[pair_token(word, language) for word in (".", *one, ".")] for one in sentences]
    written = Counter(word for one in tokens for word in one)
    usual = {folded(word): word for word in (*lexicon, *sorted(written, key=written.__getitem__))}
    for key, word in list(usual.items()):
        whole = usual.get(folded(word + _NASAL), word)
        if written[whole] > _SLIP_RATIO * max(written[word], 1):
            usual[key] = whole
    counts: dict[str, float] = dict.fromkeys(usual.values(), _LISTED)
    counts |= Counter(usual[folded(word)] for one in tokens for word in one)
    pairs: dict[str, dict[str, int]] = defaultdict(dict)
    found = Counter(two for one in tokens for two in pairwise(usual[folded(w)] for w in one))
    for (first, second), count in found.items():
        if count >= _LEAST_PAIRS and {first, second} != {EDGE}:
            pairs[first][second] = count
    is_word = regex.compile(rf"[\p{{Script={language.script}}}--[\p{{P}}\p{{N}}]]+", regex.V1)
    spellings = {w: _spellings(w, lexicon, language) for w in counts if is_word.fullmatch(w)}
    return {"counts": counts, "pairs": pairs, "spellings": spellings}


def _spellings(word: str, lexicon: Lexicon, language: Language) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    sources: list[Mapping[str, float]] = [
        dict(load_romanizer(language).spellings(word)),
        lexicon.get(word, {}),
    ]
    for weights in sources:
        for spelling, weight in weights.items():
            shares[spelling.lower()] += weight / sum(weights.values()) / sum(map(bool, sources))
    for spelling in manners(language).chat.get(word, ()):
        shares[spelling] += _CHAT_SHARE
    return {spelling: max(round(share, 2), 0.01) for spelling, share in shares.items()}
