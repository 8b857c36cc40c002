"""From words to vectors: an encoder, and embeddings of words, characters and UPOS."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from cmtrees.core.errors import CmtreesError
from cmtrees.core.spacing import plain_spelling
from cmtrees.neural.encoders import Encoder, length_batches, load_encoder, replace_layers
from cmtrees.neural.small_encoder import read_small
from cmtrees.neural.small_files import is_small
from cmtrees.parsers.layers import Adapter, QuickDropout
from cmtrees.parsers.progress import progress_bar
from cmtrees.parsers.settings import Inputs
from cmtrees.parsers.vocabulary import Vocabulary

Words = tuple[str, ...]

_CHARACTER_SIZE = 50
_MAX_CHARACTERS = 20


def input_vocabularies(inputs: Inputs, sentences: Sequence[Words]) -> dict[str, Vocabulary]:
    def spellings() -> Iterator[str]:
        return (plain_spelling(word) for words in sentences for word in words)

    found = {}
    if inputs.word_size:
        found["words"] = Vocabulary.of_repeated(map(str.lower, spellings()))
    if inputs.character_filters:
        found["characters"] = Vocabulary.of_repeated(c for word in spellings() for c in word)
    return found


def _own_encoder(name: str, inputs: Inputs) -> Encoder:
    layers = inputs.encoder_layers
    encoder = (
        read_small(name, layers)
        if is_small(name)
        else load_encoder(name, revision=inputs.revision, layers=layers, device="cpu", tunable=True)
    )
    if inputs.tuning != "frozen":
        replace_layers(encoder, nn.Dropout, lambda layer: QuickDropout(layer.p))
    if inputs.tuning == "adapters":
        if not replace_layers(encoder, nn.Linear, lambda x: Adapter(x, inputs.adapter_rank)):
            raise CmtreesError(f"{name} has no layer that takes adapters. Use --tuning full.")
    elif inputs.tuning == "full":
        # The subword table is most of a multilingual encoder, and few of its rows are seen.
        encoder.model.requires_grad_(True)
        encoder.model.get_input_embeddings().requires_grad_(False)
    return encoder


class Embedder(nn.Module):
    def __init__(
        self, inputs: Inputs, vocabularies: Mapping[str, Vocabulary], shared: Encoder | None = None
    ) -> None:
        super().__init__()
        self.inputs = inputs
        self.vocabularies = vocabularies
        self.width = inputs.word_size + inputs.upos_size + inputs.character_filters
        self._stored: dict[Words, np.ndarray] = {}
        if inputs.encoder:
            self.encoder = shared or _own_encoder(inputs.encoder, inputs)
            self.width += self.encoder.width
        if inputs.word_size:
            self.words = nn.Embedding(len(vocabularies["words"]), inputs.word_size)
            nn.init.normal_(self.words.weight, std=0.1)
        if inputs.upos_size:
            # Row 0 stands for a tag that is hidden or not given.
            self.upos = nn.Embedding(len(vocabularies["tags"]) + 1, inputs.upos_size)
        if inputs.character_filters:
            count = len(vocabularies["characters"]) + 1
            self.characters = nn.Embedding(count, _CHARACTER_SIZE, padding_idx=0)
            self.filters = nn.Conv1d(_CHARACTER_SIZE, inputs.character_filters, 3, padding=1)
        if not self.width:
            raise CmtreesError("the model has no input left. Keep an encoder or word embeddings.")

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        if self.inputs.encoder:
            # Dropout inside attention would rule out its fused kernel.
            for layer in self.encoder.modules():
                layer.training = mode and isinstance(layer, QuickDropout)
        return self

    def forward(self, sentences: Sequence[Words], upos: Tensor | None = None) -> Tensor:
        """A vector for each word, sentence after sentence: `[all words, width]`."""
        device = next(self.parameters()).device
        spellings = [plain_spelling(word) for words in sentences for word in words]
        parts = []
        if self.inputs.encoder and self._stored:
            stored = np.concatenate([self._stored[words] for words in sentences])
            parts.append(torch.from_numpy(stored).to(device).float())
        elif self.inputs.encoder:
            parts.append(self._encode(sentences))
        if self.inputs.word_size:
            numbers = [self.vocabularies["words"].number(word.lower()) for word in spellings]
            parts.append(self.words(torch.tensor(numbers, device=device)))
        if self.inputs.upos_size:
            parts.append(self.upos(upos))
        if self.inputs.character_filters:
            parts.append(self._spell(spellings, device))
        return torch.cat(parts, dim=-1)

    def _encode(self, sentences: Iterable[Words]) -> Tensor:
        split = [self.encoder.split([plain_spelling(w) for w in words]) for words in sentences]
        vectors = self.encoder(split, last_layers=self.inputs.last_layers)
        sizes = np.concatenate([np.bincount(sentence.words) for sentence in split])
        ends = torch.from_numpy(sizes.cumsum()).to(vectors.device)
        first = vectors.index_select(0, ends - torch.from_numpy(sizes).to(vectors.device))
        if self.inputs.subwords == "first":
            return first
        return (first + vectors.index_select(0, ends - 1)) / 2

    def _spell(self, words: Sequence[str], device: torch.device) -> Tensor:
        distinct = Vocabulary()
        places = torch.tensor([distinct.add(word) for word in words], device=device)
        numbers = np.zeros((len(distinct), _MAX_CHARACTERS), dtype=np.int64)
        number, half = self.vocabularies["characters"].number, _MAX_CHARACTERS // 2
        for row, word in zip(numbers, distinct.items, strict=True):
            kept = word[:half] + word[half:][-half:]
            row[: len(kept)] = [number(character) + 1 for character in kept]
        characters = self.characters(torch.from_numpy(numbers).to(device))
        return self.filters(characters.transpose(1, 2)).amax(-1).index_select(0, places)

    def store_features(self, sentences: Iterable[Words], folder: Path) -> None:
        """Run a frozen encoder once over these sentences, which alone can then be embedded.

        The vectors wait in a temporary file, as a large corpus's would not fit in memory.
        """
        if not self.inputs.encoder or self.inputs.tuning != "frozen":
            return
        distinct = list(dict.fromkeys(sentences))
        lengths = [len(words) for words in distinct]
        order = []
        with tempfile.TemporaryFile(dir=folder) as file:
            with progress_bar("Encoding", len(distinct)) as advance, torch.no_grad():
                for batch in length_batches(lengths, max_tokens=1000):
                    order += [distinct[index] for index in batch]
                    file.write(self._encode(order[-len(batch) :]).half().cpu().numpy().tobytes())
                    advance(len(batch))
            file.flush()
            table = np.asarray(np.memmap(file, np.float16, "r")).reshape(sum(lengths), -1)
        pieces = np.split(table, np.cumsum([len(words) for words in order[:-1]], dtype=int))
        self._stored = dict(zip(order, pieces, strict=True))
