"""A BERT that reads sentences end to end, without padding and without importing transformers."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

_SAME_AS_BERT = ("bert", "roberta", "xlm-roberta")


class BertShape(NamedTuple):
    subwords: int
    positions: int
    width: int
    inner: int
    heads: int
    layers: int
    epsilon: float


class _BertLayer(nn.Module):
    def __init__(self, shape: BertShape) -> None:
        super().__init__()
        width, self.heads = shape.width, shape.heads
        self.asking, self.joining = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widening, self.narrowing = nn.Linear(width, shape.inner), nn.Linear(shape.inner, width)
        self.first_norm = nn.LayerNorm(width, shape.epsilon)
        self.second_norm = nn.LayerNorm(width, shape.epsilon)
        self.dropout = nn.Dropout(0.1)

    def forward(self, rows: Tensor, groups: Sequence[tuple[int, int]]) -> Tensor:
        """`groups` gives the number and the length of the sentences in each stretch of `rows`."""
        attended = []
        stretches = self.asking(rows).split([count * length for count, length in groups])
        for stretch, group in zip(stretches, groups, strict=True):
            query, key, value = stretch.view(*group, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            found = scaled_dot_product_attention(query, key, value)
            attended.append(found.transpose(1, 2).reshape(len(stretch), -1))
        rows = self.first_norm(rows + self.dropout(self.joining(torch.cat(attended))))
        return self.second_norm(rows + self.dropout(self.narrowing(gelu(self.widening(rows)))))


class PackedBert(nn.Module):
    """With no padding, a sentence's vectors do not depend on those that it is read with."""

    def __init__(self, shape: BertShape, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.shape = shape
        self.subwords = nn.Embedding.from_pretrained(weights["subwords.weight"])
        self.positions = nn.Embedding.from_pretrained(weights["positions.weight"])
        with torch.device("meta"):
            self.norm = nn.LayerNorm(shape.width, shape.epsilon)
            self.layers = nn.ModuleList(_BertLayer(shape) for _ in range(shape.layers))
        self.load_state_dict(weights, assign=True)
        self.requires_grad_(False).eval()

    @property
    def device(self) -> torch.device:
        return self.subwords.weight.device

    def get_input_embeddings(self) -> nn.Embedding:
        return self.subwords

    def forward(self, sentences: Sequence[tuple[int, ...]], last_layers: int) -> list[Tensor]:
        """Each sentence's `[subwords, width]`: the mean of the `last_layers` top layers."""
        order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
        lengths = [len(sentences[index]) for index in order]
        groups = [(len(list(same)), length) for length, same in groupby(lengths)]
        ids = torch.from_numpy(np.concatenate([sentences[index] for index in order]))
        places = torch.from_numpy(np.concatenate([np.arange(length) for length in lengths]))
        rows = self.subwords(ids.to(self.device)) + self.positions(places.to(self.device))
        states = [self.norm(rows)]
        for layer in self.layers:
            states = [*states, layer(states[-1], groups)][-last_layers:]
        top = states[0] if len(states) == 1 else torch.stack(states).mean(0)
        found = dict(zip(order, top.split(lengths), strict=True))
        return [found[index] for index in range(len(sentences))]


def packed(model: Any) -> PackedBert | None:
    """The same function as one of transformers' models, if that is a plain BERT or RoBERTa."""
    config = model.config
    if (
        config.model_type not in _SAME_AS_BERT
        or config.hidden_act != "gelu"
        or config.is_decoder
        or getattr(config, "position_embedding_type", "absolute") != "absolute"
    ):
        return None
    tables = model.embeddings
    # RoBERTa counts its positions from after the padding token's number.
    first = 0 if config.model_type == "bert" else config.pad_token_id + 1
    positions = tables.position_embeddings.weight[first:] + tables.token_type_embeddings.weight[0]
    weights = {"subwords.weight": tables.word_embeddings.weight, "positions.weight": positions}
    parts = {"norm": [tables.LayerNorm]}
    for number, layer in enumerate(model.encoder.layer):
        attention = layer.attention.self
        own = {
            "asking": [attention.query, attention.key, attention.value],
            "joining": [layer.attention.output.dense],
            "first_norm": [layer.attention.output.LayerNorm],
            "widening": [layer.intermediate.dense],
            "narrowing": [layer.output.dense],
            "second_norm": [layer.output.LayerNorm],
        }
        parts |= {f"layers.{number}.{name}": some for name, some in own.items()}
    for name, some in parts.items():
        for kind in ("weight", "bias"):
            weights[f"{name}.{kind}"] = torch.cat([getattr(one, kind) for one in some])
    shape = BertShape(
        len(tables.word_embeddings.weight),
        len(positions),
        config.hidden_size,
        config.intermediate_size,
        config.num_attention_heads,
        len(model.encoder.layer),
        config.layer_norm_eps,
    )
    return PackedBert(shape, {name: weight.detach() for name, weight in weights.items()})
