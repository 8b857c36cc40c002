"""Finding a language: a built-in one by its code, or any other by its folder or profile."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.validation import read_settings
from cmtrees.languages.language import Language
from cmtrees.languages.profiles import PROFILE, read_language

Settings = TypeVar("Settings")

_BUILT_IN = Path(__file__).parent
EXPLAINED = _BUILT_IN / "explained"
"""A folder in which every key of every file has a comment."""


@cache
def load_language(code: str) -> Language:
    """A built-in language by its code, such as `hi`."""
    return read_language(_BUILT_IN / code)


@cache
def built_in_codes() -> list[str]:
    return sorted(p.parent.name for p in _BUILT_IN.glob(f"*/{PROFILE}") if p.parent != EXPLAINED)


def built_in_languages() -> list[Language]:
    return [load_language(code) for code in built_in_codes()]


def load_pair(name: PathLike) -> Language:
    """The language that is mixed with English: a built-in pair's name, a folder, or a profile."""
    if path := _own_path(name):
        return _load_own(path)
    pair, known = _spelled(name), _pairs()
    if pair not in known:
        hint = "English comes first. " if "-".join(reversed(pair.split("-"))) in known else ""
        raise CmtreesError(
            f"unknown pair {name!r}. {hint}Choose {', '.join(known)}, "
            "or give the path of another language's folder or .toml profile."
        )
    return load_language(pair.removeprefix("en-"))


def folder_settings(language: Language, file: str, kind: type[Settings]) -> Settings | None:
    """One of the optional files in the language's folder, if it has it."""
    path = language.folder / file if language.folder else None
    return read_settings(path, kind) if path and path.is_file() else None


def language_files(name: PathLike) -> list[Path]:
    """The user's files that `load_pair` and the later steps may read. A built-in pair has none."""
    path = _own_path(name)
    if path is None or not path.is_dir():
        return [path] if path else []
    # A corpus or an output may lie in the folder too.
    known = {file.name for code in built_in_codes() for file in (_BUILT_IN / code).iterdir()}
    return sorted(file for file in path.iterdir() if file.name in known and file.is_file())


def _own_path(name: PathLike) -> Path | None:
    """The folder or profile that `name` stands for. A built-in pair wins over a folder."""
    if _spelled(name) in _pairs() or not str(name):
        return None
    path = Path(name)
    if path.name == PROFILE and path.is_file():
        return path.parent
    return path if path.suffix.lower() == ".toml" or path.is_dir() else None


def _spelled(pair: PathLike) -> str:
    return str(pair).lower().replace("_", "-")


def _pairs() -> list[str]:
    return [f"en-{code}" for code in built_in_codes() if code != "en"]


def _load_own(path: Path) -> Language:
    language = read_language(path)
    if language.code == "en":
        cause = "the code 'en' belongs to English"
        raise InputError(path, None, cause, "Give the language a code of its own")
    if language.folder is None and language.code in built_in_codes():
        # A lone profile has no place for conventions, so it takes those of its language.
        model = load_language(language.code)
        language = replace(language, conventions=model.conventions, verbs=model.verbs)
    romanizer = language.romanizer
    if romanizer is None:
        alike = (one for one in built_in_languages() if one.script == language.script)
        romanizer = next((one.romanizer for one in alike), None)
    return replace(language, romanizer=romanizer or None)
