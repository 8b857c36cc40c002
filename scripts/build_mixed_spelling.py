"""Spelling as in chat, word by word, so that any tree over the words stays right.

The word lists are model-written.
"""

import random
import re
from collections.abc import Sequence

from cmtrees.generators.romanization import romanize


def table(text: str) -> dict[str, list[str]]:
    """`a b: c d; ...` maps both a and b to the choices c and d."""
    rows = (row.partition(":") for row in re.split("[;\n]", text) if row.strip())
    return {key: values.split() for keys, _, values in rows for key in keys.split()}


_CHAT = table("""
    you: u; your: ur yr; are: r; 're: r re; and: n nd &; please: pls plz plzz; because: coz bcoz cuz
    the: d da; this: dis; that: dat; what: wat wht; when: wen whn; with: wid wth; will: wil vl
    for: 4 fr; to: 2; be: b; why: y; have: hv; people: ppl; about: abt; just: jst; but: bt
    not: nt; n't: nt; 's: s; 'm: m; am: m; from: frm; very: vry; good: gud; love: luv; my: ma
    should: shud; would: wud; could: cud; thanks: thx thnx; know: knw; some: sum; like: lyk; we: v
    है: ha hy hei hain hae; हैं: he han hen hn; में: mei men m mn ma; मैं: mein mei m
    नहीं: nai ni nahe nhin nae; के: ky kay ke; की: k ke; से: sy say s; को: ku ko; ही: he hee
    भी: bi bhe bh; और: aor r; तो: tu tou; पर: per; यह ये: ya yh; क्या: kiya kyaa; बहुत: boht bht
    que: q k; porque: xq pq; por: x; también: tb tmb; para: pa; de: d
""")
_ROMAN_HABITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("(?<=[^aeiou])a(?=[^aeiou])", ""),
        ("(?<=.)[aeiou](?=[^aeiou]+[aeiou])", ""),
        ("aa", "a"),
        ("(?<!a)a(?![aiu])", "aa"),
        ("ee", "i"),
        ("oo", "u"),
        ("(?<![aeo])i", "ee"),
        ("(?<![aeo])u", "oo"),
        ("(?<=[^aeiou])e$", "ay"),
        ("(?<=[^aeiou])e$", "y"),
        ("(?<=[^aeiou])e$", "ey"),
        ("(?<=[aeiou])n$", ""),
        ("ai", "e"),
        ("v", "w"),
        ("z", "j"),
        ("ph", "f"),
        ("(?<=[bdgjkt])h", ""),
        ("(?<=[aeiou])d(?=[aeiouk]|$)", "r"),
    ]
]
_PLAIN_VOWELS = str.maketrans("áéíóúÁÉÍÓÚ", "aeiouAEIOU")
_PLAIN_DEVANAGARI = str.maketrans({"़": None, "ँ": "ं"})


def _roman(word: str, rng: random.Random, haste: float) -> str:
    if word in _CHAT and rng.random() < haste / 2:
        return rng.choice(_CHAT[word])
    spelled = romanize(word, rng=rng)
    if len(spelled) > 3 and rng.random() < haste:
        habits = [habit for habit in _ROMAN_HABITS if habit[0].search(spelled)]
        if habits:
            pattern, replacement = rng.choice(habits)
            return pattern.sub(replacement, spelled, count=1)
    return spelled


def _hasty(word: str, rng: random.Random, haste: float) -> str:
    if word.lower() in _CHAT and rng.random() < haste:
        return rng.choice(_CHAT[word.lower()])
    if len(word) > 3 and word.isalpha() and rng.random() < haste / 8:
        place = rng.randrange(1, len(word))
        return rng.choice([word[:place] + word[place + 1 :], word + word[-1] * 2])
    return word


def _recased(words: list[str], rng: random.Random) -> list[str]:
    draw = rng.random()
    if draw < 0.01:
        return [word.upper() for word in words]
    if draw < 0.3:
        return [word.lower() for word in words]
    # Generated sentences keep the capital of either side's first word.
    changed = [word[0].upper() + word[1:] if rng.random() < 0.03 else word for word in words]
    first = changed[0]
    return [(first[0].upper() if draw < 0.75 else first[0].lower()) + first[1:], *changed[1:]]


def respell(
    words: Sequence[str], languages: Sequence[str | None], rng: random.Random, *, roman: bool
) -> list[str]:
    """The words as one person might type them; with `roman`, Hindi is in Roman letters."""
    haste = rng.choice([0.0, 0.1, 0.4]) if roman else rng.choice([0.0, 0.0, 0.0, 0.2])
    plain = rng.random() < (0.15 if "es" in languages else 0.5)
    spelled = []
    for word, language in zip(words, languages, strict=True):
        if language in ("en", "es"):
            word = _hasty(word, rng, haste)
        elif roman:
            word = _roman(word, rng, haste) if language else romanize(word)
        if plain:
            word = word.translate(_PLAIN_VOWELS).translate(_PLAIN_DEVANAGARI) or word
        spelled.append(word)
    return _recased(spelled, rng)
