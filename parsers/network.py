"""What the span parser and PaT have in common."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from cmtrees.core.errors import CmtreesError
from cmtrees.core.tagsets import split_label
from cmtrees.languages import built_in_languages
from cmtrees.languages.language import Language
from cmtrees.neural.encoders import Encoder, length_batches, replace_layers, run_by_onednn
from cmtrees.parsers.embedder import Embedder
from cmtrees.parsers.interface import BaseParser, check_sentences
from cmtrees.parsers.layers import Adapter
from cmtrees.parsers.vocabulary import Vocabulary

Result = TypeVar("Result")

_BATCH_WORDS = 800


class Choices(NamedTuple):
    """The likeliest tag or label at each place in one sentence."""

    names: list[str]
    log_probability: float


def _languages_in(vocabulary: str, item: str) -> set[str]:
    """A language's code, or the language tags in a tag or a chain of labels."""
    if vocabulary == "languages":
        return {item} - {""}
    return {tag for label in item.split() if (tag := split_label(label)[1])}


class Network(nn.Module, BaseParser):
    """A parser that can be trained and saved. Calling it on examples gives their loss."""

    kind: ClassVar[str]

    def __init__(
        self, settings: Any, vocabularies: Mapping[str, Vocabulary], shared: Encoder | None
    ) -> None:
        super().__init__()
        self.vocabularies = vocabularies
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

    def keep_to(self, *languages: Language) -> None:
        allowed = {mark for one in languages for mark in (one.code, one.tag)}
        language = languages[-1]
        found = self._marks()
        if not any(own & {language.code, language.tag} for some in found.values() for own in some):
            raise CmtreesError(
                f"this model has learnt no words labelled {language.name}. Name one that has "
                "with --model, or leave out --pair."
            )
        self._barred = {
            name: [number for number, own in enumerate(some) if not own <= allowed]
            for name, some in found.items()
        }
        self.languages = languages

    @cached_property
    def languages(self) -> Sequence[Language]:
        """Those that it is kept to, or else the built-in ones that it has learnt."""
        marks = {mark for some in self._marks().values() for own in some for mark in own}
        known = built_in_languages() if marks else []
        return [one for one in known if {one.code, one.tag} & marks]

    def _marks(self) -> dict[str, list[set[str]]]:
        return {
            name: [_languages_in(name, item) for item in self.vocabularies[name].items]
            for name in ("languages", "tags", "labels")
            if name in self.vocabularies
        }

    def _in_batches(
        self, sentences: Sequence[Sequence[str]], run: Callable[[list[int]], Sequence[Result]]
    ) -> list[Result]:
        """Call `run` on the indices of sentences of like length; give its results in order."""
        check_sentences(sentences)
        found: dict[int, Result] = {}
        with torch.no_grad():
            for batch in length_batches([len(s) for s in sentences], max_tokens=_BATCH_WORDS):
                found.update(zip(batch, run(batch), strict=True))
        return [found[index] for index in range(len(sentences))]

    def _numbers(self, arrays: Sequence[np.ndarray]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays).astype(np.int64)).to(self.device)

    def _best(self, vocabulary: str, scores: Tensor, sizes: list[int]) -> list[Choices]:
        """The best of each row of scores, in groups of the given sizes."""
        names = self.vocabularies[vocabulary].items
        if barred := self._barred.get(vocabulary):
            scores = scores.index_fill(1, torch.tensor(barred, device=scores.device), -math.inf)
        values, numbers = scores.float().log_softmax(-1).cpu().max(-1)
        return [
            Choices([names[number] for number in own.tolist()], value.sum().item())
            for value, own in zip(values.split(sizes), numbers.split(sizes), strict=True)
        ]
