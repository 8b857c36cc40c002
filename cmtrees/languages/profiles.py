"""What a language's `profile.toml` may say, and the `Language` that it makes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import regex

from cmtrees.core.errors import InputError
from cmtrees.core.tagsets import Upos
from cmtrees.core.validation import (
    SettingError,
    WordList,
    WordSet,
    check_name,
    field_names,
    read_settings,
    within,
)
from cmtrees.core.word_languages import tag_of_language
from cmtrees.languages.convention_rules import read_conventions
from cmtrees.languages.language import GrammarFacts, Identity, Language, Role
from cmtrees.languages.morphology import LightVerb, VerbTable
from cmtrees.languages.tokenizers import Tokenizer

PROFILE = "profile.toml"

_ROLES = tuple(role.value for role in Role if role not in (Role.CONTENT, Role.PUNCTUATION))
if TYPE_CHECKING:
    RoleName = str
else:
    RoleName = Literal[_ROLES]


@dataclass(frozen=True, kw_only=True)
class _Profile(Identity):
    function_words: dict[RoleName, WordList]
    tokenizer: Tokenizer = field(default_factory=Tokenizer)
    grammar: GrammarFacts = field(default_factory=GrammarFacts)
    upos: dict[RoleName, Upos] = field(default_factory=dict)
    content_words: dict[Upos, WordList] = field(default_factory=dict)
    endings: dict[Upos, WordList] = field(default_factory=dict)
    verbs: VerbTable = field(default_factory=VerbTable)
    light_verbs: dict[str, LightVerb] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, code in ("code", self.code), ("tag", self.tag or self.code):
            if not regex.fullmatch("[a-z]{1,3}", code):
                raise SettingError(f"it is {code!r}", "Use one to three letters, a to z", (key,))
        for key in "name", "function_words":
            if not getattr(self, key):
                raise SettingError("it is empty", "Fill it in", (key,))
        if self.tag == tag_of_language("en") and self.code != "en":
            raise SettingError(f"{self.tag!r} belongs to English", "Leave the tag out", ("tag",))
        if whole := [word for word in self.tokenizer.fused_words if " " not in word]:
            cause, keys = f"{whole[0]!r} has no space", ("tokenizer", "fused_words")
            raise SettingError(cause, "Put one where the word is to be cut", keys)
        for key, names in ("script", [self.script]), ("other_scripts", self.other_scripts):
            for name in names:
                try:
                    regex.compile(rf"\p{{Script={name}}}")
                except regex.error:
                    cause = f"{name!r} is not a Unicode script"
                    raise SettingError(cause, "Name one such as Latin or Greek", (key,)) from None
        with within("grammar", "lean_left"):
            for role in self.grammar.lean_left:
                check_name(role.replace(" ", "_"), _ROLES, "role")


def read_language(path: Path) -> Language:
    """The language in a folder, or in a lone profile."""
    folder = path.resolve() if path.is_dir() else None
    if folder and not (folder / PROFILE).is_file():
        raise InputError(path, None, f"it has no {PROFILE}", "Name a language's folder")
    profile = read_settings(path / PROFILE if folder else path, _Profile)
    light_verbs = tuple(profile.light_verbs.values())
    roles: dict[str, tuple[Role, ...]] = {}
    light_forms = [("light_verb", sorted(verb.forms)) for verb in light_verbs]
    for role, forms in (*profile.function_words.items(), *light_forms):
        roles.update({form: (*roles.get(form, ()), Role(role)) for form in forms})
    content_words = {
        stem + ending: "VERB"
        for verb in light_verbs
        for stem in verb.all_stems
        for ending in filter(None, verb.by_ending)
    }
    for upos, words in profile.content_words.items():
        content_words.update(dict.fromkeys(words, upos))
    lean_left = WordSet(Role(role.replace(" ", "_")) for role in profile.grammar.lean_left)
    plain = {name: getattr(profile, name) for name in field_names(Identity)} | vars(profile.grammar)
    plain |= {"tag": tag_of_language(profile.code, profile.tag), "lean_left": lean_left}
    verbs = profile.verbs.forms(light_verbs)
    return Language(
        **plain,
        tokenize=profile.tokenizer,
        function_words=roles,
        upos={Role(role): upos for role, upos in profile.upos.items()},
        content_words=content_words,
        endings={upos: tuple(endings) for upos, endings in profile.endings.items()},
        light_verbs=light_verbs,
        verbs=verbs,
        lemma_ending=profile.verbs.lemma_ending,
        conventions=read_conventions(folder, verbs),
        folder=folder,
    )
