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

from cmtrees.core.pairs import Link, SentencePair, Skipped, scored_link
from cmtrees.neural.hub import LABSE, MINILM, from_hub
from cmtrees.neural.small_files import is_small

if TYPE_CHECKING:
    import torch

    from cmtrees.neural.encoders import Encoder, SubwordVectors

TokenPair = tuple[Sequence[str], Sequence[str]]

_NAMED_ENCODERS = {"best": LABSE, "light": MINILM}
# Upper layers blur words into the sentence's meaning. Other encoders use two thirds of theirs.
_KNOWN_LAYERS = {LABSE: 8, MINILM: 6}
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

    def __init__(self, encoder: Encoder, linking: torch.Tensor | None = None) -> None:
        self.encoder, self._linking = encoder, linking

    def align(self, pairs: Sequence[TokenPair]) -> list[tuple[Link, ...]]:
        links = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            chunk = [(tuple(a), tuple(b)) for a, b in pairs[start : start + _PAIRS_AT_ONCE]]
            embedded = self._embed(side for pair in chunk for side in pair)
            for english, translation in chunk:
                rows, row_words = _compared(embedded[english])
                columns, column_words = _compared(embedded[translation])
                if self._linking is not None:
                    rows, columns = rows @ self._linking, columns @ self._linking
                scores = (rows @ columns.T).cpu().numpy()
                links.append(choose_links(scores, row_words, column_words))
        return links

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
        return EncoderAligner(small, small.linking)
    name = _NAMED_ENCODERS.get(name.lower(), name)
    layers = _KNOWN_LAYERS.get(name)
    if layers is None:
        from transformers import AutoConfig

        config = from_hub("encoder", name, partial(AutoConfig.from_pretrained, name))
        layers = max(1, config.num_hidden_layers * 2 // 3)
    return EncoderAligner(load_encoder(name, layers=layers, device=place))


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
