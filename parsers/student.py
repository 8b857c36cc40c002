"""One small encoder that learns to serve several parsers and the aligner at once."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from cmtrees.core.encoders import replace_layers
from cmtrees.core.small_encoder import SmallEncoder
from cmtrees.parsers.embedder import Words
from cmtrees.parsers.layers import QuickDropout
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
        losses = [_LINK_WEIGHT * self._link_loss(one) for one in lessons if one.links]
        for name, examples in tasks.items():
            losses.append(self.parsers[name](examples) * sum(len(one.words) for one in examples))
        self.encoder.forget()
        return torch.stack(losses).sum() / sum(map(len, sides))

    def _link_loss(self, lesson: Lesson) -> Tensor:
        """A linked word's subwords must choose its partners', and no others choose each other."""
        sides = self.encoder.split(lesson.sentence), self.encoder.split(lesson.translation)
        rows, columns = (self.encoder([side]) @ self.encoder.linking for side in sides)
        by_word = np.zeros((len(lesson.sentence), len(lesson.translation)), bool)
        by_word[tuple(np.transpose(lesson.links))] = True
        linked = torch.from_numpy(by_word[np.ix_(sides[0].words, sides[1].words)]).to(rows.device)
        scores = (rows @ columns.T).float()
        chances = [scores.softmax(axis) for axis in (0, 1)]
        loss = -torch.log1p(-0.99 * torch.minimum(*chances)[~linked]).sum()
        for axis, own in enumerate(chances):
            loss = loss - ((own * linked).sum(axis)[linked.any(axis)] + 1e-6).log().sum() / 2
        return loss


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
