"""A language's `style.toml`: the words and habits of its chat and its speech."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from cmtrees.core.tagsets import Upos
from cmtrees.core.validation import WordList
from cmtrees.languages import folder_settings
from cmtrees.languages.language import Language

Style = Literal["plain", "chat", "speech"]
Slips = tuple[tuple[re.Pattern[str], str], ...]


@dataclass(frozen=True, kw_only=True)
class Filler:
    """Words that a sentence can gain. In a phrase, the last word has the `relation` and `upos`."""

    words: WordList
    upos: Upos
    relation: str
    other_upos: Upos = "X"
    other_relation: str = "dep"
    places: tuple[Literal["start", "inside", "end"], ...] = ("start",)
    weight: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Manners:
    """`cmtrees profile --show` explains each key."""

    fillers: tuple[Filler, ...] = ()
    colloquial: dict[str, WordList] = field(default_factory=dict)
    focus_particles: WordList = WordList()
    final_particles: WordList = WordList()
    clause_openers: WordList = WordList()
    loose_endings: WordList = WordList()
    loose_order: bool = False
    chat: dict[str, WordList] = field(default_factory=dict)
    plain_letters: dict[str, str] = field(default_factory=dict)
    roman_slips: Slips = ()


@cache
def manners(language: Language) -> Manners:
    return folder_settings(language, "style.toml", Manners) or Manners()
