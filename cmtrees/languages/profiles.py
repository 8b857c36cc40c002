"""Profile files, which describe a language in TOML."""

import difflib
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, NoReturn

import regex

from cmtrees.core.errors import InputError
from cmtrees.core.formats.files import read_lines
from cmtrees.core.language import Language, LightVerb, Role
from cmtrees.core.tagsets import UPOS_TAGS
from cmtrees.core.tokenizers import Tokenizer

_ROLES = [role.value for role in Role if role not in (Role.CONTENT, Role.PUNCTUATION)]
_REQUIRED = ("code", "name", "tag", "script")
_WORD_SETS = ("case_markers", "genitives", "contractions", "copulas", "free_pronouns")
_SCHEMA: dict[str, Any] = {
    **dict.fromkeys((*_REQUIRED, "translator", "translator_prefix"), str),
    "tokenizer": {
        setting.name: list if isinstance(setting.default, tuple) else type(setting.default)
        for setting in fields(Tokenizer)
    },
    "function_words": dict.fromkeys(_ROLES, str),
    "upos": dict.fromkeys(_ROLES, str),
    "content_words": dict.fromkeys(UPOS_TAGS, str),
    "endings": dict.fromkeys(UPOS_TAGS, str),
    "grammar": {
        **dict.fromkeys((*_WORD_SETS, "lean_left", "oblique_endings", "plural_endings"), str),
        "drops_subjects": bool,
    },
    "light_verbs": dict,
}
_LIGHT_VERB_SCHEMA = dict.fromkeys(("forms", "stems", "endings", "after_stem"), str)
_TYPE_NAMES = {str: "a string", bool: "true or false", list: "a list of strings", dict: "a table"}


def read_profile(path: Path) -> Language:
    return _Profile(path).language()


def _words(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.lower().split()]


class _Profile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = [unicodedata.normalize("NFC", line) for _, line in read_lines(path)]
        try:
            self.table = tomllib.loads("\n".join(self.lines))
        except tomllib.TOMLDecodeError as error:
            raise InputError(path, None, f"it is not TOML ({error})", "Mend that line") from None

    def refuse(self, key: str, cause: str, cure: str) -> NoReturn:
        setting = regex.compile(rf"\s*\[?[\"']?{regex.escape(key)}\b")
        line = next((n for n, text in enumerate(self.lines, 1) if setting.match(text)), None)
        raise InputError(self.path, line, cause, cure)

    def check_choice(self, key: str, value: str, valid: Iterable[str]) -> None:
        valid = list(valid)
        if value not in valid:
            near = difflib.get_close_matches(value, valid, 1)
            cure = f"Write {near[0]!r}" if near else f"Choose from {', '.join(valid)}"
            self.refuse(key, f"{value!r} is not known here", cure)

    def check_table(self, table: dict[str, Any], schema: dict[str, Any]) -> None:
        for key, value in table.items():
            self.check_choice(key, key, schema)
            kind = dict if isinstance(schema[key], dict) else schema[key]
            items = value if isinstance(value, list) else ()
            if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
                self.refuse(key, f"{key} has the wrong type", f"Make it {_TYPE_NAMES[kind]}")
            if isinstance(schema[key], dict):
                self.check_table(value, schema[key])

    def check(self) -> None:
        table = self.table
        self.check_table(table, _SCHEMA)
        for key in (*_REQUIRED, "function_words"):
            if not table.get(key):
                self.refuse(key, f"the profile has no {key}", "Add it")
        for key in ("code", "tag"):
            if not regex.fullmatch("[a-z]{1,3}", table[key]):
                self.refuse(key, f"the {key} is {table[key]!r}", "Use one to three letters, a to z")
        try:
            regex.compile(rf"\p{{Script={table['script']}}}")
        except regex.error:
            cause = f"{table['script']!r} is not a Unicode script"
            self.refuse("script", cause, "Name one such as Latin or Devanagari")
        for role in table.get("grammar", {}).get("lean_left", "").split():
            self.check_choice("lean_left", role, _ROLES)
        for role, upos in table.get("upos", {}).items():
            self.check_choice(role, upos, UPOS_TAGS)

    def light_verb(self, name: str, table: Any) -> LightVerb:
        if not isinstance(table, dict) or set(_LIGHT_VERB_SCHEMA) - set(table):
            cure = f"Give it {', '.join(_LIGHT_VERB_SCHEMA)}"
            self.refuse("light_verbs", f"the light verb {name!r} is incomplete", cure)
        self.check_table(table, _LIGHT_VERB_SCHEMA)
        endings = [entry.removeprefix("-").split("=") for entry in _words(table["endings"])]
        if any(len(entry) != 2 or not entry[1] for entry in endings):
            self.refuse("endings", "an entry of endings is malformed", "Write each as -ending=form")
        return LightVerb(
            forms=frozenset(_words(table["forms"])),
            stems=frozenset(_words(table["stems"])),
            endings=dict(endings),
            after_stem=frozenset(_words(table["after_stem"])),
        )

    def language(self) -> Language:
        self.check()
        table, grammar = self.table, self.table.get("grammar", {})
        light_verbs = [self.light_verb(*entry) for entry in table.get("light_verbs", {}).items()]
        roles: dict[str, tuple[Role, ...]] = {}
        listed = [(role, _words(forms)) for role, forms in table["function_words"].items()]
        for role, forms in listed + [("light_verb", sorted(verb.forms)) for verb in light_verbs]:
            roles.update({form: (*roles.get(form, ()), Role(role)) for form in forms})
        content_words = {
            stem + ending: "VERB"
            for verb in light_verbs
            for stem in verb.stems
            for ending in verb.endings
            if ending
        }
        for upos, text in table.get("content_words", {}).items():
            content_words.update(dict.fromkeys(_words(text), upos))
        tokenizer: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value
            for key, value in table.get("tokenizer", {}).items()
        }
        word_sets: dict[str, Any] = {k: frozenset(_words(grammar.get(k, ""))) for k in _WORD_SETS}
        return Language(
            code=table["code"],
            name=table["name"],
            tag=table["tag"],
            script=table["script"],
            tokenize=Tokenizer(**tokenizer),
            function_words=roles,
            lean_left=frozenset(map(Role, grammar.get("lean_left", "").split())),
            upos={Role(role): upos for role, upos in table.get("upos", {}).items()},
            content_words=content_words,
            endings={upos: tuple(_words(text)) for upos, text in table.get("endings", {}).items()},
            oblique_endings=tuple(_words(grammar.get("oblique_endings", ""))),
            plural_endings=tuple(_words(grammar.get("plural_endings", ""))),
            drops_subjects=grammar.get("drops_subjects", False),
            light_verbs=tuple(light_verbs),
            translator=table.get("translator"),
            translator_prefix=table.get("translator_prefix", ""),
            **word_sets,
        )
