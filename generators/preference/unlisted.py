"""The English for a word that no lexicon lists, where the word is English in another script."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from cmtrees.generators.romanization import load_romanizer
from cmtrees.generators.romanization.lookup import acronym_of, outline, spoken_outline
from cmtrees.languages.language import Language


class LoanFinder:
    """`english` has each word's UPOS, the commonest first. `native` words only sound English."""

    def __init__(
        self, english: Mapping[str, str], native: Iterable[str], language: Language
    ) -> None:
        self._tags, self._native, self._language = english, frozenset(native), language
        self._by_outline: dict[str, list[str]] = {}
        for word in english:
            self._by_outline.setdefault(outline(word.lower()), []).append(word)
        self.find = lru_cache(maxsize=1 << 14)(self._find)

    def _find(self, key: str) -> tuple[str, str] | None:
        """The English word and its UPOS."""
        if not self._tags or key in self._native or not self._language.is_in_script(key):
            return None
        if acronym := acronym_of(key):
            return acronym, "PROPN"
        for word in self._by_outline.get(spoken_outline(key), ()):
            # An ending of the language's own would be lost.
            if load_romanizer(self._language).loan_spelling(key, word.lower()) == word.lower():
                return word, self._tags[word]
        return None
