"""How far one Roman spelling of a word is from another. Vowels and h are the first to go."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from cmtrees.neural.compiling import compiled

_ALIKE = {"ee": "i", "oo": "u", "ph": "f", "w": "v", "z": "j", "q": "k", "ck": "k", "x": "ks"}
_VARIANT = re.compile("|".join(_ALIKE))
_DOUBLED = re.compile(r"(.)\1+")
_FINAL_E = re.compile(r"(?m)(?<=..)[ae]y$|(?<=.[^aeiou\n])y$")
_WEAK = re.compile("(?<=.)[aeiouyh]")
_VOWELS = "aeiouy"
_CLOSE = ("ei", "iy", "ey", "ou", "ae")
_LINE_END = ord("\n")
# In nats.
_OTHER_LETTERS = 1.0


def with_final_e(spelling: str) -> str:
    """Many write a final e as ay, ey or y."""
    return _FINAL_E.sub("e", spelling)


def plain(spellings: str) -> str:
    """With one way to write each sound. It takes many spellings at once, one on each line."""
    spellings = _VARIANT.sub(lambda found: _ALIKE[found[0]], with_final_e(spellings))
    return _DOUBLED.sub(r"\1", spellings)


def skeleton(plain_spellings: str) -> str:
    """The consonants of each line."""
    return _DOUBLED.sub(r"\1", _WEAK.sub("", re.sub("(?m)^[aeiou]", "a", plain_spellings)))


def skeletons(spelling: str) -> list[str]:
    """Its consonants; and then those with and without a final n, which may be a nasal vowel."""
    own = skeleton(plain(spelling))
    return [own, own[:-1] if own[1:].endswith("n") else f"{own}n"]


def distances(typed: str, plain_spellings: Sequence[str]) -> list[float]:
    """The cost, in nats, of typing the first for each of the others, unless it is just that."""
    lines = "".join(f"{one}\n" for one in plain_spellings)
    letters = (
        np.frombuffer(one.encode("ascii", "replace"), np.uint8) for one in (plain(typed), lines)
    )
    return _edit_costs(*letters, *_costs())


@compiled()
def _edit_costs(
    typed: np.ndarray,
    lines: np.ndarray,
    dropped: np.ndarray,
    added: np.ndarray,
    changed: np.ndarray,
) -> list[float]:
    first = np.concatenate((np.zeros(1), np.cumsum(added[typed])))
    row, found = first.copy(), []
    for place, meant in enumerate(lines):
        if meant == _LINE_END:
            found.append(_OTHER_LETTERS + row[-1])
            row[:] = first
            continue
        cost, before = dropped[int(lines[place + 1] == _LINE_END), meant], row[0]
        row[0] += cost
        for index, letter in enumerate(typed):
            ways = (
                before + changed[meant, letter],
                row[index + 1] + cost,
                row[index] + added[letter],
            )
            before, row[index + 1] = row[index + 1], min(ways)
    return found


@cache
def _costs() -> tuple[np.ndarray, ...]:
    """Of dropping a letter inside a word and at its end, of adding one, and of changing one."""
    letters = list(map(chr, range(128)))
    inside = [0.7 if one == "a" else 2.0 if one in _VOWELS + "h" else 4.0 for one in letters]
    last = [1.0 if one == "n" else 4.0 for one in letters]
    added = [2.5 if one in _VOWELS + "hn" else 6.0 for one in letters]
    changed = np.full((128, 128), 7.0)
    for cost, group in (4.0, _VOWELS), *((2.0, pair) for pair in _CLOSE):
        changed[np.ix_(*[list(group.encode())] * 2)] = cost
    np.fill_diagonal(changed, 0)
    return np.array([inside, last]), np.array(added), changed
