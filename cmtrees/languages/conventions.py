"""Reading a language's `conventions.toml`."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import Any

from cmtrees.core.validation import TomlFile, WordSet, check_name, convert, within
from cmtrees.languages.convention_rules import Conventions

Verbs = Mapping[str, frozenset[str]]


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
