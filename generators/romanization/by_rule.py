"""A romaniser for scripts whose consonants carry a vowel: a table of letters, and some rules."""

import random
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cmtrees.core.pairs import Link
from cmtrees.languages.language import Language

_INHERENT = "·"


@dataclass(frozen=True, kw_only=True)
class SpellingRules:
    """`cmtrees profile --show` explains each key."""

    inherent_vowel: str
    consonants: dict[str, str]
    signs: dict[str, str]
    others: dict[str, str]
    rules: tuple[tuple[re.Pattern[str], str], ...] = ()
    words: dict[str, str] = field(default_factory=dict)


class RuleRomanizer:
    """It has one spelling for each word, and restores no loan's English spelling."""

    def __init__(self, data: SpellingRules, language: Language, _: Language) -> None:
        self._data, self._language = data, language
        self._words = {unicodedata.normalize("NFC", w): typed for w, typed in data.words.items()}
        consonants = {letter: sound + _INHERENT for letter, sound in data.consonants.items()}
        signs = {letter: "\b" + sound for letter, sound in data.signs.items()}
        letters = consonants | signs | data.others
        self._letters = {unicodedata.normalize("NFC", k): sound for k, sound in letters.items()}
        self._letter = re.compile("|".join(sorted(self._letters, key=len, reverse=True)))

    def spelling(self, word: str) -> str:
        if word in self._words:
            return self._words[word]
        text = self._letter.sub(lambda letter: self._letters[letter[0]], word)
        # A vowel sign takes the place of the consonant's own vowel.
        text = re.sub(f"{_INHERENT}?\b", "", text)
        for pattern, replacement in self._data.rules if self._language.is_in_script(word) else ():
            text = pattern.sub(replacement, text)
        return text.replace(_INHERENT, self._data.inherent_vowel) or word

    def sentence(
        self,
        words: Sequence[str],
        english: Sequence[str] = (),
        links: Iterable[Link] = (),
        rng: random.Random | None = None,
    ) -> list[str]:
        return list(map(self.spelling, words))

    def spellings(self, word: str) -> list[tuple[str, float]]:
        return [(self.spelling(word), 1.0)]

    def is_common(self, word: str) -> bool:
        return word in self._words

    def loans(self, *_: object) -> dict[str, str]:
        return {}

    def loan_spelling(self, *_: object) -> None:
        return None
