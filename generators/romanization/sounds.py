"""A Devanagari word as a sequence of sounds, and the letters that spell each."""

import re
import unicodedata
from itertools import pairwise

INHERENT = "a"
"""The vowel that a consonant carries when it has no sign. It is often silent."""
VIRAMA = "्"
NASAL = "ं"
VISARGA = "ः"

_NUKTA = "़"
_PLAIN = str.maketrans(
    {"ँ": "ं", "ऀ": "ं", "ॅ": "े", "ॆ": "े", "ॊ": "ो", "ॄ": "ृ", "ऍ": "ए", "ऎ": "ए", "ॲ": "ए"}
    | {"ऒ": "ओ", "ॠ": "ऋ", "ऌ": "ल", "ळ": "ल", "ऴ": "ल", "ऩ": "न", "ऱ": "र", "ङ": "न", "ॐ": "ओम"}
    | {"\u200c": "", "\u200d": "", "\u00ad": ""}
)


def letter_table(text: str) -> dict[str, tuple[str, ...]]:
    """Read `sounds: spellings` entries, separated by `;` or lines. `_` spells nothing."""
    table = {}
    for entry in filter(str.strip, text.replace("\n", ";").split(";")):
        sounds, spellings = unicodedata.normalize("NFC", entry).split(":")
        for sound in sounds.split():
            table[sound] = tuple(spelling.strip("_") for spelling in spellings.split())
    return table


# The first spelling of each sound is its plain one.
CONSONANTS = letter_table("""
    क: k c q ck ch kk cc x qu;  क़: q k;  ख ख़: kh k;  ग: g gh gg x gu;  ग़: g gh;  घ: gh g
    च: ch c t tch chh cch;  छ: chh ch h;  ज: j z g s dg jh zz x jj;  ज़: z j s zz jh g x
    झ: jh z j zh;  ञ: n y _;  ट: t tt th;  ठ: th t h;  ड: d dd r dh;  ड़: d r dh rh
    ढ: dh d;  ढ़: dh d rh;  ण: n d;  त: t th tt;  थ: th t h;  द: d dh th dd;  ध: dh d h
    न: n nn kn;  प: p pp;  फ: ph f ff;  फ़: f ph ff;  ब: b bb v bh;  भ: bh b;  म: m mm
    य: y _ i e;  र: r rr rh wr;  ल: l ll;  व: v w b u _ o wh;  श: sh s t ch c ss sch
    ष: sh s h _;  स: s ss c sh _ sc z;  ह: h _ hh
""")
VOWELS = letter_table("""
    a: a _ e u o i aa io ou ia ha ah ea;  ्: _ a e i u o
    ा: a aa o u _ e ah i ha;  ि: i e y ee _ ie ea a ei ii;  ी: i ee y e ie ea ey ii ei _ ia
    ु: u oo o ou _ w ew uu;  ू: u oo o ou ew ue w uu ui;  ृ: ri ru r ra
    े: e a ei ai ay ey ea ee ae _ i;  ै: ai a e ae ay ei ea;  ो: o oo ow oa ou u oe au oh
    ौ: au ou o aw ow a;  ॉ: o a au aw ou oa oo
    अ: a u e o aa _;  आ: aa a o _ ya;  इ: i e y _ ee yi igh;  ई: i ee yi e y ie _ ii yee
    उ: u o w oo _;  ऊ: u oo o w uu;  ऋ: ri ru r;  ए: e ye a ae ai ei _ ay ya ey
    ऐ: ai a e ae;  ओ: o yo oo;  औ: au ou o;  ऑ: o au a
    ं: n m _ nn ng;  ः: h _ ah ha
""")
LETTERS = CONSONANTS | VOWELS
_SIGNS = frozenset("्ािीुूृेैोौॉ")


def plain_form(word: str) -> str:
    """The word without the distinctions that Roman spelling ignores."""
    return unicodedata.normalize("NFC", word).translate(_PLAIN)


def folded(word: str) -> str:
    """The plain form without its nuktas, which writers drop freely."""
    return plain_form(word).replace(_NUKTA, "")


def split_sounds(word: str) -> list[str]:
    """The keys of `LETTERS` that make up the word. Each consonant is followed by its vowel."""
    sounds: list[str] = []
    for character in plain_form(word):
        carries_vowel = sounds[-1:] == [INHERENT]
        if character in CONSONANTS:
            sounds += (character, INHERENT)
        elif character == _NUKTA and carries_vowel and sounds[-2] + _NUKTA in CONSONANTS:
            sounds[-2] += _NUKTA
        elif character in _SIGNS and carries_vowel:
            sounds[-1] = character
        elif character in VOWELS and character != INHERENT:
            sounds.append(character)
    return sounds


_READ = {LETTERS[sound][0]: sound for sound in reversed(CONSONANTS)} | {
    "t": "त",
    "th": "थ",
    "d": "द",
}
_READ |= {"dh": "ध", "n": "न", "w": "व", "c": "क", "x": "क्स", "z": "ज़"}
_READ_VOWELS = {
    "aa": "आा", "ai": "ऐै", "au": "औौ", "ee": "ईी", "oo": "ऊू",
    "a": "अ", "i": "इि", "u": "उु", "e": "एे", "o": "ओो",
}  # fmt: skip
_PIECE = re.compile("|".join(sorted(_READ | _READ_VOWELS, key=len, reverse=True)))


def read_letters(typed: str) -> str:
    """A guess at an unknown word, from its letters alone. A final a, i or u is long."""
    pieces = _PIECE.findall(typed)
    pieces[-1:] = [{"a": "aa", "i": "ee", "u": "oo"}.get(last, last) for last in pieces[-1:]]
    word = ""
    for before, piece in pairwise(("a", *pieces)):
        if piece in _READ:
            word += VIRAMA * (before == piece) + _READ[piece]
        else:
            word += _READ_VOWELS[piece][1:] if before in _READ else _READ_VOWELS[piece][0]
    return word
