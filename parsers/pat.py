"""PaT, parsing as tagging (Vacareanu et al. 2020): a word's tag is the offset to its head."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, repeat
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from cmtrees.core.dependencies import DependencyTree
from cmtrees.neural.encoders import Encoder
from cmtrees.parsers.choices import Choices
from cmtrees.parsers.cycles import choose_heads
from cmtrees.parsers.embedder import Words
from cmtrees.parsers.features import FeatureScorer
from cmtrees.parsers.interface import Parse
from cmtrees.parsers.layers import BiLstm, QuickDropout, feed_forward, pad, word_mask
from cmtrees.parsers.lemmas import Lemmatizer
from cmtrees.parsers.network import Network
from cmtrees.parsers.settings import Cycles, PatSettings
from cmtrees.parsers.vocabulary import Scored, Vocabulary

MAX_OFFSET = 49
ROOT_RELATION = "root"
NOT_GIVEN = -100


class PatExample(NamedTuple):
    """A training sentence, with a number for each word in each array, or `NOT_GIVEN`."""

    words: Words
    tags: np.ndarray
    heads: np.ndarray
    relations: np.ndarray
    languages: np.ndarray
    features: np.ndarray
    schemes: np.ndarray


class _Reading(NamedTuple):
    """A row for each word of a batch, sentence after sentence."""

    states: Tensor
    vectors: Tensor
    offsets: Tensor
    tags: Tensor
    languages: Tensor


class _HeadComparison(nn.Module):
    """Scores each offset by how well the word there suits as a head."""

    def __init__(self, width: int, size: int, dropout: float) -> None:
        super().__init__()
        self.as_head = feed_forward(width, size, dropout)
        self.as_dependent = nn.Sequential(feed_forward(width, size, dropout), nn.Linear(size, size))

    def forward(self, states: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        heads, dependents = pad(self.as_head(states), mask), pad(self.as_dependent(states), mask)
        with torch.autocast(states.device.type, enabled=False):
            pairs = dependents.float() @ heads.float().transpose(1, 2)
        return pairs[mask].gather(1, targets.clamp(0, mask.shape[1] - 1)) / 4


class _RelationScorer(nn.Module):
    def __init__(self, width: int, size: int, relations: int, dropout: float) -> None:
        super().__init__()
        self.as_dependent, self.as_head = nn.Linear(width, size), nn.Linear(width, size)
        self.scores = nn.Sequential(
            feed_forward(3 * size, size, dropout), nn.Linear(size, relations)
        )

    def forward(self, states: Tensor, heads: Tensor) -> Tensor:
        own, above = self.as_dependent(states), self.as_head(states).index_select(0, heads)
        return self.scores(torch.cat([own, above, own * above], dim=-1))


class PatParser(Network):
    kind = "pat"
    gives_dependencies = True

    def __init__(
        self,
        settings: PatSettings,
        vocabularies: Mapping[str, Vocabulary],
        shared: Encoder | None = None,
    ) -> None:
        super().__init__(settings, vocabularies, shared)
        width, (wide, narrow) = self.embedder.width, settings.mlp_sizes
        self.knows_languages = bool(vocabularies["languages"])
        sizes = width, settings.lstm_size, settings.lstm_layers
        self.lstm = BiLstm(*sizes, settings.dropout, drops_input=not settings.published_start)
        width = self.lstm.width
        self.mlp = nn.Sequential(
            nn.Linear(width, wide),
            nn.ReLU(),
            QuickDropout(settings.mlp_dropout),
            nn.Linear(wide, narrow),
            nn.ReLU(),
        )
        self.offsets = nn.Linear(narrow, 2 * MAX_OFFSET + 1)
        self.relations = nn.Linear(2 * narrow, len(vocabularies["relations"]))
        self.tagger = nn.Linear(width, len(vocabularies["tags"]) + len(vocabularies["languages"]))
        if settings.head_size:
            self.comparison = _HeadComparison(width, settings.head_size, settings.dropout)
        if settings.relation_size:
            count = len(vocabularies["relations"])
            self.pairing = _RelationScorer(width, settings.relation_size, count, settings.dropout)
        if sets := vocabularies.get("features"):
            self.features = FeatureScorer(width, sets.items, vocabularies["tags"])
        if schemes := vocabularies.get("schemes"):
            # Row 0 stays at zero: it is the scheme in which the parser writes.
            self.schemes = nn.Embedding(len(schemes), self.embedder.width, padding_idx=0)
            nn.init.zeros_(self.schemes.weight)
        self._usage = frozenset(vocabularies.get("usage", Vocabulary()).items)
        entries = vocabularies.get("lemmas")
        self.lemmatizer = Lemmatizer(entries.items) if entries else None
        for name, weight in self.named_parameters() if settings.published_start else ():
            if weight.dim() > 1 and not name.startswith("embedder.encoder."):
                nn.init.xavier_uniform_(weight)

    def _read(
        self, sentences: Sequence[Words], upos: Tensor, schemes: Tensor | None = None
    ) -> _Reading:
        mask = word_mask([len(words) for words in sentences], self.device)
        inputs = self.embedder(sentences, (upos + 1).clamp(min=0))
        if schemes is not None and "schemes" in self.vocabularies:
            inputs = inputs + self.schemes(schemes)
        states = self.lstm(inputs, mask)
        vectors = self.mlp(states)
        offsets = self.offsets(vectors).float()
        rows, places = mask.nonzero(as_tuple=True)
        targets = places[:, None] + torch.arange(-MAX_OFFSET, MAX_OFFSET + 1, device=self.device)
        if self.settings.head_size:
            offsets = offsets + self.comparison(states, mask, targets)
        outside = (targets < 0) | (targets >= mask.sum(1)[rows, None])
        sizes = [len(self.vocabularies[name]) for name in ("tags", "languages")]
        tags, languages = self.tagger(states).float().split(sizes, dim=-1)
        return _Reading(states, vectors, offsets.masked_fill(outside, -math.inf), tags, languages)

    def _offsets(self, heads: Sequence[np.ndarray]) -> Tensor:
        return self._numbers([np.where(h > 0, h - 1 - np.arange(len(h)), 0) for h in heads])

    def _relate(self, reading: _Reading, offsets: Tensor) -> Tensor:
        vectors, heads = reading.vectors, torch.arange(len(offsets), device=self.device) + offsets
        scores = self.relations(torch.cat([vectors, vectors.index_select(0, heads)], dim=-1))
        if self.settings.relation_size:
            scores = scores + self.pairing(reading.states, heads)
        return scores.float()

    def forward(self, examples: Sequence[PatExample]) -> Tensor:
        sentences, tags, heads, relations, languages, features, schemes = zip(
            *examples, strict=True
        )
        hidden = (torch.rand(len(examples)) < self.settings.hide_upos).tolist()
        shown = [np.where(hide, NOT_GIVEN, own) for own, hide in zip(tags, hidden, strict=True)]
        reading = self._read(sentences, self._numbers(shown), self._numbers(schemes))
        offsets = self._offsets(heads)
        offset_tags = torch.where(offsets.abs() <= MAX_OFFSET, offsets + MAX_OFFSET, NOT_GIVEN)
        tasks = [
            (reading.offsets, offset_tags),
            (self._relate(reading, offsets), self._numbers(relations)),
            (reading.tags, self._numbers(tags)),
        ]
        if self.knows_languages:
            tasks.append((reading.languages, self._numbers(languages)))
        if "features" in self.vocabularies:
            sets = self._numbers(features)
            known = sets != NOT_GIVEN
            scores = self.features(reading.states[known], self._numbers(tags)[known])
            tasks.append((scores, sets[known]))
        losses = [cross_entropy(scores, gold, reduction="sum") for scores, gold in tasks]
        return torch.stack(losses).sum() / len(offsets)

    def annotate(
        self, trees: Sequence[DependencyTree], *, cycles: Cycles = "cle", use_upos: bool = True
    ) -> list[Parse[DependencyTree]]:
        """Give sentences new heads and relations, and keep their other columns.

        A given `Lang=` is kept. So are UPOS, which is also read, lemmas and features, unless
        `use_upos` is false. `Conf=` in MISC is the probability of a word's head and relation.
        """
        if not use_upos:
            learnt = {"upos": "tags", "lemma": "lemmas", "feats": "features"}
            blank: Any = {name: "_" for name, own in learnt.items() if own in self.vocabularies}
            trees = [replace(t, words=tuple(replace(w, **blank) for w in t.words)) for t in trees]
        return self._in_batches(
            [tree.forms() for tree in trees],
            lambda batch: self._annotate([trees[index] for index in batch], cycles),
        )

    def _annotate(
        self, trees: Sequence[DependencyTree], cycles: Cycles
    ) -> list[Parse[DependencyTree]]:
        sizes = [len(tree.words) for tree in trees]
        number = self.vocabularies["tags"].number
        upos = [number(word.upos, NOT_GIVEN) for tree in trees for word in tree.words]
        reading = self._read([t.forms() for t in trees], torch.tensor(upos, device=self.device))
        arcs = [
            _arc_scores(own.numpy()) for own in reading.offsets.log_softmax(-1).cpu().split(sizes)
        ]
        heads = [np.array(choose_heads(own, cycles)) for own in arcs]
        offsets = self._offsets(heads)
        scores = self._relate(reading, offsets)
        if (root := self.vocabularies["relations"].number(ROOT_RELATION, NOT_GIVEN)) != NOT_GIVEN:
            # UD gives this relation to the root, and to it alone.
            is_root = torch.arange(scores.shape[1], device=self.device) == root
            scores = scores.masked_fill((offsets == 0)[:, None] != is_root, -1e9)
        languages = [[""] * size for size in sizes]
        if self.knows_languages:
            languages = [own.values for own in self._scored("languages", reading.languages, sizes)]
        columns = (
            self._scored("relations", scores, sizes),
            self._scored("tags", reading.tags, sizes),
        )
        choices = [
            Choices(tree, Scored(chosen.tolist(), own, range(len(own) + 1)), *labels)
            for tree, chosen, own, *labels in zip(trees, heads, arcs, *columns, strict=True)
        ]
        for one, guesses in zip(choices, languages, strict=True):
            one.name_languages(guesses, self.languages)
            if self.settings.valid_ud and cycles == "cle" and root != NOT_GIVEN:
                one.make_valid(self._usage)
        features: Iterator[str] = repeat("_")
        if "features" in self.vocabularies:
            tags = np.array([number(tag, NOT_GIVEN) for one in choices for tag in one.tags.values])
            features = iter(self.features.best(reading.states, self._numbers([tags])))
        return [
            one.parse(list(islice(features, size)), self.lemmatizer)
            for one, size in zip(choices, sizes, strict=True)
        ]


def _arc_scores(offsets: np.ndarray) -> np.ndarray:
    """Scores by offset as scores by head, which are -inf for a head out of reach."""
    arcs = np.full((len(offsets), len(offsets) + 1), -np.inf)
    words, tags = np.isfinite(offsets).nonzero()
    arcs[words, np.where(tags == MAX_OFFSET, 0, words + 1 + tags - MAX_OFFSET)] = offsets[
        words, tags
    ]
    return arcs
