"""Which words a user's own mixed corpus switches, and which it keeps."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

from cmtrees.generators.preference.cues import Cue, word_key
from cmtrees.generators.preference.features import english_key
from cmtrees.generators.romanization import romanize

LabelledWords = tuple[Sequence[str], Sequence[str | None]]
"""A sentence's words, and the code of each one's language."""

# The shipped model counts for this many sightings of each word, in each language.
_PRIOR_SIGHTINGS = 2.0
_LARGEST_SHIFT = 3.0
_ROMAN_VARIANTS = {
    "ee": "i",
    "oo": "u",
    "w": "v",
    "z": "j",
    "ph": "f",
    "q": "k",
    "chh": "c",
    "ch": "c",
}
_ROMAN_VARIANT = re.compile("|".join(_ROMAN_VARIANTS))
_DOUBLED = re.compile(r"(.)\1+")


class Habits(NamedTuple):
    """How often the corpus has each English word, and each word of the other language."""

    english: dict[str, int]
    kept: dict[str, int]
    romanized: bool

    @staticmethod
    def of(corpus: Iterable[LabelledWords]) -> Habits:
        english: Counter[str] = Counter()
        kept: Counter[str] = Counter()
        for words, languages in corpus:
            # A sentence in one language says nothing of what its writer switches.
            if "en" in languages and set(languages) - {"en", None}:
                for word, language in zip(words, languages, strict=True):
                    if language == "en":
                        english[english_key(word.lower())] += 1
                    elif language:
                        kept[_loose(word_key(word))] += 1
        return Habits(dict(english), dict(kept), any(map(str.isascii, kept)))

    def shift(self, cue: Cue) -> float:
        """What the corpus adds to the log-weight of saying this word in English."""
        if not cue.english or not cue.is_content:
            return 0.0
        spellings = {_loose(cue.word)}
        if self.romanized:
            spellings.add(_loose(romanize(cue.word)))
        kept = sum(self.kept.get(spelling, 0) for spelling in spellings)
        switched = self.english.get(english_key(cue.english), 0)
        shift = log((switched + _PRIOR_SIGHTINGS) / (kept + _PRIOR_SIGHTINGS))
        return max(-_LARGEST_SHIFT, min(shift, _LARGEST_SHIFT))


def _loose(word: str) -> str:
    """One key for the usual ways to type a word in Roman letters: zaroor, jarur."""
    return _DOUBLED.sub(r"\1", _ROMAN_VARIANT.sub(lambda found: _ROMAN_VARIANTS[found[0]], word))
