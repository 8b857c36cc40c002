"""A language as its profile describes it: all that the algorithms know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import regex

from cmtrees.core.tokenizers import Tokenizer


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


@dataclass(frozen=True)
class LightVerb:
    """A verb such as करना, which carries the inflection when an English verb is borrowed.

    It stands in for the verbs whose `stems` it lists. `endings` gives its form for each of their
    endings. A bare stem comes only before a word of `after_stem`.
    """

    forms: frozenset[str]
    stems: frozenset[str]
    endings: Mapping[str, str]
    after_stem: frozenset[str]


@dataclass(frozen=True, eq=False)
class Language:
    """A loaded profile; docs/profiles.md explains each field. Word lists are in lower case."""

    code: str
    name: str
    tag: str
    script: str
    tokenize: Tokenizer
    function_words: Mapping[str, tuple[Role, ...]]
    """The roles of each form, likeliest first. A form of several words has spaces."""
    lean_left: frozenset[Role] = frozenset()
    upos: Mapping[Role, str] = field(default_factory=dict)
    content_words: Mapping[str, str] = field(default_factory=dict)
    endings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    case_markers: frozenset[str] = frozenset()
    genitives: frozenset[str] = frozenset()
    contractions: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    free_pronouns: frozenset[str] = frozenset()
    oblique_endings: tuple[str, ...] = ()
    plural_endings: tuple[str, ...] = ()
    drops_subjects: bool = False
    light_verbs: tuple[LightVerb, ...] = ()
    translator: str | None = None
    translator_prefix: str = ""

    def is_in_script(self, text: str) -> bool:
        """Whether the text has a letter of this language's script."""
        return bool(self._script_letter.search(text))

    @cached_property
    def _script_letter(self) -> regex.Pattern[str]:
        return regex.compile(rf"\p{{Script={self.script}}}")
