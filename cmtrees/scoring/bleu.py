"""BLEU over words with one reference (Papineni et al. 2002), summed over a corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, prod

_ORDERS = (1, 2, 3, 4)


def bleu(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> float:
    """From 0 to 100, for each (sentence, its reference). It is not smoothed."""
    matched: Counter[int] = Counter()
    written: Counter[int] = Counter()
    reference_words = 0
    for words, reference in pairs:
        reference_words += len(reference)
        for order in _ORDERS:
            ours = _grams(words, order)
            matched[order] += (ours & _grams(reference, order)).total()
            written[order] += ours.total()
    if not all(matched[order] for order in _ORDERS):
        return 0.0
    brevity = exp(min(0, 1 - reference_words / written[1]))
    return 100 * brevity * prod(matched[n] / written[n] for n in _ORDERS) ** (1 / len(_ORDERS))


def _grams(words: Sequence[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + order]) for start in range(len(words) - order + 1))
