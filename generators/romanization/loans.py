"""Spotting English words and names that are written in Devanagari."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cmtrees.generators.romanization.common_words import is_native
from cmtrees.generators.romanization.sounds import (
    INHERENT,
    LETTERS,
    VIRAMA,
    letter_table,
    plain_form,
    split_sounds,
)

# How English spells what Hindi hears. Its t and d are heard as ट and ड, never as त and द.
_ENGLISH = letter_table("""
    क क़: k c ck ch q qu cc cq kk lk;  ग ग़: g gg gh gu;  च: ch tch t
    ज ज़: j g dg d z s zz ss si gi;  ट: t tt bt ght ed;  ड: d dd ed;  थ: th;  द: th
    न: n nn kn gn;  प: p pp;  फ फ़: f ff ph gh;  ब: b bb;  म: m mm mb mn;  य: y i e _
    र: r rr wr rh;  ल: l ll;  व: v w wh u;  श: sh ti ssi si ci ch s ss c sch
    स: s ss c sc ps z;  ह: h wh
    a: _ a e o u i ou io ia ea ai eo ie oo ue y;  ्: _ e
    ा: a aa ah o u al au ea;  ि: i e y ee ie ui ea ei a;  ी: ee ea i y e ie ei ey eo ay
    ु ू: u oo o ou ew ue ui eu oe eau iew;  े: a e ai ay ei ey ea eigh ie aigh é;  ै: a e ai ea
    ो: o oa ow ou oe au oo oh;  ौ ॉ: o au aw a ou ow oa al;  ृ: ri
    अ: a u o e _;  आ: a o au;  इ ई: i e y ea ee;  उ ऊ: u oo o w;  ए ऐ: a e ai ei ay
    ओ: o ow oa;  औ ऑ: o au a aw;  ं: n m
""")
# Runs of sounds that English spells as one.
_ENGLISH_RUNS = letter_table("""
    ाइ ाई आइ आई ाय आय: i y igh ie ye ui ei uy eye;  ाउ ाऊ आउ ाव: ou ow;  क्स: x xc cc xs
    क्श: xi;  यु यू: u eu;  ग्ज ग्ज़: x
""")
_LETTER_NAMES = letter_table("""
    a: ए; b: बी; c: सी; d: डी; e: ई; f: एफ एफ़; g: जी; h: एच; i: आई; j: जे; k: के; l: एल; m: एम
    n: एन; o: ओ; p: पी; q: क्यू; r: आर; s: एस; t: टी; u: यू; v: वी; w: डब्ल्यू डब्लू; x: एक्स
    y: वाई; z: जेड ज़ेड
""")
# Names come from every language, so their letters may also be read as Hindi spells them.
_NAMES = {
    sound: (*_ENGLISH.get(sound, ()), *LETTERS[sound][: 2 if sound in "खछधभघझठ" else 1])
    for sound in LETTERS
}
_NAMES["ट"] += ("th",)
# At the start of a word, these have fewer spellings.
_FIRST = letter_table("च: ch cz;  ज: j g z;  ज़: z x;  य: y;  श: sh ch sch x s;  ड: d")
# In time and game the last e is silent and the vowel long: टीम and गामे are other words.
_LONG_VOWEL = re.compile("[^aeiou]+[aio][^aeiou]e")
_VERB_FORM = re.compile("(.+[^e])(?:ed|ing)")
_LOST_E = re.compile("(?:[cv]|[rd]g|^[^aeiou]*[aeiou][^aeiouwxy]|[^aeiou]at|[iou]s)$")
_PLURAL_ENDINGS = {"ों": "on", "ें": "ein"}
_MIN_LETTERS = 3
_MAX_LETTERS = 40


def sounds_like(devanagari_word: str, english_word: str) -> bool:
    """Whether the first word is the second, or its stem, written in Devanagari."""
    return loan_spelling(devanagari_word, english_word) is not None


def loan_spelling(word: str, english: str) -> str | None:
    """The English spelling of `word` if it is a loan of `english`: पेपर and papers give paper."""
    if len(word) > _MAX_LETTERS:
        return None
    if english.isupper() and _spells_out(plain_form(word), english):
        return english
    for sounds, ending in _readings(word):
        for stem in _stems(english):
            if _can_spell(sounds, stem):
                return stem + ending
    return None


@lru_cache(maxsize=1 << 16)
def _readings(word: str) -> tuple[tuple[tuple[str, ...], str], ...]:
    """The word's sounds, and those before a Hindi plural ending, each with the ending's letters."""
    word = plain_form(word)
    if is_native(word) or any(c.isascii() for c in word):
        return ()
    # Only words from Sanskrit end or are spelled so.
    if word.endswith("्य") or "ज्ञ" in word:
        return ()
    forms = [(word, "")]
    if word[-2:] in _PLURAL_ENDINGS and len(word) > 4 and not is_native(word[:-2]):
        forms.append((word[:-2], _PLURAL_ENDINGS[word[-2:]]))
    return tuple((tuple(split_sounds(form)), ending) for form, ending in forms)


@lru_cache(maxsize=1 << 16)
def _stems(english: str) -> tuple[str, ...]:
    stems = [english]
    if english.endswith("ies"):
        stems.append(english[:-3] + "y")
    if english.endswith(("sses", "xes", "ches", "shes")):
        stems.append(english[:-2])
    if english.endswith("s") and not english.endswith("ss"):
        stems.append(english[:-1])
    if verb := _VERB_FORM.fullmatch(english):
        stems.append(_bare_verb(verb[1]))
    return tuple(stem for stem in stems if len(stem) >= _MIN_LETTERS)


def _bare_verb(stem: str) -> str:
    """The verb behind chatt(ed), shar(ed) or book(ed)."""
    if stem[-1] == stem[-2] and stem[-1] not in "lsf":
        return stem[:-1]
    return stem + "e" if _LOST_E.search(stem) else stem


def _can_spell(sounds: Sequence[str], english: str) -> bool:
    is_name, text = english[0].isupper(), english.lower()
    # reached[k] holds the places in the text where the first k sounds can end.
    reached: dict[int, set[int]] = {0: {0}}
    for index in range(len(sounds)):
        if not reached:
            return False
        places = reached.pop(index, ())
        for length, spellings in _options(sounds, index, is_name):
            ends = {p + len(s) for p in places for s in spellings if text.startswith(s, p)}
            if ends:
                reached.setdefault(index + length, set()).update(ends)
    if len(text) not in reached.get(len(sounds), ()):
        return False
    if is_name or not _LONG_VOWEL.fullmatch(text):
        return True
    is_short = "ी" in sounds or "ि" in sounds or ("ा" in sounds and "i" not in text)
    return sounds[-1] == INHERENT and (not is_short or text in ("live", "give"))


def _options(sounds: Sequence[str], index: int, is_name: bool) -> list[tuple[int, Sequence[str]]]:
    """The spellings of the sound at `index`, and of any run that it starts, with their lengths."""
    sound = sounds[index]
    spellings = (_NAMES if is_name else _ENGLISH).get(sound, ())
    if index == 0:
        spellings = _FIRST.get(sound, spellings)
    elif index == len(sounds) - 1 and sound == INHERENT:
        spellings = ("", "e", "ue", "a", "h") if is_name else ("", "e", "ue")
    elif index == 1 and sound in (INHERENT, VIRAMA):
        # The first syllable keeps its vowel, and a first cluster has none.
        spellings = spellings[1:] if sound == INHERENT else ("",)
    runs = [run for n in (2, 3) if len(run := sounds[index : index + n]) == n]
    return [(1, spellings), *((len(run), _ENGLISH_RUNS.get("".join(run), ())) for run in runs)]


def _spells_out(word: str, acronym: str) -> bool:
    """Whether the word is the names of the acronym's letters, as बीबीसी is of BBC."""
    letters, rests = acronym.lower().replace(".", ""), {word.replace(".", "")}
    for letter in letters:
        names = _LETTER_NAMES.get(letter, ())
        rests = {rest[len(name) :] for rest in rests for name in names if rest.startswith(name)}
    return len(letters) > 1 and "" in rests
