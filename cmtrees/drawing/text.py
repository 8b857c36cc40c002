"""Users' text in a picture: what is shown of it, and how much room it takes."""

import unicodedata
from functools import lru_cache

import regex

# These would steer a terminal, break a line, reorder the text or make XML malformed.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Noncharacter_Code_Point}]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\s]+")
_WITHOUT_WIDTH = ("Mn", "Me", "Cf")

# In ems, a little above the widths in common sans-serif fonts.
_EMS = {
    **dict.fromkeys("ijlI.,:;'!|¡í ", 0.33),
    **dict.fromkeys('frt()[]-/\\"', 0.45),
    **dict.fromkeys("mwMW@%…—", 1.0),
    **dict.fromkeys("आओऔऑखऋ", 1.05),
    **dict.fromkeys("रटठडढदहइईउएऐनतपगव", 0.62),
}


def visible(text: str) -> str:
    """The text, with what cannot be shown safely, or at all, spelled as <U+200B>."""
    if _INVISIBLE.fullmatch(text):
        return "".join(map(_spell, text))
    return unicodedata.normalize("NFC", _UNSAFE.sub(lambda match: _spell(match[0]), text))


def _spell(character: str) -> str:
    return f"<U+{ord(character):04X}>"


def cell_width(text: str) -> int:
    """Terminal cells, as the C library counts them: कि takes two, and के one.

    Rich's `cell_len` gives no cell to a spacing vowel sign, which misplaces most Hindi words.
    """
    return len(text) if text.isascii() else sum(map(_cells, text))


def _cells(character: str) -> int:
    if unicodedata.category(character) in _WITHOUT_WIDTH:
        return int(character == "\N{SOFT HYPHEN}")
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


@lru_cache(maxsize=1 << 14)
def pixel_width(text: str, size: int) -> int:
    """Enough room for the text at this font size. The viewer picks the font, so it is generous."""
    return round(size * sum(map(_ems, text)))


def _ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    category = unicodedata.category(character)
    if category in _WITHOUT_WIDTH:
        return 0
    if category == "Mc":
        return 0.32
    if category == "So" or _cells(character) == 2:
        return 1.35
    return 0.62 if category in ("Ll", "Nd", "Pc") else 0.8
