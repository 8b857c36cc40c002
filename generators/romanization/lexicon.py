"""Lexicons of typed spellings, in rows of `Devanagari<TAB>Roman<TAB>count`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from cmtrees.generators.romanization.sounds import LETTERS
from cmtrees.io.files import read_lines

Lexicon = dict[str, dict[str, int]]
"""For each word, how many people typed each spelling."""


def read_lexicon(path: Path) -> Lexicon:
    lexicon: Lexicon = defaultdict(dict)
    for _, line in read_lines(path):
        word, spelling, count = line.split("\t")
        lexicon[word][spelling] = int(count)
    return dict(lexicon)


def divide_spelling(sounds: Sequence[str], spelling: str) -> tuple[str, ...] | None:
    """The letters of each sound in the spelling, preferring plain ones."""
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
    for sound in sounds:
        reached: dict[int, tuple[float, tuple[str, ...]]] = {}
        for position, (cost, path) in best.items():
            for rank, letters in enumerate(LETTERS[sound]):
                if spelling.startswith(letters, position):
                    end = position + len(letters)
                    option = cost + rank**0.5, (*path, letters)
                    reached[end] = min(option, reached.get(end, option))
        best = reached
    return best[len(spelling)][1] if len(spelling) in best else None
