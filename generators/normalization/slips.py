"""How far one Roman spelling of a word is from another. Vowels and h are the first to go."""

import re
from functools import cache

_ALIKE = {"ee": "i", "oo": "u", "ph": "f", "w": "v", "z": "j", "q": "k", "ck": "k", "x": "ks"}
_VARIANT = re.compile("|".join(_ALIKE))
_DOUBLED = re.compile(r"(.)\1+")
_FINAL_E = re.compile("(?<=..)[ae]y$|(?<=.[^aeiou])y$")
_WEAK = re.compile("(?<=.)[aeiouyh]")
_VOWELS = "aeiouy"
_CLOSE = ({"e", "i"}, {"i", "y"}, {"e", "y"}, {"o", "u"}, {"a", "e"})
# In nats.
_OTHER_LETTERS = 1.0


def with_final_e(spelling: str) -> str:
    """Many write a final e as ay, ey or y."""
    return _FINAL_E.sub("e", spelling)


def _plain(spelling: str) -> str:
    spelling = _VARIANT.sub(lambda found: _ALIKE[found[0]], with_final_e(spelling))
    return _DOUBLED.sub(r"\1", spelling)


def skeletons(spelling: str) -> list[str]:
    """Its consonants; and then those with and without a final n, which may be a nasal vowel."""
    own = _DOUBLED.sub(r"\1", _WEAK.sub("", re.sub("^[aeiou]", "a", _plain(spelling))))
    return [own, own[:-1] if own[1:].endswith("n") else f"{own}n"]


def distance(typed: str, spelling: str) -> float:
    """The cost, in nats, of typing the first for the second."""
    if typed == spelling:
        return 0.0
    typed, spelling = _plain(typed), _plain(spelling)
    row = [0.0]
    for letter in typed:
        row.append(row[-1] + _added(letter))
    for place, meant in enumerate(spelling):
        dropped = _dropped(meant, place == len(spelling) - 1)
        above, row = row, [row[0] + dropped]
        for index, letter in enumerate(typed):
            ways = above[index] + _changed(meant, letter), above[index + 1] + dropped
            row.append(min(*ways, row[-1] + _added(letter)))
    return _OTHER_LETTERS + row[-1]


def _dropped(letter: str, is_last: bool) -> float:
    if is_last:
        return 1.0 if letter == "n" else 4.0
    return 0.7 if letter == "a" else 2.0 if letter in _VOWELS + "h" else 4.0


def _added(letter: str) -> float:
    return 2.5 if letter in _VOWELS + "hn" else 6.0


@cache
def _changed(meant: str, typed: str) -> float:
    if meant == typed:
        return 0.0
    return (
        2.0 if {meant, typed} in _CLOSE else 4.0 if meant in _VOWELS and typed in _VOWELS else 7.0
    )
