"""Noticing text that belongs to another pair than the one in the menu."""

from collections.abc import Iterable
from functools import cache

from cmtrees.generators.romanization import load_romanizer
from cmtrees.languages import built_in_languages, load_language
from cmtrees.languages.language import Language

_FEWEST_SIGNS = 2
_LEAD = 2


def likelier_language(words: Iterable[str], chosen: Language) -> str | None:
    """The code of a language whose script or grammatical words clearly outnumber the chosen's."""
    english = load_language("en")
    lower = [word for word in map(str.lower, words) if word not in english.function_words]

    def signs(language: Language, rival: Language) -> int:
        own = _common_words(language) - _common_words(rival)
        # Any language is typed in plain letters, but only its own has "ñ" or "क".
        marked = (w for w in lower if not w.isascii() and not rival.is_in_script(w))
        in_script = sum(map(language.is_in_script, marked))
        return sum(w in own for w in lower) + _FEWEST_SIGNS * in_script

    others = (one for one in built_in_languages() if one.code not in (english.code, chosen.code))
    clear = (o for o in others if signs(o, chosen) >= _FEWEST_SIGNS + _LEAD * signs(chosen, o))
    return next((one.code for one in clear), None)


@cache
def _common_words(language: Language) -> frozenset[str]:
    words = {*language.function_words, *language.copulas}
    if language.romanizer:
        romanizer = load_romanizer(language)
        common = filter(romanizer.is_common, words | language.verb_forms)
        words |= {spelling for word in common for spelling, _ in romanizer.spellings(word)}
    return frozenset(words)
