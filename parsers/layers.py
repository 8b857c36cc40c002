"""Small network parts that both parsers use."""

from collections.abc import Sequence
from contextlib import nullcontext

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention


class QuickDropout(nn.Dropout):
    """Dropout that spends one random byte a value.

    On a CPU, torch's own takes longer than the matrix product before it.
    """

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        if input.device.type != "cpu":
            return super().forward(input)
        dropped = round(self.p * 256)
        noise = torch.empty(input.numel() // 8 + 1, dtype=torch.int64, device=input.device)
        draws = noise.random_(-(2**63), None).view(torch.uint8)[: input.numel()].view(input.shape)
        return input * (draws >= dropped).to(input.dtype).mul_(256 / (256 - dropped))


class Adapter(nn.Module):
    """A frozen linear layer plus a trained correction of low rank (Hu et al. 2022)."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(rank, base.in_features) * base.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    @property
    def weight(self) -> Tensor:
        """Some encoders ask their layers for the weights' type."""
        return self.base.weight

    def forward(self, input: Tensor) -> Tensor:
        rows = input.flatten(0, -2)
        output = self.base(rows)
        output.addmm_((rows @ self.down.T).to(output.dtype), self.up.T.to(output.dtype))
        return output.unflatten(0, input.shape[:-1])

    def merged(self) -> nn.Linear:
        """The same function as one layer, which costs nothing extra to run."""
        self.base.weight.data = torch.addmm(self.base.weight.data, self.up.data, self.down.data)
        return self.base


class TrainedAttention(nn.Module):
    """A trained transformer layer (norm first), with linear layers that faster ones can replace."""

    def __init__(self, layer: nn.TransformerEncoderLayer) -> None:
        super().__init__()
        attention, asking = layer.self_attn, nn.Linear(1, 1, device="meta")
        asking.weight, asking.bias = attention.in_proj_weight, attention.in_proj_bias
        self.asking, self.joining = nn.Sequential(layer.norm1, asking), attention.out_proj
        self.widening = nn.Sequential(layer.norm2, layer.linear1, nn.ReLU(), layer.linear2)
        self.heads = attention.num_heads

    def forward(self, states: Tensor, src_key_padding_mask: Tensor) -> Tensor:
        asked = self.asking(states).unflatten(-1, (3, self.heads, -1))
        query, key, value = asked.permute(2, 0, 3, 1, 4)
        found = scaled_dot_product_attention(
            query, key, value, ~src_key_padding_mask[:, None, None]
        )
        states = states + self.joining(found.transpose(1, 2).flatten(2))
        return states + self.widening(states)


def feed_forward(inputs: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), QuickDropout(dropout))


def word_mask(lengths: Sequence[int], device: torch.device) -> Tensor:
    """`[sentences, longest]`, true where there is a word."""
    return torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]


def pad(rows: Tensor, mask: Tensor) -> Tensor:
    """Rows that stand sentence after sentence, as `[sentences, longest, ...]` with zeros."""
    return rows.new_zeros(*mask.shape, *rows.shape[1:]).index_put((mask,), rows)


def _has_bf16_lstm() -> bool:
    return torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


class BiLstm(nn.Module):
    """A bidirectional LSTM over rows that stand sentence after sentence.

    Each direction runs on padded input, as torch's fast CPU kernel takes no packed sequence.
    """

    def __init__(
        self, inputs: int, size: int, layers: int, dropout: float, *, drops_input: bool = True
    ) -> None:
        super().__init__()
        self.drops_input = drops_input
        self.width = 2 * size if layers else inputs
        widths = [inputs, *[self.width] * layers][:layers]
        self.rightward = nn.ModuleList(nn.LSTM(w, size, batch_first=True) for w in widths)
        self.leftward = nn.ModuleList(nn.LSTM(w, size, batch_first=True) for w in widths)
        self.dropout = QuickDropout(dropout)

    def forward(self, rows: Tensor, mask: Tensor) -> Tensor:
        sentences, places = mask.nonzero(as_tuple=True)
        mirrored = torch.arange(len(rows), device=rows.device)
        mirrored += mask.sum(1)[sentences] - 1 - 2 * places
        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            if self.drops_input or rightward is not self.rightward[0]:
                rows = self.dropout(rows)
            # Under any autocast, cuDNN's LSTM runs in float16, and bf16 has no loss scaling.
            # oneDNN has none in bfloat16 for a processor with only AVX2.
            in_fp32 = rows.is_cuda or not _has_bf16_lstm()
            with torch.autocast(rows.device.type, enabled=False) if in_fp32 else nullcontext():
                rows = rows.float() if in_fp32 else rows
                ahead = rightward(pad(rows, mask))[0][mask]
                back = leftward(pad(rows.index_select(0, mirrored), mask))[0][mask]
            rows = torch.cat([ahead, back.index_select(0, mirrored)], dim=-1)
        return rows
