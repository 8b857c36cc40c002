"""Devanagari in Roman letters: from English, the list of common words or the learned speller."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cmtrees.core.pairs import Link
from cmtrees.generators.romanization.loans import english_stem, spells_out
from cmtrees.generators.romanization.sounds import (
    CONSONANTS,
    INHERENT,
    LETTERS,
    NASAL,
    VISARGA,
    folded,
    plain_form,
    split_sounds,
)
from cmtrees.generators.romanization.spelling import SpellingData, Writer
from cmtrees.languages.language import Language

_DEVANAGARI = re.compile("[\u0900-\u097f]")
_LETTER = "\u0900-\u0963\u0971-\u097f"
_RUN = re.compile(f"[{_LETTER}][{_LETTER}\u200c\u200d\u00ad]*")
# A sign typed twice is invisible in most fonts, and so common in real text.
_DOUBLED_SIGN = re.compile(r"([\u0901-\u0903\u093c\u093e-\u094d])\1+")
# After a written vowel, a final visarga is a colon that looks the same: कहाः.
_COLON = re.compile(f"(?<=[\u0901\u0902\u0904-\u0914\u093e-\u094c]){VISARGA}(?![{_LETTER}])")
_SIGNS = str.maketrans("।॥॰०१२३४५६७८९", "...0123456789")
_SHORT_VOWEL = re.compile(r"(?<=^[^aeiouy])a(?=[^aeiouy]h?[aeiou]|([^aeiouy])h?(?!\1)[nt][aei]$)")
_SILENT_E = re.compile("(?<=[^aeiou])e$")
# The speller's lexicon has next to no words that end like स्वयं or अतः.
_ENDINGS = {(INHERENT, NASAL): ("a", "m"), (INHERENT, VISARGA): ("a", "h")}

_COMMON_WEIGHTS = 0.65, 0.25, 0.1
# A spelling far less likely than the best is more often the speller's slip than a person's habit.
_MIN_SHARE_OF_BEST = 0.25
_CLIPPED_SHARE = 0.05
_MAX_CLIPPED_LETTERS = 7
# A word with this many consonants does not sound like an English one by chance.
_TELLING_CONSONANTS = 4
_MAX_SOUNDS = 60
_MAX_LOAN_LETTERS = 40


class DevanagariRomanizer:
    """Knows the script. What it knows of a language comes from `data` and the two profiles."""

    def __init__(self, data: SpellingData, language: Language, english: Language) -> None:
        self._data = data
        native = {*data.words, *language.function_words, *language.verb_forms}
        self._native = set(map(folded, native)) - set(map(folded, data.loans))
        self._english_words = english.function_words
        self._common = {folded(word): texts for word, texts in (data.words | data.loans).items()}
        # Every variant of a pair asks about the same words.
        self._first_loan = lru_cache(1 << 12)(self._find_loan)
        self.spellings = lru_cache(1 << 14)(self._spellings)

    def sentence(
        self,
        words: Sequence[str],
        english: Sequence[str],
        links: Iterable[Link],
        rng: random.Random | None,
    ) -> list[str]:
        """The words as one writer drawn from `rng` types them, or else in their usual spellings."""
        words = [_COLON.sub(":", _DOUBLED_SIGN.sub(r"\1", word)) for word in words]
        loans = self.loans(words, tuple(english), links)
        writer = Writer(self._data, rng) if rng else None

        def spell(run: re.Match[str]) -> str:
            key = folded(run[0])
            if key in loans:
                return loans[key]
            spellings = self.spellings(run[0])
            return writer.choose(key, spellings) if writer else spellings[0][0]

        return [
            loans.get(folded(word)) or _RUN.sub(spell, word).translate(_SIGNS)
            if _DEVANAGARI.search(word)
            else word
            for word in words
        ]

    def is_common(self, word: str) -> bool:
        return folded(word) in self._common

    def loans(
        self, words: Sequence[str], english: tuple[str, ...], links: Iterable[Link]
    ) -> dict[str, str]:
        """The English spellings of the loans among the words and their parts, by folded form."""
        linked: dict[int, tuple[str, ...]] = {}
        for source, place in sorted(links):
            linked[place] = (*linked.get(place, ()), english[source])
        loans: dict[str, str] = {}
        for place, word in enumerate(words):
            for part in ([word] if "." in word else []) + _RUN.findall(word):
                if loan := self._first_loan(part, linked.get(place, ()), english):
                    loans.setdefault(folded(part), loan)
        return loans

    def _find_loan(
        self, word: str, linked: tuple[str, ...], english: tuple[str, ...]
    ) -> str | None:
        consonants = sum(letter in CONSONANTS for letter in word)
        others = linked + english if consonants >= _TELLING_CONSONANTS else linked
        return next(filter(None, (self.loan_spelling(word, other) for other in others)), None)

    def loan_spelling(self, word: str, english: str) -> str | None:
        """The English spelling of `word` if it is a loan of `english`."""
        if len(word) > _MAX_LOAN_LETTERS:
            return None
        if english.isupper() and spells_out(word, english):
            return english
        word = plain_form(word)
        if any(c.isascii() for c in word) or self._data.never_loan.search(word):
            return None
        if folded(word) in self._native:
            return None
        # The capital of "There" or "When" does not make a name, whose letters are read freely.
        read = english.lower() if english.lower() in self._english_words else english
        for ending, letters in {"": "", **self._data.loan_endings}.items():
            stem = word.removesuffix(ending)
            if ending and (stem == word or len(stem) < 3 or folded(stem) in self._native):
                continue
            if spelled := english_stem(stem, read):
                spelled = english[0] + spelled[1:]
                return (_SILENT_E.sub("", spelled) if letters else spelled) + letters
        return None

    def _spellings(self, word: str) -> Sequence[tuple[str, float]]:
        """The word's spellings with their weights, the usual one first."""
        if common := self._common.get(folded(word)):
            weights = _COMMON_WEIGHTS + _COMMON_WEIGHTS[-1:] * len(common)
            return list(zip(common, weights, strict=False))
        sounds = split_sounds(word) or [INHERENT]
        if len(sounds) > _MAX_SOUNDS:
            return [("".join(LETTERS[sound][0] for sound in sounds) or INHERENT, 1.0)]

        from cmtrees.generators.romanization.speller import shipped_speller

        # After ह the sign is a slip for the vowel before it, as in मुहं for मुंह.
        has_ending = len(sounds) > 3 and sounds[-3:] != ["ह", INHERENT, NASAL]
        ending = _ENDINGS.get((sounds[-2], sounds[-1]), ()) if has_ending else ()
        found = [(text, weight) for text, weight in shipped_speller().spell(sounds, ending) if text]
        best, top = found[0]
        kept = {text: weight for text, weight in found if weight >= _MIN_SHARE_OF_BEST * top}
        # Chat drops a short word's first vowel (bdal), which a careful lexicon never shows.
        if sounds[1:2] == [INHERENT] and len(best) <= _MAX_CLIPPED_LETTERS:
            kept.setdefault(_SHORT_VOWEL.sub("", best), _CLIPPED_SHARE * top)
        return list(kept.items())
