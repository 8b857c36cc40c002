"""How likely people are to make a switch: a linear-chain CRF over the non-English sentence.

Each word is labelled "said in English" (replaced or dropped) or "kept".
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import exp, log
from pathlib import Path
from typing import Any, NamedTuple

from cmtrees.core.errors import InputError
from cmtrees.generators.preference import features
from cmtrees.generators.preference.cues import EDGE, Cue, Cues, paired_cues
from cmtrees.generators.preference.habits import Habits, LabelledWords
from cmtrees.generators.projection.paired import TRANSLATION, PairedTree
from cmtrees.languages import built_in_languages
from cmtrees.languages.language import Language

FORMAT = 1
FALLBACK = Path(__file__).with_name("fallback.json")

_Four = Sequence[float]
_NOTHING = (0.0, 0.0, 0.0, 0.0)


class Odds(NamedTuple):
    """The log-weights for one sentence of n non-English words.

    A word of no language, such as a comma, has no weight of its own, and a change on either side
    of it weighs the same. Give it the label of a neighbour.
    """

    english: list[float]
    """n: word i is said in English."""
    into: list[float]
    """n + 1: a change into English just before word i. [0] starts in English; [n] is 0."""
    out: list[float]
    """n + 1: a change back just before word i. [n] ends in English; [0] is 0."""
    total: float
    """The log of the sum over all labellings, so that weight - total is a log-probability."""

    def weight(self, labels: Sequence[bool]) -> float:
        weight = sum(own for own, label in zip(self.english, labels, strict=True) if label)
        for place, (before, after) in enumerate(zip([0, *labels], [*labels, 0], strict=True)):
            if before != after:
                weight += self.into[place] if after else self.out[place]
        return weight

    def loosened(self, eagerness: float) -> Odds:
        """For a mixer that cannot switch every word, and so no long runs.

        Half of each weight becomes the word's log-odds of English whatever its neighbours do.
        """
        forward = _forward(self.english, self.into, self.out)[1]
        english, ratio = [], exp(self.out[-1])
        for place in reversed(range(len(self.english))):
            own = self.english[place]
            english.append((log(forward[place] * ratio) + own) / 2 + eagerness)
            ratio *= exp(own)
            ratio = (exp(self.out[place]) + ratio) / (1 + exp(self.into[place]) * ratio)
        weights = english[::-1], [w / 2 for w in self.into], [w / 2 for w in self.out]
        return Odds(*weights, _forward(*weights)[0])


class Preference:
    """A trained model. `name` identifies it; the card beside its file says how it was made."""

    def __init__(self, name: str, weights: Mapping[str, Any], habits: Habits | None = None) -> None:
        self._name, self._weights, self._habits = name, weights, habits
        self._of_word = lru_cache(maxsize=1 << 14)(self._weigh_word)
        self._of_kinds = cache(self._weigh_kinds)

    def __reduce__(self) -> tuple[Any, ...]:
        return Preference, (self._name, self._weights, self._habits)

    def __repr__(self) -> str:
        return f"Preference({self._name}, {self.digest})"

    @cached_property
    def digest(self) -> str:
        content = json.dumps([self._weights, self._habits], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def odds(self, paired: PairedTree) -> Odds:
        return self.odds_of(paired_cues(paired), len(paired.words[TRANSLATION]))

    def odds_of(self, cues: Cues, length: int) -> Odds:
        """The odds of a sentence of `length` words, counting those that have no cue."""
        english, into, out = [0.0] * length, [0.0] * (length + 1), [0.0] * (length + 1)
        pairs = self._weights["gaps"]
        bias = self._weights["words"].get(features.length_feature(len(cues.words)), 0.0)
        left, before = features.START, -1
        as_left = self._of_word(left)[1]
        ends = (*cues.words, features.END), (*cues.positions, length), (*cues.gaps, EDGE)
        for right, place, gap in zip(*ends, strict=True):
            own, next_left, as_right = self._of_word(right)
            kinds = self._of_kinds(left.kind, right.kind, gap)
            pair = pairs.get(features.pair_feature(left, right), _NOTHING)
            on_left, on_right, enter, leave = map(sum, zip(as_left, as_right, kinds, pair))  # noqa: B905
            if before < 0:
                leave = -enter  # undoes a start in English that only a mark has made
            else:
                english[before] += on_left
            if place < length:
                english[place] = own + bias + on_right
            else:
                enter = -leave
            for between in range(before + 1, place + 1):
                into[between], out[between] = enter, leave
            left, before, as_left = right, place, next_left
        into[length] = out[0] = 0.0
        return Odds(english, into, out, _forward(english, into, out)[0])

    def opening(self, english_word: str, next_upos: str) -> float:
        """The extra log-weight, 0 or less, of an English run that begins with this word.

        The word is in lower case. `next_upos` is that of the kept word after the run, or "".
        """
        by_tag = self._weights["openings"].get(english_word)
        return float(by_tag.get(next_upos, by_tag["any"])) if by_tag else 0.0

    def is_everyday(self, english_word: str) -> bool:
        """Whether it is in the commonest class of English words."""
        return self._weights["usage"].get(features.english_key(english_word), "00")[1] >= "3"

    def adapted(self, corpus: Iterable[LabelledWords]) -> Preference:
        """This model, moved towards the words that a mixed corpus switches and keeps.

        The corpus gives each sentence's words and their language codes (None for no language).
        """
        return Preference(self._name, self._weights, Habits.of(corpus))

    def _weigh_word(self, cue: Cue) -> tuple[float, _Four, _Four]:
        """A word's own weight, and those of the gaps that have it on their left and right."""
        weights = self._weights
        names = features.word_features(cue, weights["usage"], spelling=weights["spelling"])
        own = sum([weights["words"].get(name, 0.0) for name in names])
        if self._habits is not None:
            own += self._habits.shift(cue)
        left, right = (self._sum(features.side_features(cue, side)) for side in ("left", "right"))
        return own, left, right

    def _weigh_kinds(self, left: str, right: str, gap: str) -> _Four:
        return self._sum(features.kind_features(left, right, gap))

    def _sum(self, names: list[str]) -> _Four:
        gaps = self._weights["gaps"]
        return tuple(map(sum, zip(*[gaps.get(name, _NOTHING) for name in names], strict=True)))


def _forward(
    english: list[float], into: list[float], out: list[float]
) -> tuple[float, list[float]]:
    """The log of the sum over all labellings, and each word's odds given only the words so far."""
    total, ratio, ratios = 0.0, 0.0, []
    for own, enter, leave in zip(english, into, out, strict=False):
        kept = 1 + ratio * exp(leave)
        total, ratio = total + log(kept), (exp(enter) + ratio) * exp(own) / kept
        ratios.append(ratio)
    return total + log(1 + ratio * exp(out[-1])), ratios


def read_model(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(path, None, f"it is not JSON of format {FORMAT}", "Rebuild or remove it")
    return content


def trained_file(language: Language, name: str) -> Path | None:
    """A file of the language's folder, or else of the built-in language with the same code."""
    folders = [language.folder]
    folders += [other.folder for other in built_in_languages() if other.code == language.code]
    return next((folder / name for folder in folders if folder and (folder / name).is_file()), None)


@cache
def load_preference(language: Language) -> Preference:
    """The language's model, or else one that knows only parts of speech and structure."""
    path = trained_file(language, "preference.json")
    return Preference(language.code if path else "fallback", read_model(path or FALLBACK))
