"""Spotting English words and names that are written in Devanagari."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cmtrees.generators.romanization.sounds import (
    INHERENT,
    LETTERS,
    NASAL,
    VIRAMA,
    VOWELS,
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
LETTER_NAMES = letter_table("""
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
_FIRST = letter_table("च: ch cz;  ज: j g z;  ज़: z x;  य: y;  श: sh ch sch x s;  ड: d;  अ: a u o e")
# A word of one syllable is the likeliest to match by chance, so its vowel must be spelled as
# English spells that very sound: बच is not beach, nor लौट late, nor बिल ball.
_ONLY_VOWEL = letter_table("""
    a: u o oo ou i e ea;  ा: a o al au ea ua;  ि: i y ui;  ी: ee ea ie ei ey e i
    ु: oo u ou;  ू: oo u ew ue ui ou o;  े: a e ai ay ei ey ea eigh ie;  ै: a ai
    ो: o oa ow ou oe oo;  ौ: au aw;  ॉ: o au aw a oa al ou
""")
_BEFORE_R = ("i", "e", "ea")
_NO_VOWEL = (VIRAMA, NASAL)
# English letters have some readings only in some places: c is स in cell, but never in car.
_PLACES = {
    (sound, letters): re.compile(place)
    for sounds, spellings, place in [
        ("स", "c sc", "s?c[eiy]"),
        ("क क़", "c cc", "c+(?![ceiy])|(?<=so)cc"),
        ("ज ज़", "g dg", "d?g[eiy]"),
        ("च ज ज़", "t d", "[td](?:u|io)"),
        ("श", "c s ss", "c[eiy]|s+[uch]"),
        ("श ज ज़", "ti si ci ssi gi", "(?<=.).+?i[aeou]"),
        ("ज ज़", "s ss", "(?<=.)s"),
        ("न र स", "kn wr ps", r"\b"),
        ("न", "gn", r"^|gn(?:s|e[dr]s?|ing|ments?)?$"),
        ("म", "mb mn", "m[bn](?:s|e[dr]s?|ing)?$"),
        ("क क़", "lk", "(?<=[ao])"),
        ("फ फ़", "gh", "(?<=u)"),
        ("ट ड", "ed", "ed$"),
        ("ट", "bt", "(?<=[eu])"),
        ("ा ौ ॉ", "al", "al[fkm]"),
        ("ह", "wh", "who"),
        ("ग ग़", "g", "g(?!e[ds]?$)"),
        ("द", "th", "(?<=.)the|^the$"),
    ]
    for sound in sounds.split()
    for letters in spellings.split()
}
# In time and game the last e is silent and the vowel long: टीम and गामे are other words.
_LONG_VOWEL = re.compile("[^aeiou]+[aio][^aeiou]e")
_VERB_FORM = re.compile("(.+[^e])(?:ed|ing)")
_LOST_E = re.compile(
    "(?:[cv]|[rd]g|^[^aeiou]*[aeiou][^aeiouwxy]|[^aeiou]at|[aeiou]s|[lnprw]s|[bcdfgkpt]l|[aeiou]z)$"
)
_MIN_LETTERS = 3


def english_stem(word: str, english: str) -> str | None:
    """The English word, or its stem, if `word` can be read as it: पेपर and papers give paper."""
    sounds = split_sounds(word)
    return next((stem for stem in _stems(english) if _can_spell(sounds, stem)), None)


@lru_cache(maxsize=1 << 14)
def _stems(english: str) -> tuple[str, ...]:
    stems = [english]
    if english.endswith("ies"):
        stems.append(english[:-3] + "y")
    if english.endswith(("sses", "xes", "ches", "shes")):
        stems.append(english[:-2])
    if english.endswith("s") and not english.endswith(("ss", "is", "us")):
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
    # English writes its last n, which Hindi then hears as न: दें is not "then".
    if sounds[-1:] == [NASAL] and not is_name:
        return False
    # reached[k] holds the places in the text where the first k sounds can end.
    reached: dict[int, set[int]] = {0: {0}}
    for index in range(len(sounds)):
        if not reached:
            return False
        places = reached.pop(index, ())
        for length, spellings in _options(sounds, index, is_name):
            ends = {
                place + len(letters)
                for place in places
                for letters in spellings
                if text.startswith(letters, place) and _fits(sounds[index], letters, text, place)
            }
            if ends:
                reached.setdefault(index + length, set()).update(ends)
    if len(text) not in reached.get(len(sounds), ()):
        return False
    if is_name or not _LONG_VOWEL.fullmatch(text):
        return True
    is_short = "ी" in sounds or "ि" in sounds or ("ा" in sounds and "i" not in text)
    return sounds[-1] == INHERENT and (not is_short or text in ("live", "give"))


def _fits(sound: str, letters: str, text: str, place: int) -> bool:
    pattern = _PLACES.get((sound, letters))
    return pattern is None or pattern.match(text, place) is not None


def _options(sounds: Sequence[str], index: int, is_name: bool) -> list[tuple[int, Sequence[str]]]:
    """The spellings of the sound at `index`, and of any run that it starts, with their lengths."""
    sound = sounds[index]
    spellings = (_NAMES if is_name else _ENGLISH).get(sound, ())
    if index == 0:
        spellings = _FIRST.get(sound, spellings)
    elif not is_name and _is_only_vowel(sounds, index):
        spellings = _ONLY_VOWEL[sound]
        if sound == INHERENT and sounds[index + 1] != "र":
            spellings = tuple(letters for letters in spellings if letters not in _BEFORE_R)
    elif index == len(sounds) - 1 and sound == INHERENT:
        spellings = ("", "e", "ue", "a", "h") if is_name else ("", "e", "ue")
    elif index == 1 and sound in (INHERENT, VIRAMA):
        # The first syllable keeps its vowel, and a first cluster has none.
        spellings = spellings[1:] if sound == INHERENT else ("",)
    if index == 1 and sound == "ा" and len(sounds) <= 4:
        # In a word this short, the vowel of knock or cut would be written ॉ or not at all.
        spellings = tuple(letters for letters in spellings if letters not in ("o", "u"))
    runs = [run for n in (2, 3) if len(run := sounds[index : index + n]) == n]
    return [(1, spellings), *((len(run), _ENGLISH_RUNS.get("".join(run), ())) for run in runs)]


def _is_only_vowel(sounds: Sequence[str], index: int) -> bool:
    spoken = sounds[:-1] if sounds[-1] == INHERENT else sounds
    vowels = [i for i, sound in enumerate(spoken) if sound in VOWELS and sound not in _NO_VOWEL]
    return vowels == [index] and sounds[index] in _ONLY_VOWEL


def spells_out(word: str, acronym: str) -> bool:
    """Whether the word is the names of the acronym's letters, as बीबीसी is of BBC."""
    letters, rests = acronym.lower().replace(".", ""), {plain_form(word).replace(".", "")}
    for letter in letters:
        names = LETTER_NAMES.get(letter, ())
        rests = {rest[len(name) :] for rest in rests for name in names if rest.startswith(name)}
    return len(letters) > 1 and "" in rests
