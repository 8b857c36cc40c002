"""The encoder that ships in the package, which the small parsers and aligner share."""

import os
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import get_ident

import torch
from tokenizers import Tokenizer

from cmtrees.core.spacing import plain_spelling
from cmtrees.io.output import write_text
from cmtrees.neural.bert import BertShape, PackedBert
from cmtrees.neural.encoders import Encoder, SubwordSplitter, check_layers
from cmtrees.neural.small_files import ENCODER_FILE, TOKENIZER_FILE, small_folder
from cmtrees.neural.tensor_files import (
    SCALE,
    check_format,
    read_tensors,
    restored,
    shrunk,
    write_tensors,
)

# With a space in it, no piece of a word can be taken for one of these.
SPECIAL_PIECES = ("<opening >", "<closing >", "<unknown >")

_FORMAT_VERSION = 1
_TABLE = "subwords.weight"
# A batch of pairs, so that the English that was parsed is not encoded again to be aligned.
_REMEMBERED_SUBWORDS = 20_000


class _ByteTable(torch.nn.Module):
    """The subwords' vectors as they are saved, in a quarter of the memory."""

    def __init__(self, whole: torch.Tensor, scales: torch.Tensor) -> None:
        super().__init__()
        self.weight = torch.nn.Parameter(whole.clone(), requires_grad=False)
        self.scales = torch.nn.Parameter(scales.clone(), requires_grad=False)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.weight[ids] * self.scales[ids]


class SmallEncoder(Encoder):
    """`linking` turns its vectors into those that the aligner compares."""

    def __init__(self, model: PackedBert, tokenizer: Tokenizer, linking: torch.Tensor) -> None:
        def encode(word: str) -> list[int]:
            return tokenizer.encode(plain_spelling(word)).ids

        super().__init__(model, SubwordSplitter(encode, (0,), (1,), 2, 0, model.shape.positions))
        self.tokenizer = tokenizer
        self.linking = torch.nn.Parameter(linking, requires_grad=False)
        # Off while its weights may change, unless the trainer calls `forget` at each step.
        self.remembers = False
        self._remembered: OrderedDict[tuple[int, ...], torch.Tensor] = OrderedDict()
        self._remembering_thread = get_ident()

    def forget(self) -> None:
        self._remembered.clear()

    def _states(self, rows: Sequence[tuple[int, ...]], last_layers: int) -> list[torch.Tensor]:
        if last_layers > 1 or not self.remembers or get_ident() != self._remembering_thread:
            return super()._states(rows, last_layers)
        known = self._remembered
        if new := [row for row in dict.fromkeys(rows) if row not in known]:
            known.update(zip(new, super()._states(new, 1), strict=True))
        found, size = [known[row] for row in rows], sum(map(len, known))
        while size > _REMEMBERED_SUBWORDS:
            size -= len(known.popitem(last=False)[0])
        return found

    def save(self, folder: Path) -> None:
        weights = {**self.model.state_dict(), "linking": self.linking}
        write_text(folder / TOKENIZER_FILE, self.tokenizer.to_str())
        notes = {"format": _FORMAT_VERSION, "shape": self.model.shape}
        write_tensors(folder / ENCODER_FILE, shrunk(weights, 8), notes)


def read_small(
    name: str | os.PathLike[str], layers: int | None = None, *, compact: bool = False
) -> SmallEncoder:
    """A copy of its own, which can be trained. Unless it is `compact`, it can be saved too."""
    folder = small_folder(name)
    tensors, notes = read_tensors(folder / ENCODER_FILE)
    check_format(folder / ENCODER_FILE, notes["format"], _FORMAT_VERSION)
    kept = {_TABLE: tensors.pop(_TABLE)} if compact else {}
    weights = restored(tensors) | kept
    linking = weights.pop("linking")
    model = PackedBert(BertShape(*notes["shape"]), weights)
    if compact:
        model.set_submodule("subwords", _ByteTable(kept[_TABLE], tensors[_TABLE + SCALE]))
    check_layers(name, layers, len(model.layers))
    model.layers = model.layers[:layers]
    return SmallEncoder(model, Tokenizer.from_file(str(folder / TOKENIZER_FILE)), linking)


@lru_cache(maxsize=1)
def shared_small(name: str, device: torch.device) -> SmallEncoder:
    encoder = read_small(name, compact=True).to(device)
    encoder.freeze()
    encoder.remembers = True
    return encoder
