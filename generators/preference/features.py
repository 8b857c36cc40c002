"""The names of the preference model's features, shared by training and use.

A word's feature has one weight: that of saying the word in English. A gap's feature has four: for
the left word in English, the right word in English, a change into English, and a change back.
"""

from collections.abc import Mapping

from cmtrees.generators.preference.cues import Cue
from cmtrees.generators.romanization import sounds_like

START, END = Cue("<", "start"), Cue(">", "end")

_LONGEST_SPELLED = 24


def english_key(word: str) -> str:
    """Singular and plural count as one word."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


def word_features(cue: Cue, usage: Mapping[str, str], *, spelling: bool) -> list[str]:
    """`usage` says of an English word how often mixed text has it, and how common it is."""
    names = ["any", f"kind {cue.kind}"]
    english = english_key(cue.english)
    if cue.word:
        names.append(f"word {cue.word}")
    if english:
        names.append(f"english {english}")
    if cue.is_content:
        used, common = tuple(usage.get(english, "00"))
        names += ["content", f"used {used}", f"common {common}", f"usage {used}{common}"]
        names.append(f"used {used} {cue.kind}")
        if spelling:
            text = f"<{cue.word[:_LONGEST_SPELLED]}>"
            grams = (text[i : i + n] for n in (1, 2, 3) for i in range(len(text) - n + 1))
            names += [f"letters {gram}" for gram in dict.fromkeys(grams)]
            if english and sounds_like(cue.word, cue.english):
                names += ["loan", f"loan {cue.kind}"]
    return names


def side_features(cue: Cue, side: str) -> list[str]:
    """Those of a gap that has this word on its "left" or "right"."""
    names = [f"{side} kind {cue.kind}"]
    if cue.word:
        names.append(f"{side} word {cue.word}")
    if cue.english:
        names.append(f"{side} english {cue.english}")
    return names


def kind_features(left: str, right: str, gap: str) -> list[str]:
    if left == START.kind or right == END.kind:
        return [f"kinds {left} {right}"]
    classes = f"{left.isupper():d}{right.isupper():d}"
    return ["any", f"gap {gap}", f"gap {gap} {classes}", f"kinds {left} {right}"]


def pair_feature(left: Cue, right: Cue) -> str:
    return f"words {left.word} {right.word}"


def length_feature(words: int) -> str:
    """A short sentence that is mixed at all has a larger share of English."""
    return f"length {min(words.bit_length(), 5)}"
