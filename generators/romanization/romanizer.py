"""Finding a language's romaniser, and the short ways to call it."""

import random
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import Link
from cmtrees.core.validation import read_settings
from cmtrees.generators.romanization.by_rule import RuleRomanizer, SpellingRules
from cmtrees.generators.romanization.devanagari import DevanagariRomanizer
from cmtrees.generators.romanization.spelling import SPELLING_FILE, SpellingData
from cmtrees.languages import built_in_languages, load_language
from cmtrees.languages.language import Language

Romanizer = DevanagariRomanizer | RuleRomanizer

_ROMANIZERS: dict[str, Any] = {
    "devanagari": (DevanagariRomanizer, SpellingData),
    "rules": (RuleRomanizer, SpellingRules),
}
_DEFAULT_LANGUAGE = "hi"


@lru_cache(maxsize=16)
def load_romanizer(language: Language) -> Romanizer:
    """The romaniser that the language names, with the spellings and habits in its folder."""
    if language.romanizer is None:
        raise CmtreesError(
            f"{language.name} cannot be romanised: it is written in {language.script}, and its "
            "profile names no romanizer. Leave out --romanize."
        )
    if language.romanizer not in _ROMANIZERS:
        raise CmtreesError(
            f"the profile of {language.name} names the unknown romanizer {language.romanizer!r}. "
            f"Choose {' or '.join(_ROMANIZERS)}."
        )
    # A language with no spellings of its own takes those of a built-in one with this romaniser.
    alike = (one for one in built_in_languages() if one.romanizer == language.romanizer)
    paths = (one.folder / SPELLING_FILE for one in (language, *alike) if one.folder)
    kind, data = _ROMANIZERS[language.romanizer]
    return kind(
        read_settings(next(filter(Path.exists, paths)), data), language, load_language("en")
    )


def romanize_sentence(
    words: Sequence[str],
    language: Language,
    *,
    rng: random.Random | None = None,
    english: Sequence[str] = (),
    links: Iterable[Link] = (),
) -> list[str]:
    """The words in Roman letters, as typed by one writer whose habits are drawn from `rng`.

    Each link joins a position in `english` to one in `words`. A loan takes the spelling of the
    English word that it is linked to. Words that are not in the language's script are unchanged.
    """
    return load_romanizer(language).sentence(words, english, links, rng)


def romanize(word: str, *, rng: random.Random | None = None, english: Sequence[str] = ()) -> str:
    """A Hindi word in Roman letters: its usual spelling, or with `rng` one that people use.

    A loan or name that sounds like one of the `english` words takes that word's spelling.
    Text outside Devanagari is unchanged.
    """
    language = load_language(_DEFAULT_LANGUAGE)
    links = [(position, 0) for position in range(len(english))]
    return romanize_sentence([word], language, rng=rng, english=english, links=links)[0]


def sounds_like(devanagari_word: str, english_word: str) -> bool:
    """Whether the first word is the second, or its stem, written in Devanagari."""
    romanizer = load_romanizer(load_language(_DEFAULT_LANGUAGE))
    return romanizer.loan_spelling(devanagari_word, english_word) is not None
