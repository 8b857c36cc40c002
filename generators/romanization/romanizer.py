"""One word's Roman spelling: from English, the list of common words or the learned speller."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache

from cmtrees.generators.romanization.common_words import common_spellings
from cmtrees.generators.romanization.loans import loan_spelling
from cmtrees.generators.romanization.sounds import INHERENT, LETTERS, split_sounds

_DEVANAGARI = re.compile("[\u0900-\u097f]")
_LETTER = "\u0900-\u0963\u0971-\u097f"
_RUN = re.compile(f"[{_LETTER}][{_LETTER}\u200c\u200d\u00ad]*")
# A sign typed twice is invisible in most fonts, and so common in real text.
_DOUBLED_SIGN = re.compile(r"([\u0901-\u0903\u093c\u093e-\u094d])\1+")
_SIGNS = str.maketrans("।॥॰०१२३४५६७८९", "...0123456789")
_SHORT_VOWEL = re.compile("(?<=^[^aeiouy])a(?=[^aeiouy][^aeiou]?[aeiou])")

_COMMON_WEIGHTS = 0.65, 0.25, 0.1
# A spelling far less likely than the best is more often the speller's slip than a person's habit.
_MIN_SHARE_OF_BEST = 0.25
_CLIPPED_SHARE = 0.05
_MAX_SOUNDS = 60


def romanize(word: str, *, rng: random.Random | None = None, english: Sequence[str] = ()) -> str:
    """The word in Roman letters: its usual spelling, or with `rng` one of those that people use.

    A loan or name that sounds like one of the `english` words takes that word's spelling.
    Text outside Devanagari is unchanged.
    """
    if not _DEVANAGARI.search(word):
        return word
    if "." in word and (acronym := _loan(word, tuple(english))):
        return acronym

    def spell(run: re.Match[str]) -> str:
        letters = _DOUBLED_SIGN.sub(r"\1", run[0])
        if loan := _loan(letters, tuple(english)):
            return loan
        spellings, weights = _spellings(letters)
        return spellings[0] if rng is None else rng.choices(spellings, weights)[0]

    return _RUN.sub(spell, word).translate(_SIGNS)


# Every variant of a pair asks about the same words.
@lru_cache(maxsize=1 << 12)
def _loan(word: str, english: tuple[str, ...]) -> str | None:
    return next(filter(None, (loan_spelling(word, other) for other in english)), None)


@lru_cache(maxsize=1 << 16)
def _spellings(word: str) -> tuple[Sequence[str], Sequence[float]]:
    """The word's spellings, the usual one first, and their weights."""
    if common := common_spellings(word):
        return common, _COMMON_WEIGHTS[: len(common)]
    sounds = split_sounds(word) or [INHERENT]
    if len(sounds) > _MAX_SOUNDS:
        return ["".join(LETTERS[sound][0] for sound in sounds) or INHERENT], [1.0]

    from cmtrees.generators.romanization.speller import shipped_speller

    found = [(text, weight) for text, weight in shipped_speller().spell(sounds) if text]
    best, top = found[0]
    kept = [(text, weight) for text, weight in found if weight >= _MIN_SHARE_OF_BEST * top]
    # Chat drops a short first vowel (krna, smjha), which a lexicon typed with care never shows.
    if sounds[1:2] == [INHERENT] and (clipped := _SHORT_VOWEL.sub("", best)) != best:
        kept.append((clipped, _CLIPPED_SHARE * top))
    return [text for text, _ in kept], [weight for _, weight in kept]
