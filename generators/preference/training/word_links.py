"""Word links from counts alone (IBM model 1 with a taste for the diagonal), to make a lexicon."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

Sides = tuple[Sequence[str], Sequence[str]]
"""The lower-case words of an English sentence and of its translation."""
LinkedPair = tuple[Sides, Sequence[tuple[int, int]]]

_PASSES = 6
_UNLINKED = 0.08
_LEAST_AGREEMENT = 0.25


def link_words(pairs: Sequence[Sides], diagonal: float) -> list[list[tuple[int, int]]]:
    """The links that both directions believe. `diagonal` is 0 where word order tells nothing."""
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    words = [np.array([numbers[word] for pair in pairs for word in pair[side]]) for side in (0, 1)]
    sizes = np.array([[len(side) for side in pair] for pair in pairs])
    cells = sizes.prod(axis=1)
    # A cell is one English word with one word of its translation.
    pair_of = np.repeat(np.arange(len(pairs)), cells)
    places = np.divmod(
        np.arange(cells.sum()) - (cells.cumsum() - cells)[pair_of], sizes[pair_of, 1]
    )
    tokens = [(sizes.cumsum(axis=0) - sizes)[pair_of, side] + places[side] for side in (0, 1)]
    relative = [(places[side] + 0.5) / sizes[pair_of, side] for side in (0, 1)]
    nearness = np.exp(-diagonal * np.abs(relative[0] - relative[1]))
    keys = words[0][tokens[0]] * len(numbers) + words[1][tokens[1]]
    entries, entry_of = np.unique(keys, return_inverse=True)
    entry_words = np.divmod(entries, len(numbers))

    tables = [np.ones(len(entries))] * 2
    priors = [nearness / np.bincount(tokens[side], nearness)[tokens[side]] for side in (0, 1)]
    unlinked = [_UNLINKED * (np.bincount(side) / len(side))[side] for side in words]
    for _ in range(_PASSES):
        beliefs = []
        for side in (0, 1):
            weights = tables[side][entry_of] * priors[side]
            sums = np.bincount(tokens[side], weights) + unlinked[side]
            beliefs.append(weights / sums[tokens[side]])
        # Counting only what both directions agree on keeps a rare word from taking every link.
        agreement = np.sqrt(beliefs[0] * beliefs[1])
        counts = np.bincount(entry_of, agreement)
        tables = [counts / (np.bincount(given, counts)[given] + 0.1) for given in entry_words[::-1]]
    links: list[list[tuple[int, int]]] = [[] for _ in pairs]
    sure = agreement > _LEAST_AGREEMENT**0.5
    for pair, i, j in zip(*(each[sure].tolist() for each in (pair_of, *places)), strict=True):
        links[pair].append((i, j))
    return links


class Translations:
    """What each word was linked to, and how often; "" stands for nothing."""

    def __init__(self, pairs: Sequence[Sides], links: Sequence[Sequence[tuple[int, int]]]) -> None:
        self.of_english: dict[str, Counter[str]] = defaultdict(Counter)
        self.of_english_after: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.into_english: dict[str, Counter[str]] = defaultdict(Counter)
        for (english, translation), linked in zip(pairs, links, strict=True):
            linked = [
                (i, j) for i, j in linked if _is_word(english[i]) and _is_word(translation[j])
            ]
            forward = {i: translation[j] for i, j in linked}
            backward = {j: english[i] for i, j in linked}
            for i, word in enumerate(english):
                self.of_english[word][forward.get(i, "")] += 1
                self.of_english_after[english[i - 1] if i else "", word][forward.get(i, "")] += 1
            for j, word in enumerate(translation):
                self.into_english[word][backward.get(j, "")] += 1


def _is_word(token: str) -> bool:
    return any(map(str.isalpha, token))
