"""From a loan or an acronym in Devanagari back to its English spelling."""

import re

from cmtrees.generators.romanization.loans import LETTER_NAMES
from cmtrees.generators.romanization.sounds import LETTERS, plain_form, split_sounds

_NAMED = {name: letter for letter, names in LETTER_NAMES.items() for name in names}
_NAME = re.compile("|".join(sorted(_NAMED, key=len, reverse=True)))
_ACRONYM = re.compile(rf"(?:(?:{_NAME.pattern})\.?){{3,8}}")
# Letters that can spell one sound fall together: the t of nation, the s of vision, the g of gem.
_OUTLINE = str.maketrans("cdgjkqstxzmf", "kkkkkkkkkknp", "aeiouyhvw")
_REPEATS = re.compile(r"(.)\1+")


def acronym_of(word: str) -> str | None:
    """BBC for बीबीसी. Two letters' names make a native word too often to count."""
    word = plain_form(word)
    if not _ACRONYM.fullmatch(word):
        return None
    return "".join(_NAMED[name] for name in _NAME.findall(word)).upper()


def outline(letters: str) -> str:
    """A word's consonants. They narrow many English words to the few that a loan may be."""
    return _REPEATS.sub(r"\1", letters.translate(_OUTLINE))


def spoken_outline(word: str) -> str:
    return outline("".join(LETTERS[sound][0] for sound in split_sounds(word)))
