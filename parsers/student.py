"""One small encoder that learns to serve several parsers and the aligner at once."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from cmtrees.neural.encoders import Subwords, replace_layers
from cmtrees.neural.small_encoder import SmallEncoder
from cmtrees.parsers.embedder import Words
from cmtrees.parsers.layers import QuickDropout, pad, word_mask
from cmtrees.parsers.loop import Trainer
from cmtrees.parsers.network import Network
from cmtrees.parsers.storage import save_model

_DROPOUT = 0.05
_LINK_WEIGHT = 1.5


class Lesson(NamedTuple):
    """A sentence with an example for each parser that it teaches, and perhaps a pair's links."""

    sentence: Words
    examples: Mapping[str, Any]
    translation: Words = ()
    links: Sequence[tuple[int, int]] = ()

    @property
    def words(self) -> Words:
        return self.sentence + self.translation


class Student(nn.Module):
    def __init__(self, encoder: SmallEncoder, parsers: Mapping[str, Network]) -> None:
        super().__init__()
        # Under this name, the trainer gives it the encoder's learning rate.
        self.embedder = nn.ModuleDict({"encoder": encoder})
        self.parsers = nn.ModuleDict(parsers)
        self.settings = next(iter(parsers.values())).settings
        replace_layers(encoder, nn.Dropout, lambda _: QuickDropout(_DROPOUT))
        encoder.remembers = True
        self._tune(True)

    @property
    def encoder(self) -> Any:
        return self.embedder["encoder"]

    def _tune(self, wanted: bool) -> None:
        self.encoder.requires_grad_(wanted).model.subwords.requires_grad_(False)

    def trained_weights(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def forward(self, lessons: Sequence[Lesson]) -> Tensor:
        # Every sentence is encoded here, together, and each task finds its vectors remembered.
        sides = [side for one in lessons for side in (one.sentence, one.translation) if side]
        self.encoder(list(map(self.encoder.split, sides)))
        tasks = defaultdict(list)
        for name, example in (item for one in lessons for item in one.examples.items()):
            tasks[name].append(example)
        pairs = [one for one in lessons if one.links]
        losses = [_LINK_WEIGHT * self._link_loss(pairs)] if pairs else []
        for name, examples in tasks.items():
            losses.append(self.parsers[name](examples) * sum(len(one.words) for one in examples))
        self.encoder.forget()
        return torch.stack(losses).sum() / sum(map(len, sides))

    def _link_loss(self, lessons: Sequence[Lesson]) -> Tensor:
        """A linked word's subwords must choose its partners', and no others choose each other."""
        english = [self.encoder.split(one.sentence) for one in lessons]
        others = [self.encoder.split(one.translation) for one in lessons]
        (rows, has_row), (columns, has_column) = map(self._compared, (english, others))
        present = has_row[:, :, None] & has_column[:, None]
        gold = np.zeros(present.shape, bool)
        for own, lesson, first, second in zip(gold, lessons, english, others, strict=True):
            by_word = np.zeros((len(lesson.sentence), len(lesson.translation)), bool)
            by_word[tuple(np.transpose(lesson.links))] = True
            own[: len(first.ids), : len(second.ids)] = by_word[np.ix_(first.words, second.words)]
        linked = torch.from_numpy(gold).to(rows.device)
        scores = (rows @ columns.mT).float().masked_fill(~present, -1e9)
        chances = [scores.softmax(axis) for axis in (1, 2)]
        loss = -(torch.log1p(-0.99 * torch.minimum(*chances)) * (present & ~linked)).sum()
        for axis, own in enumerate(chances, 1):
            loss = loss - (((own * linked).sum(axis) + 1e-6).log() * linked.any(axis)).sum() / 2
        return loss

    def _compared(self, sentences: Sequence[Subwords]) -> tuple[Tensor, Tensor]:
        vectors = self.encoder(sentences) @ self.encoder.linking
        mask = word_mask([len(one.ids) for one in sentences], vectors.device)
        return pad(vectors, mask), mask


class StudentTrainer(Trainer):
    """It saves the encoder in its folder, and each parser in a folder there."""

    def _digest(self) -> str:
        words = " ".join(word for lesson in self.examples for word in lesson.words)
        return hashlib.sha256(f"{asdict(self.training)} {words}".encode()).hexdigest()

    def _save(self) -> None:
        student: Any = self.network
        student.encoder.save(self.folder)
        student._tune(False)
        for name, parser in student.parsers.items():
            (self.folder / name).mkdir(exist_ok=True)
            save_model(parser, self.folder / name, bits=self.training.bits)
        student._tune(True)
