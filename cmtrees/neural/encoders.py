"""Pretrained encoders: from lists of words to a vector for each subword. Imports torch."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch

from cmtrees.core.errors import CmtreesError
from cmtrees.neural import integer_layers
from cmtrees.neural.bert import PackedBert, packed
from cmtrees.neural.devices import choose_device
from cmtrees.neural.hub import from_hub, read_tokenizer

# No real word comes near this; it keeps a pasted blob from costing more than a sentence.
_MAX_WORD_SUBWORDS = 48
_MAX_WINDOW = 512
# Another pass through the encoder costs about as much as this many subwords.
_SPARE_PADDING = 64

Layer = TypeVar("Layer", bound=torch.nn.Module)


class Subwords(NamedTuple):
    """A sentence's subword ids, and the 0-based word of each. Every word has at least one."""

    ids: tuple[int, ...]
    words: tuple[int, ...]


class SubwordVectors(NamedTuple):
    """A sentence's vectors `[subwords, width]`, and the 0-based word of each `[subwords]`."""

    vectors: torch.Tensor
    words: torch.Tensor


def length_batches(
    lengths: Sequence[int] | np.ndarray, *, max_tokens: int, max_size: int | None = None
) -> Iterator[list[int]]:
    """Indices in batches of like length, each of at most `max_tokens` once padded."""
    batch: list[int] = []
    for index in np.argsort(lengths, kind="stable").tolist():
        if batch and ((len(batch) + 1) * lengths[index] > max_tokens or len(batch) == max_size):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def _with_little_padding(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices in groups, so that one sentence with a URL does not lengthen a whole batch."""
    group: list[int] = []
    total = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if len(group) * lengths[index] - total > max(_SPARE_PADDING, total // 8):
            yield group
            group, total = [], 0
        group.append(index)
        total += lengths[index]
    if group:
        yield group


def special_ids(tokenizer: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The ids that a tokeniser puts before a text, and after it."""
    marked = tokenizer("a", return_special_tokens_mask=True)
    ids, special = marked["input_ids"], marked["special_tokens_mask"]
    return tuple(ids[: special.index(0)]), tuple(ids[len(ids) - special[::-1].index(0) :])


def replace_layers(
    network: torch.nn.Module, kind: type[Layer], make: Callable[[Layer], torch.nn.Module]
) -> int:
    """Put `make(layer)` in the place of every layer of this kind, and count them."""
    found = [(name, layer) for name, layer in network.named_modules() if isinstance(layer, kind)]
    for name, layer in found:
        network.set_submodule(name, make(layer))
    return len(found)


class _OneDnnLinear(torch.nn.Module):
    """A frozen linear layer run by oneDNN. Unlike torch's default, it is as fast on AMD as on
    Intel, and rounds a row alike however many rows come with it."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach())
        self.bias = None if layer.bias is None else layer.bias.detach()

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        rows = rows.contiguous()
        return torch.ops.mkldnn._linear_pointwise(rows, self.weight, self.bias, "none", [], "")


def run_by_onednn(network: torch.nn.Module, device: torch.device) -> None:
    """Make a frozen network's linear layers fast, where the processor allows."""
    on_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    if device.type == "cpu" and on_x86 and torch.backends.mkldnn.is_available():
        replace_layers(network, torch.nn.Linear, _OneDnnLinear)


class SubwordSplitter(NamedTuple):
    """A tokeniser: a word's ids, those that stand round a sentence, and its most ids in all."""

    encode: Callable[[str], Sequence[int]]
    opening: tuple[int, ...]
    closing: tuple[int, ...]
    unknown: int
    padding: int
    limit: int


class Encoder(torch.nn.Module):
    """A `PackedBert` or one of transformers' models, with its tokeniser."""

    def __init__(self, model: Any, splitter: SubwordSplitter, revision: str | None = None) -> None:
        super().__init__()
        self.model, self.splitter, self.revision = model, splitter, revision
        self.width: int = model.config.hidden_size if self.pads else model.shape.width
        self._opening, self._closing = splitter.opening, splitter.closing
        self.window = min(splitter.limit, _MAX_WINDOW) - len(self._opening + self._closing)
        self._word_ids = lru_cache(maxsize=1 << 17)(self._split_word)

    @property
    def pads(self) -> bool:
        return not isinstance(self.model, PackedBert)

    def freeze(self) -> None:
        """Make it fast, at the price that it can no longer be trained, moved or saved."""
        self.requires_grad_(False).eval()
        # A tokeniser sets itself up at its first word, which must not be on two threads at once.
        self.split(["a"])
        if self.pads:
            self.model = packed(self.model) or self.model
        if not self.pads and integer_layers.is_supported(self.model.device):
            make = integer_layers.IntegerMatrix
            replace_layers(self, torch.nn.Linear, lambda layer: make(layer.weight, layer.bias))
        else:
            run_by_onednn(self, self.model.device)

    def _split_word(self, word: str) -> tuple[int, ...]:
        ids = self.splitter.encode(word[: _MAX_WORD_SUBWORDS * 8])
        return tuple(ids[:_MAX_WORD_SUBWORDS]) or (self.splitter.unknown,)

    def split(self, words: Sequence[str]) -> Subwords:
        pieces = [self._word_ids(word) for word in words]
        return Subwords(
            tuple([piece for word in pieces for piece in word]),
            tuple([index for index, word in enumerate(pieces) for _ in word]),
        )

    def _windows(self, length: int) -> Iterator[tuple[int, int, int]]:
        """Each window's start, and the stretch of the sentence that takes its vectors from it."""
        margin, done = self.window // 8, 0
        while done < length:
            start = max(0, min(done - margin, length - self.window))
            end = length if start + self.window >= length else start + self.window - margin
            yield start, done, end
            done = end

    def forward(self, batch: Sequence[Subwords], *, last_layers: int = 1) -> torch.Tensor:
        """The vectors of one batch, sentence after sentence: `[all subwords, width]`.

        They are the mean of the `last_layers` top layers.
        """
        rows, kept = [], []
        for sentence in batch:
            for start, first, end in self._windows(len(sentence.ids)):
                rows.append(self._opening + sentence.ids[start:][: self.window] + self._closing)
                shift = len(self._opening) - start
                kept.append((first + shift, end + shift))
        if not rows:
            return torch.zeros(0, self.width, device=self.model.device)
        states = self._states(rows, last_layers)
        # One selection, as a slice for each sentence makes the backward pass slow on a GPU.
        starts = np.cumsum([0, *map(len, states[:-1])])
        places = [start + np.arange(*own) for start, own in zip(starts, kept, strict=True)]
        chosen = torch.from_numpy(np.concatenate(places)).to(self.model.device)
        return torch.cat(states).index_select(0, chosen)

    def _states(self, rows: Sequence[tuple[int, ...]], last_layers: int) -> list[torch.Tensor]:
        if not self.pads:
            return self.model(rows, last_layers)
        found: dict[int, torch.Tensor] = {}
        for group in _with_little_padding([len(row) for row in rows]):
            states = self._run_padded([rows[index] for index in group], last_layers)
            found.update(zip(group, states.unbind(), strict=True))
        return [found[index] for index in range(len(rows))]

    def _run_padded(self, rows: Sequence[tuple[int, ...]], last_layers: int) -> torch.Tensor:
        lengths = np.array([len(row) for row in rows])
        present = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(present.shape, self.splitter.padding, dtype=np.int64)
        ids[present] = np.concatenate(rows)
        output = self.model(
            input_ids=torch.from_numpy(ids).to(self.model.device),
            attention_mask=torch.from_numpy(present).to(self.model.device, torch.long),
            output_hidden_states=last_layers > 1,
        )
        if last_layers > 1:
            return torch.stack(output.hidden_states[-last_layers:]).mean(0)
        return output.last_hidden_state

    def embed(
        self, sentences: Sequence[Sequence[str]], *, last_layers: int = 1, batch_tokens: int = 1024
    ) -> list[SubwordVectors]:
        """Each sentence's subword vectors, in input order, without gradients."""
        split = [self.split(words) for words in sentences]
        lengths = [len(sentence.ids) for sentence in split]
        found: dict[int, SubwordVectors] = {}
        with torch.no_grad():
            for batch in length_batches(lengths, max_tokens=batch_tokens):
                vectors = self([split[index] for index in batch], last_layers=last_layers)
                for index, own in zip(
                    batch, vectors.split([lengths[i] for i in batch]), strict=True
                ):
                    words = torch.tensor(split[index].words, dtype=torch.long, device=own.device)
                    found[index] = SubwordVectors(own, words)
        return [found[index] for index in range(len(split))]


def load_encoder(
    name: str | os.PathLike[str],
    *,
    revision: str | None = None,
    layers: int | None = None,
    device: str | torch.device | None = None,
    tunable: bool = False,
) -> Encoder:
    """An encoder from the Hugging Face hub or a folder, with only its first `layers` if given.

    Unless it is `tunable`, it comes after `Encoder.freeze`.
    """
    name, place = str(name), choose_device(device)
    encoder = from_hub("encoder", name, partial(_read_encoder, name, layers), revision)
    encoder.requires_grad_(False).to(place).eval()
    if not tunable:
        encoder.freeze()
    return encoder


def check_layers(name: str | os.PathLike[str], wanted: int | None, layers: int) -> None:
    if wanted is not None and not 1 <= wanted <= layers:
        cause = f"the encoder {str(name)!r} cannot give {wanted} layers"
        raise CmtreesError(f"{cause}. Ask for 1 to {layers}.")


def _read_encoder(name: str, layers: int | None, **options: Any) -> Encoder:
    from transformers import AutoConfig, AutoModel
    from transformers.utils import cached_file

    config = AutoConfig.from_pretrained(name, **options)
    if layers is not None:
        check_layers(name, layers, config.num_hidden_layers)
        config.num_hidden_layers = layers
    # Byte-level tokenisers must be told that a word on its own follows a space.
    tokenizer = read_tokenizer(name, add_prefix_space=True, **options)
    model = AutoModel.from_pretrained(name, config=config, dtype=torch.float32, **options)
    revision = options["revision"]
    if not Path(name).is_dir():
        # The hub's cache names each snapshot's folder after its commit.
        cached = cached_file(name, "config.json", revision=revision, local_files_only=True)
        revision = Path(str(cached)).parent.name
    if config.is_encoder_decoder:
        model = model.get_encoder()
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    # RoBERTa's first two positions are not for tokens.
    positions = getattr(config, "max_position_embeddings", _MAX_WINDOW + 2) - 2
    splitter = SubwordSplitter(
        # A word such as "</s>" is text, not a signal to the model.
        partial(tokenizer.encode, add_special_tokens=False, split_special_tokens=True),
        *special_ids(tokenizer),
        tokenizer.unk_token_id or 0,
        tokenizer.pad_token_id or 0,
        min(positions, tokenizer.model_max_length),
    )
    return Encoder(model, splitter, revision)
