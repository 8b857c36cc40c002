"""The words that are no way of spelling another: acronyms, units, and letters used as labels."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby

import regex

from cmtrees.core.dependencies import Word
from cmtrees.languages.language import Language

_INNER_CAPITAL = regex.compile(r"\p{Ll}\p{Lu}|\p{Lu}{2}s$")
_SIGN = regex.compile(r"[\p{Sm}*/^&)°]")
_LETTER = regex.compile(r"\p{LC}")
# So many words in capitals, with no mark between them, are shouted.
_SHOUTED = 3
_LONGEST_ACRONYM = 5

Readings = Callable[[str], Collection[str]]
"""The words that people are known to type in just this way."""


def find_symbols(words: Sequence[Word], languages: Sequence[Language], read: Readings) -> set[int]:
    """Their places. The last of the languages is the one that `read` reads."""
    forms, language = [word.form for word in words], languages[-1]
    shouted, found = _shouted(forms), set()
    padded = ["", "", *(form.lower() for form in forms), "", ""]
    for place, form in enumerate(forms):
        before, lower, after = padded[place + 1 : place + 4]
        is_unit = before[-1:].isdecimal() and any(lower in one.units for one in languages)
        is_listed = is_unit or any(lower in one.acronyms for one in languages)
        if is_listed or _INNER_CAPITAL.search(form):
            is_symbol = True
        elif _LETTER.fullmatch(form):
            is_capital = form.isupper() and place > 0 and place not in shouted
            is_symbol = (
                (is_capital and words[place].upos != "PRON")
                or any(map(_SIGN.fullmatch, (before, after)))
                or any(before in one.lettered_nouns for one in languages)
                or (place - 2 in found and len(padded[place]) == 1 and _joins(words[place - 1]))
                or (after == "," and bool(_LETTER.fullmatch(padded[place + 4])))
            )
        elif not form.isupper():
            is_symbol = False
        elif place in shouted:
            is_typed = words[place].language == language.code and not language.is_in_script(form)
            is_symbol = is_typed and len(form) <= _LONGEST_ACRONYM and not read(lower)
        else:
            is_symbol = not _is_stressed(words[place], read(lower), language)
        if is_symbol:
            found.add(place)
    return found


def _is_stressed(word: Word, readings: Collection[str], language: Language) -> bool:
    """Whether a lone word in capitals is a known one that no acronym is likely to resemble."""
    return any(
        len(word.form) > _LONGEST_ACRONYM
        or (len(word.form) > 3 and one in language.function_words)
        or (word.upos == "VERB" and one in language.verb_forms)
        for one in readings
    )


def _joins(word: Word) -> bool:
    return word.form == "," or word.upos == "CCONJ"


def _shouted(forms: Sequence[str]) -> set[int]:
    places = range(len(forms))
    if " ".join(forms).isupper() and sum(map(str.isupper, forms)) > 1:
        return set(places)
    runs = (list(run) for upper, run in groupby(places, lambda n: forms[n].isupper()) if upper)
    return {place for run in runs if len(run) >= _SHOUTED for place in run}
