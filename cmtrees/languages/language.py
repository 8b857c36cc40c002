"""A language as its profile describes it: all that the algorithms know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path

import regex

from cmtrees.core.validation import WordList, WordSet
from cmtrees.languages.convention_rules import Conventions
from cmtrees.languages.morphology import LightVerb
from cmtrees.languages.tokenizers import Tokenizer


class Role(StrEnum):
    """What a word does. A profile lists words under every role but the last two."""

    ADPOSITION = "adposition"
    DETERMINER = "determiner"
    AUXILIARY = "auxiliary"
    LIGHT_VERB = "light_verb"
    NEGATION = "negation"
    PRONOUN = "pronoun"
    POSSESSIVE = "possessive"
    CLITIC = "clitic"
    REFLEXIVE = "reflexive"
    RELATIVE = "relative"
    QUANTIFIER = "quantifier"
    CONJUNCTION = "conjunction"
    SUBORDINATOR = "subordinator"
    PARTICLE = "particle"
    CONTENT = "content"
    PUNCTUATION = "punctuation"


@dataclass(frozen=True, eq=False, kw_only=True)
class Identity:
    """The keys at the top of a profile. A field here is a key there, and a `Language` has it."""

    code: str
    name: str
    tag: str = ""
    script: str
    other_scripts: WordList = WordList()
    other_names: WordList = WordList()
    romanizer: str | None = None
    translator: str | None = None
    translator_prefix: str = ""
    translator_into_english: str | None = None
    translator_into_english_prefix: str = ""
    flores_code: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class GrammarFacts:
    """A profile's `[grammar]`. A field here is a key there, and a `Language` has it."""

    lean_left: WordSet = WordSet()
    """The names of roles, which equal the roles themselves."""
    case_markers: WordSet = WordSet()
    genitives: WordSet = WordSet()
    contractions: WordSet = WordSet()
    copulas: WordSet = WordSet()
    free_pronouns: WordSet = WordSet()
    oblique_endings: WordList = WordList()
    plural_endings: WordList = WordList()
    drops_subjects: bool = False
    left_leaners: WordSet = WordSet()
    classifiers: WordSet = WordSet()
    verb_particles: WordSet = WordSet()
    modifiers_first: bool = False
    capitalises_nouns: bool = False
    speech_verbs: WordSet = WordSet()
    calendar_names: WordSet = WordSet()
    acronyms: WordSet = WordSet()
    units: WordSet = WordSet()
    lettered_nouns: WordSet = WordSet()


@dataclass(frozen=True, eq=False, kw_only=True)
class Language(Identity, GrammarFacts):
    """A loaded language; explained/profile.toml has each field. Word lists are in lower case."""

    tokenize: Tokenizer
    function_words: Mapping[str, tuple[Role, ...]]
    """The roles of each form, likeliest first. A form of several words has spaces."""
    upos: Mapping[Role, str] = field(default_factory=dict)
    content_words: Mapping[str, str] = field(default_factory=dict)
    endings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    light_verbs: tuple[LightVerb, ...] = ()
    verbs: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """The forms of each verb, by its stem."""
    lemma_ending: str | None = None
    conventions: Conventions = field(default_factory=Conventions)
    folder: Path | None = None
    """Where its other data lies. A language that is a lone profile has none."""

    def is_in_script(self, text: str) -> bool:
        """Whether the text has a letter of this language's script."""
        return bool(self._script_letter.search(text))

    def can_write(self, word: str) -> bool:
        """Whether the word has a letter of any script in which people type this language."""
        return bool(self._any_letter.search(word))

    @cached_property
    def _any_letter(self) -> regex.Pattern[str]:
        scripts = self.script, *self.other_scripts, *["Latin"] * bool(self.romanizer)
        return regex.compile("|".join(rf"(?=\p{{L}})\p{{Script={one}}}" for one in scripts))

    @cached_property
    def verb_forms(self) -> frozenset[str]:
        return frozenset().union(*self.verbs.values())

    @cached_property
    def verb_lemmas(self) -> Mapping[str, str]:
        """By form, if the profile says how a lemma ends. Of two stems, the shorter has the form."""
        stems = sorted(self.verbs, key=len, reverse=True) if self.lemma_ending is not None else ()
        defective = self.copulas - {verb.by_ending.get("") for verb in self.light_verbs}
        return {
            form: stem if stem in defective else f"{stem}{self.lemma_ending}"
            for stem in stems
            for form in self.verbs[stem]
        }

    @cached_property
    def light_verb_forms(self) -> frozenset[str]:
        return frozenset().union(*(verb.forms for verb in self.light_verbs))

    @cached_property
    def _script_letter(self) -> regex.Pattern[str]:
        return regex.compile(rf"\p{{Script={self.script}}}")
