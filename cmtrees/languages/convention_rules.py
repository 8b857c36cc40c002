"""What a language's `conventions.toml` may say: how its own UD treebanks differ from projection.

Each section switches on the rule of its name, in generators/dependencies/conventions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass, replace
from pathlib import Path
from typing import Any, Literal

from cmtrees.core.tagsets import Upos
from cmtrees.core.validation import TomlFile, WordList, WordSet, check_name, convert, within

Verbs = Mapping[str, frozenset[str]]
_USUAL_SUBTYPES = WordSet({"acl:relcl", "aux:pass", "nmod:poss", "nsubj:pass"})
WordRuleName = Literal[
    "retag", "fixed_words_share_a_head", "copula_is_auxiliary", "focus_particle",
    "question_particle", "possessor_modifies_noun", "marked_word_is_noun",
    "word_after_article_is_noun", "verb_after_auxiliary", "helper_before_infinitive",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class LightVerbHeads:
    after_borrowed: WordSet
    never: WordSet = WordSet()


@dataclass(frozen=True, kw_only=True)
class NounBeforeCopula:
    verb_endings: WordList


@dataclass(frozen=True, kw_only=True)
class VectorVerbs:
    after_stem: WordSet
    not_stems: WordSet = WordSet()
    infinitive_endings: WordList = WordList()
    after_infinitive: WordSet = WordSet()


@dataclass(frozen=True, kw_only=True)
class ChangeOfState:
    forms: WordSet
    before: WordSet


@dataclass(frozen=True, kw_only=True)
class Enclitics:
    """Pronouns that are written on to a verb, each with its relation."""

    pronouns: dict[str, str]
    after_endings: WordList
    after_forms: WordSet = WordSet()
    stress_marks: dict[str, str] = field(default_factory=dict)
    kept_stress: WordList = WordList()
    lost_letters: dict[str, str] = field(default_factory=dict)
    spare_forms: WordSet = WordSet()
    spare_endings: WordList = WordList()


@dataclass(frozen=True, kw_only=True)
class WordRule:
    """A named rule, and the words that it is tried on. An empty list lets any word through."""

    rule: WordRuleName
    forms: WordSet = WordSet()
    endings: WordList = WordList()
    upos: tuple[Upos, ...] = ()
    relations: tuple[str, ...] = ()
    spare_forms: WordSet = WordSet()
    spare_endings: WordList = WordList()
    articles: WordSet = WordSet()
    new_upos: Upos | None = None
    new_relation: str | None = None


@dataclass(frozen=True, kw_only=True)
class Conventions:
    light_verb_heads: LightVerbHeads | None = None
    noun_before_copula: NounBeforeCopula | None = None
    vector_verbs: VectorVerbs | None = None
    change_of_state: ChangeOfState | None = None
    tags: dict[Upos, WordSet] = field(default_factory=dict)
    contractions: dict[str, str] = field(default_factory=dict)
    enclitics: Enclitics | None = None
    parts: dict[str, str] = field(default_factory=dict)
    subtypes: WordSet = _USUAL_SUBTYPES
    words: tuple[WordRule, ...] = ()

    def own_relation(self, relation: str) -> str:
        """Without a subtype that the language lacks. UD asks `outer` of any second subject."""
        is_own = relation in self.subtypes or relation.endswith(":outer")
        return relation if is_own else relation.partition(":")[0]

    def tag_of(self, form: str) -> str | None:
        return next((upos for upos, forms in self.tags.items() if form in forms), None)


def read_conventions(folder: Path | None, verbs: Verbs) -> Conventions:
    if folder is None or not (path := folder / "conventions.toml").exists():
        return Conventions()
    file = TomlFile(path)
    with file.blamed():
        return _with_verb_forms(convert(file.settings, Conventions), verbs)


def _with_verb_forms(section: Any, verbs: Verbs) -> Any:
    """In the verb rules, a stem and a hyphen stand for all of that verb's forms."""
    changes = {}
    for key, value in vars(section).items():
        with within(key):
            if is_dataclass(value):
                changes[key] = _with_verb_forms(value, verbs)
            elif isinstance(value, WordSet):
                changes[key] = WordSet(form for entry in value for form in _forms(entry, verbs))
    return replace(section, **changes)


def _forms(entry: str, verbs: Verbs) -> frozenset[str]:
    if not entry.endswith("-"):
        return frozenset({entry})
    check_name(entry[:-1], verbs, "verb with the stem")
    return verbs[entry[:-1]]
