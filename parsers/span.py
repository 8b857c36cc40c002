"""The span parser, after Kitaev and Klein (2018).

A labelled span's score is that of its bracket plus the log probability of its label, so labels
are only worked out for the brackets that CKY keeps. Brackets are trained as a tree CRF.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.trees import Tree
from cmtrees.languages.scripts import with_possible_tags
from cmtrees.neural.encoders import Encoder, replace_layers
from cmtrees.parsers.chart import cky, log_partition, marginals
from cmtrees.parsers.embedder import Words
from cmtrees.parsers.interface import Parse
from cmtrees.parsers.labelled_spans import spans_to_tree
from cmtrees.parsers.layers import QuickDropout, TrainedAttention, feed_forward, pad, word_mask
from cmtrees.parsers.network import Network
from cmtrees.parsers.settings import Cycles, SpanSettings
from cmtrees.parsers.vocabulary import Vocabulary


class SpanExample(NamedTuple):
    """A training tree in little memory. The rows of `spans` are start, end and label."""

    words: Words
    tags: np.ndarray
    spans: np.ndarray


class _SelfAttention(nn.Module):
    def __init__(self, settings: SpanSettings) -> None:
        super().__init__()
        width = settings.width
        # A convolution tells each word its neighbours; unlike a table of positions, it has no end.
        self.order = nn.Conv1d(width, width, 9, padding=4, groups=width // 16)
        self.layers = nn.ModuleList()
        for _ in range(settings.attention_layers):
            layer = nn.TransformerEncoderLayer(
                width, width // 32, 2 * width, 0.0, batch_first=True, norm_first=True
            )
            layer.dropout1 = layer.dropout2 = QuickDropout(settings.dropout)
            self.layers.append(layer)
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = states + self.order(states.transpose(1, 2)).transpose(1, 2)
        for layer in self.layers:
            states = layer(states, src_key_padding_mask=~mask)
        return self.norm(states)


class SpanParser(Network):
    kind = "span"

    def __init__(
        self,
        settings: SpanSettings,
        vocabularies: Mapping[str, Vocabulary],
        shared: Encoder | None = None,
    ) -> None:
        super().__init__(settings, vocabularies, shared)
        width, dropout = settings.width, settings.dropout
        self.project = nn.Sequential(
            QuickDropout(dropout), nn.Linear(self.embedder.width, width), nn.LayerNorm(width)
        )
        self.edges = nn.Parameter(torch.randn(2, width))
        self.attention = _SelfAttention(settings)
        self.tagger = nn.Linear(width, len(vocabularies["tags"]))
        self.as_start = feed_forward(2 * width, width, dropout)
        self.as_end = feed_forward(2 * width, width, dropout)
        self.bracket = nn.Linear(width, width)
        nn.init.zeros_(self.bracket.weight)
        self.labeller = nn.Sequential(
            feed_forward(4 * width, 2 * width, dropout),
            nn.Linear(2 * width, len(vocabularies["labels"])),
        )

    def finish(self, device: torch.device) -> None:
        replace_layers(self.attention, nn.TransformerEncoderLayer, TrainedAttention)
        super().finish(device)

    def _read(self, sentences: Sequence[Words]) -> tuple[Tensor, Tensor, Tensor]:
        """Scores of tags `[all words, tags]`, vectors of the gaps, and scores of brackets."""
        lengths = [len(words) for words in sentences]
        vectors = self.project(self.embedder(sentences)).split(lengths)
        openings, closings = (edge.expand(len(lengths), 1, -1) for edge in self.edges)
        rows = torch.cat([*chain.from_iterable(zip(openings, vectors, closings, strict=True))])
        mask = word_mask([length + 2 for length in lengths], self.device)
        states = self.attention(pad(rows, mask), mask)
        tags = self.tagger(states[:, 1:-1][mask[:, 2:]])
        gaps = torch.cat([states[:, :-1], states[:, 1:]], dim=-1)
        starts, ends = self.bracket(self.as_start(gaps)), self.as_end(gaps)
        with torch.autocast(self.device.type, enabled=False):
            brackets = starts.float() @ ends.float().transpose(1, 2) / math.sqrt(ends.shape[-1]) * 4
        return tags.float(), gaps, brackets

    def _label(self, gaps: Tensor, spans: Sequence[np.ndarray]) -> Tensor:
        """Scores of labels for each sentence's spans in turn."""
        places = [
            own[:, :2].astype(np.int64) + row * gaps.shape[1] for row, own in enumerate(spans)
        ]
        edges = torch.from_numpy(np.concatenate(places).ravel()).to(self.device)
        both = gaps.flatten(0, 1).index_select(0, edges).view(-1, 2 * gaps.shape[-1])
        return self.labeller(both).float()

    def forward(self, examples: Sequence[SpanExample]) -> Tensor:
        tags, gaps, brackets = self._read([example.words for example in examples])
        labels = self._label(gaps, [example.spans for example in examples])
        gold_tags = self._numbers([example.tags for example in examples])
        gold_labels = self._numbers([example.spans[:, 2] for example in examples])
        loss = (
            self._bracket_loss(brackets, examples)
            + cross_entropy(labels, gold_labels, reduction="sum")
            + cross_entropy(tags, gold_tags, reduction="sum")
        )
        return loss / len(tags)

    def _bracket_loss(self, brackets: Tensor, examples: Sequence[SpanExample]) -> Tensor:
        """A term with the CRF's gradient: each bracket's probability, less 1 if it is gold."""
        scores = brackets.detach().cpu().numpy()
        gradient = np.zeros_like(scores)
        for row, example in enumerate(examples):
            size = len(example.words) + 1
            gradient[row, :size, :size] = marginals(scores[row, :size, :size].copy())
            gradient[row, example.spans[:, 0], example.spans[:, 1]] -= 1
        return (brackets * torch.from_numpy(gradient).to(self.device)).sum()

    def annotate(
        self, trees: Sequence[DependencyTree], *, cycles: Cycles = "cle", use_upos: bool = True
    ) -> list[Parse[Tree]]:
        """A tree over each sentence's words, with `ROOT` on top."""
        words = [tree.forms() for tree in trees]
        return self._in_batches(words, lambda batch: self._parse([words[i] for i in batch]))

    def _parse(self, sentences: Sequence[Words]) -> list[Parse[Tree]]:
        tag_scores, gaps, brackets = self._read(sentences)
        charts = [
            chart[: len(words) + 1, : len(words) + 1].copy()
            for chart, words in zip(brackets.cpu().numpy(), sentences, strict=True)
        ]
        least = self.settings.bracket_threshold
        spans = [cky(marginals(chart) - least if least else chart) for chart in charts]
        tags = self._scored("tags", tag_scores, [len(words) for words in sentences])
        labels = self._scored("labels", self._label(gaps, spans), [len(own) for own in spans])
        parses = []
        for words, chart, own, tag, label in zip(
            sentences, charts, spans, tags, labels, strict=True
        ):
            labelled = zip(own[:, 0].tolist(), own[:, 1].tolist(), label.values, strict=True)
            score = chart[own[:, 0], own[:, 1]].sum(dtype=float) - log_partition(chart)
            score += tag.scores.max(1).sum() + label.scores.max(1).sum()
            tree = with_possible_tags(spans_to_tree(words, tag.values, labelled), self.languages)
            parses.append(Parse(tree, math.exp(min(score, 0) / len(words))))
        return parses
