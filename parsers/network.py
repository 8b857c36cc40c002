"""What the span parser and PaT have in common."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from cmtrees.core.errors import CmtreesError
from cmtrees.languages import built_in_languages
from cmtrees.languages.language import Language
from cmtrees.neural.devices import map_on_threads
from cmtrees.neural.encoders import Encoder, length_batches, replace_layers, run_by_onednn
from cmtrees.parsers.embedder import Embedder
from cmtrees.parsers.interface import BaseParser, check_sentences
from cmtrees.parsers.known_languages import Marks, language_marks, unknown_languages
from cmtrees.parsers.layers import Adapter
from cmtrees.parsers.vocabulary import Scored, Vocabulary

Result = TypeVar("Result")

_BATCH_WORDS = 800


class Network(nn.Module, BaseParser):
    """A parser that can be trained and saved. Calling it on examples gives their loss."""

    kind: ClassVar[str]

    def __init__(
        self, settings: Any, vocabularies: Mapping[str, Vocabulary], shared: Encoder | None
    ) -> None:
        super().__init__()
        self.vocabularies = vocabularies
        self._is_finished = False
        self._barred: dict[str, list[int]] = {}
        self.embedder = Embedder(settings.inputs, vocabularies, shared)
        revision = self.embedder.encoder.revision if settings.inputs.encoder else None
        self.settings = replace(settings, inputs=replace(settings.inputs, revision=revision))

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def trained_weights(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def finish(self, device: torch.device) -> None:
        """Give up training for speed."""
        replace_layers(self, Adapter, Adapter.merged)
        self.requires_grad_(False).to(device).eval()
        if self.settings.inputs.encoder:
            self.embedder.encoder.freeze()
        run_by_onednn(self, device)
        self._is_finished = True

    def keep_to(self, *languages: Language) -> None:
        marks = self._marks()
        if unknown := unknown_languages(marks, languages):
            raise CmtreesError(
                f"this model has learnt no words labelled {unknown}. Name one that has "
                "with --model, or leave out --pair."
            )
        allowed = {mark for one in languages for mark in (one.code, one.tag)}
        self._barred = {
            name: [number for number, own in enumerate(some) if not own <= allowed]
            for name, some in marks.items()
        }
        self.languages = languages

    @cached_property
    def languages(self) -> Sequence[Language]:
        """Those that it is kept to, or else the built-in ones that it has learnt."""
        marks = {mark for some in self._marks().values() for own in some for mark in own}
        known = built_in_languages() if marks else []
        return [one for one in known if {one.code, one.tag} & marks]

    def _marks(self) -> Marks:
        return language_marks({name: own.items for name, own in self.vocabularies.items()})

    def _in_batches(
        self, sentences: Sequence[Sequence[str]], run: Callable[[list[int]], Sequence[Result]]
    ) -> list[Result]:
        """Call `run` on the indices of sentences of like length; give its results in order."""
        check_sentences(sentences)
        batches = list(length_batches([len(s) for s in sentences], max_tokens=_BATCH_WORDS))
        spread: Any = map_on_threads if self._is_finished and self.device.type == "cpu" else map
        results = zip(batches, spread(torch.no_grad()(run), batches), strict=True)
        found = {index: one for both in results for index, one in zip(*both, strict=True)}
        return [found[index] for index in range(len(sentences))]

    def _numbers(self, arrays: Sequence[np.ndarray]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays).astype(np.int64)).to(self.device)

    def _scored(self, vocabulary: str, scores: Tensor, sizes: list[int]) -> list[Scored]:
        """The best of each row of scores, in groups of the given sizes."""
        names = self.vocabularies[vocabulary].items
        if barred := self._barred.get(vocabulary):
            scores = scores.index_fill(1, torch.tensor(barred, device=scores.device), -math.inf)
        groups = np.split(
            scores.float().log_softmax(-1).cpu().numpy(), np.cumsum(sizes[:-1], dtype=int)
        )
        return [Scored([names[n] for n in own.argmax(1).tolist()], own, names) for own in groups]
