"""Word links from a multilingual encoder. Only `load_aligner` imports torch."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Protocol

import numpy as np

from cmtrees.core.pairs import Link, SentencePair, Skipped, UnrelatedLinks, link_score, scored_link
from cmtrees.neural.hub import LABSE, MINILM, from_hub
from cmtrees.neural.small_files import SMALL, is_small

if TYPE_CHECKING:
    import torch

    from cmtrees.neural.encoders import Encoder, SubwordVectors

TokenPair = tuple[Sequence[str], Sequence[str]]

_NAMED_ENCODERS = {"best": LABSE, "light": MINILM}
# Upper layers blur words into the sentence's meaning. Other encoders use two thirds of theirs.
_KNOWN_LAYERS = {LABSE: 8, MINILM: 6}
# Sides of n words are unrelated if their likeness is under a - b / n: short ones vary more.
# Each encoder has a scale of its own, so the pairs of any other are trusted.
_LEAST_LIKENESS = {SMALL: (0.795, 0.05), LABSE: (0.825, 0.3), MINILM: (0.67, 1.1)}
_WEIGHT_OF_LINKS = 0.3
_MIN_PROBABILITY = 0.1
_NEIGHBOUR_BONUS = 2.0
_PAIRS_AT_ONCE = 256
_MAX_COMPARED_SUBWORDS = 4096


class Aligner(Protocol):
    def align(self, pairs: Sequence[TokenPair]) -> list[tuple[Link, ...]]:
        """The sorted links of each (English words, translation's words), in input order."""
        ...


class EncoderAligner:
    """Links words whose subwords choose each other among the other sentence's."""

    def __init__(
        self,
        encoder: Encoder,
        linking: torch.Tensor | None = None,
        least_likeness: tuple[float, float] | None = None,
    ) -> None:
        self.encoder, self._linking, self._least_likeness = encoder, linking, least_likeness

    def align(self, pairs: Sequence[TokenPair]) -> list[tuple[Link, ...]]:
        links = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = [(tuple(a), tuple(b)) for a, b in pairs[start : start + _PAIRS_AT_ONCE]]
            embedded = self._embed(side for pair in chunk for side in pair)
            links += [self._link(pair, embedded[pair[0]], embedded[pair[1]]) for pair in chunk]
        return links

    def _link(self, pair: TokenPair, *sides: SubwordVectors) -> tuple[Link, ...]:
        (rows, row_words), (columns, column_words) = map(_compared, sides)
        if self._linking is not None:
            rows, columns = rows @ self._linking, columns @ self._linking
        scores = (rows @ columns.T).cpu().numpy()
        links = choose_links(scores, row_words, column_words)
        # Punctuation matches in any two sentences.
        first, second = (np.array([word[:1].isalnum() for word in side]) for side in pair)
        if self._least_likeness is None or not (first.any() and second.any()):
            return links
        cosines = scores / np.outer(rows.norm(dim=1).tolist(), columns.norm(dim=1).tolist())
        cosines = cosines[np.ix_(first[row_words], second[column_words])]
        # As in BERTScore (Zhang et al. 2020): how near each subword is to its nearest match.
        nearness = (cosines.max(0).mean() + cosines.max(1).mean()) / 2
        sureness = np.zeros((len(first), len(second)), np.float32)
        for link in links:
            sureness[link] = link_score(link)
        linked = np.concatenate([sureness.max(1)[first], sureness.max(0)[second]])
        least, slack = self._least_likeness
        is_alike = nearness + _WEIGHT_OF_LINKS * linked.mean() >= least - 2 * slack / len(linked)
        return links if is_alike else UnrelatedLinks(links)

    def _embed(self, sentences: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], SubwordVectors]:
        # Padding changes the rounding, so a pair's links would depend on the pairs round it.
        by_length = defaultdict(list)
        for sentence in dict.fromkeys(sentences):
            by_length[self.encoder.pads and len(self.encoder.split(sentence).ids)].append(sentence)
        embedded: dict[tuple[str, ...], SubwordVectors] = {}
        for group in by_length.values():
            embedded.update(zip(group, self.encoder.embed(group), strict=True))
        return embedded


def _compared(sentence: SubwordVectors) -> tuple[torch.Tensor, np.ndarray]:
    """The vectors to compare and their words. A huge sentence gives only each word's first."""
    vectors, words = sentence.vectors, sentence.words.cpu().numpy()
    if len(words) > _MAX_COMPARED_SUBWORDS:
        words, firsts = np.unique(words, return_index=True)
        vectors = vectors[firsts.tolist()]
    return vectors, words


def choose_links(
    scores: np.ndarray, row_words: np.ndarray, column_words: np.ndarray
) -> tuple[Link, ...]:
    """Word links from the scores of subword pairs, given the word of each row and column.

    A second pass favours pairs whose neighbours are linked too, in either order. That tells
    which "the" goes with which "el" where the vectors alone cannot.
    """
    if not scores.size:
        return ()
    around = np.pad(_word_agreement(scores, row_words, column_words), 1)
    before = np.maximum(around[:-2, :-2], around[:-2, 2:])
    after = np.maximum(around[2:, :-2], around[2:, 2:])
    scores = scores + _NEIGHBOUR_BONUS * (before + after)[np.ix_(row_words, column_words)]
    agreement = _word_agreement(scores, row_words, column_words)
    linked = np.argwhere(agreement > _MIN_PROBABILITY).tolist()
    return tuple([scored_link(i, j, float(agreement[i, j])) for i, j in linked])


def _word_agreement(
    scores: np.ndarray, row_words: np.ndarray, column_words: np.ndarray
) -> np.ndarray:
    """For two words, the best over their subwords of the lesser of both directions' softmax."""
    agreement = np.minimum(_softmax(scores, 0), _softmax(scores, 1))
    for axis, words in enumerate((row_words, column_words)):
        starts = np.flatnonzero(np.diff(words, prepend=-1))
        agreement = np.maximum.reduceat(agreement, starts, axis=axis)
    return agreement


def _softmax(scores: np.ndarray, axis: int) -> np.ndarray:
    weights = np.exp(scores - scores.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


def load_aligner(
    name: str | os.PathLike[str] | None = None, *, device: str | None = None
) -> Aligner:
    """An aligner: "best" (the default), "small", "light", "simalign", a hub name or a folder."""
    name = "best" if name is None else str(name)
    if name.partition(":")[0].lower() == "simalign":
        from cmtrees.generators.alignment.sim_align import SimAligner

        return SimAligner(name.partition(":")[2] or None, device=device)

    from cmtrees.neural.devices import choose_device
    from cmtrees.neural.encoders import load_encoder
    from cmtrees.neural.small_encoder import shared_small

    place = choose_device(device)
    if is_small(name):
        small = shared_small(name, place)
        return EncoderAligner(small, small.linking, _LEAST_LIKENESS.get(name))
    name = _NAMED_ENCODERS.get(name.lower(), name)
    layers = _KNOWN_LAYERS.get(name)
    if layers is None:
        from transformers import AutoConfig

        config = from_hub("encoder", name, partial(AutoConfig.from_pretrained, name))
        layers = max(1, config.num_hidden_layers * 2 // 3)
    encoder = load_encoder(name, layers=layers, device=place)
    return EncoderAligner(encoder, None, _LEAST_LIKENESS.get(name))


def align_pairs(
    pairs: Iterable[SentencePair | Skipped], aligner: Aligner
) -> Iterator[SentencePair | Skipped]:
    """The same stream, with the aligner's links in every pair."""
    stream = iter(pairs)
    while chunk := list(islice(stream, _PAIRS_AT_ONCE)):
        words = [(p.english, p.translation) for p in chunk if isinstance(p, SentencePair)]
        links = iter(aligner.align(words))
        for pair in chunk:
            yield replace(pair, links=next(links)) if isinstance(pair, SentencePair) else pair
