"""What bilinguals do with a language's words, from the `mixing.toml` in its folder."""

from dataclasses import dataclass, field
from functools import cache

from cmtrees.core.validation import WordList, WordSet
from cmtrees.languages import folder_settings
from cmtrees.languages.language import Language


@dataclass(frozen=True, kw_only=True)
class Usage:
    """`cmtrees profile --show` explains each key."""

    discourse_markers: WordSet = WordSet()
    titles: WordSet = WordSet()
    basic_verbs: WordSet = WordSet()
    plural_quantifiers: WordSet = WordSet()
    bound_words: WordSet = WordSet()
    set_phrases: WordSet = WordSet()
    question_words: WordSet = WordSet()
    female_nouns: WordSet = WordSet()
    keeps_everyday_words: bool = False
    bare_nouns: bool = False
    plural_marks: WordList = WordList()
    singular_marks: WordList = WordList()
    singular_copulas: WordSet = WordSet()
    default_gender: dict[str, str] = field(default_factory=dict)
    noun_genders: dict[str, WordSet] = field(default_factory=dict)
    take_participles: WordSet = WordSet()
    light_verb_first: dict[str, WordList] = field(default_factory=dict)
    light_verb_share: float = 1.0
    take_nouns: WordSet = WordSet()
    loose_insertions: bool = True
    marks_case: bool = False
    marks_clauses: bool = False
    bare_verbs: bool = False
    joins_compounds: bool = False
    agreement_endings: WordList = WordList()
    predicate_endings: WordList = WordList()


@cache
def usage(language: Language) -> Usage:
    return folder_settings(language, "mixing.toml", Usage) or Usage()
