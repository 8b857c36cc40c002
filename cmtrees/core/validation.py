"""Settings in TOML, checked by msgspec against the dataclasses that will hold them."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from cmtrees.core.errors import CmtreesError, InputError, PathLike

Key = str | int
Settings = TypeVar("Settings")

_WANTED = {
    "str": "text in quotes", "bool": "true or false", "int": "a whole number",
    "float": "a number", "array": "a list", "object": "a section",
}  # fmt: skip


class WordList(tuple[str, ...]):
    """Written as one string, in any letter case, with `_` between the words of a phrase."""


class WordSet(frozenset[str]):
    """A `WordList` whose order does not matter."""


class SettingError(CmtreesError):
    """A faulty setting. `keys` lead to it from the top of its file."""

    def __init__(self, cause: str, cure: str, keys: tuple[Key, ...] = ()) -> None:
        super().__init__(cause, cure, keys)
        self.cause, self.cure, self.keys = cause, cure, keys

    def placed_cause(self) -> str:
        steps = (f".{key}" if isinstance(key, str) else f", item {key + 1}" for key in self.keys)
        return f"{''.join(steps)[1:]}: {self.cause}" if self.keys else self.cause

    def __str__(self) -> str:
        return f"{self.placed_cause()}. {self.cure}."


@contextmanager
def within(*keys: Key) -> Iterator[None]:
    """Blame any fault that is found here on the setting under `keys`."""
    try:
        yield
    except SettingError as error:
        raise SettingError(error.cause, error.cure, (*keys, *error.keys)) from None
    except CmtreesError as error:
        cause, _, cure = str(error).removesuffix(".").partition(". ")
        raise SettingError(cause, cure or "Check the settings", keys) from None


def check_name(name: object, known: Collection[str], what: str) -> None:
    if name not in list(known):
        close = get_close_matches(str(name), known, n=1)
        cure = f"Choose one of {', '.join(known)}" if known else "None is defined"
        cure = f"Perhaps you meant {close[0]!r}" if close else cure
        raise SettingError(f"there is no {what} {name!r}", cure)


def check_keys(values: Mapping[str, Any], known: Collection[str]) -> None:
    for key in values:
        with within(key):
            check_name(key, known, "setting")


def field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def convert(value: Any, kind: type[Settings]) -> Settings:
    """`value` as a `kind`. One item may stand for a list of one, and no number is below 0.

    msgspec passes over a dataclass's unknown keys, and does not say which key of a dictionary is
    at fault, so it is given one level at a time.
    """
    origin, arguments = get_origin(kind), get_args(kind)
    if NoneType in arguments:  # TOML has no null, so a value that is given is of the other type.
        return convert(value, arguments[0])
    if isinstance(value, dict) and is_dataclass(kind):
        value = convert_fields(value, kind)
    elif isinstance(value, dict) and origin is dict and arguments[1] is not Any:
        check_keys(value, get_args(arguments[0]) or value)
        value = {key: _entry(key, value[key], arguments[1]) for key in value}
    elif origin is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        value = [_entry(number, item, arguments[0]) for number, item in enumerate(items)]
    elif origin is Literal:
        check_name(value, arguments, "choice")
    elif type(value) in (int, float) and not 0 <= value < float("inf"):
        raise SettingError(f"it is {value}", "Give a number of 0 or more")
    try:
        return msgspec.convert(value, kind, dec_hook=_words)
    except msgspec.ValidationError as error:
        raise _in_plain_words(str(error), value, arguments) from None


def convert_fields(values: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Some of a dataclass's fields, each in its own type."""
    hints = get_type_hints(kind, include_extras=True)
    check_keys(values, hints)
    return {key: _entry(key, value, hints[key]) for key, value in values.items()}


def _entry(key: Key, value: Any, kind: Any) -> Any:
    with within(key):
        return convert(value, kind)


def _words(kind: type, text: Any) -> Any:
    if isinstance(text, kind):
        return text
    return kind(word.replace("_", " ") for word in msgspec.convert(text, str).lower().split())


def _in_plain_words(message: str, value: Any, arguments: tuple[Any, ...]) -> SettingError:
    if missing := re.search(r"missing required field `(\w+)`", message):
        return SettingError(f"{missing[1]} is missing", "Add it")
    cures = [one.description for one in arguments if isinstance(one, msgspec.Meta)]
    if wanted := re.match(r"Expected `(\w+)[^`]*`( of length \d+)?", message):
        cures.append(f"Give {_WANTED.get(wanted[1], wanted[1])}{wanted[2] or ''}")
    return SettingError(f"it is {repr(value)[:60]}", next(filter(None, cures), message))


class TomlFile:
    """A file of settings, which can say on which line one of them stands."""

    def __init__(self, path: PathLike) -> None:
        self.path = path
        try:
            text = unicodedata.normalize("NFC", Path(path).read_text("utf-8-sig"))
            self._lines, self.settings = text.split("\n"), tomllib.loads(text)
        except OSError as error:
            cause = f"it cannot be read ({error.strerror})"
            raise InputError(path, None, cause, "Check the path") from None
        except UnicodeDecodeError:
            raise InputError(path, None, "it is not UTF-8", "Save it as UTF-8") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(path, None, f"it is not TOML ({error})", "Mend that line") from None

    @contextmanager
    def blamed(self, overriding: tuple[Key, ...] = ()) -> Iterator[None]:
        """Give any fault this file's name and line. Settings under `overriding` win over others."""
        try:
            with within():
                yield
        except SettingError as error:
            keys = error.keys
            places = [
                (*top, *keys[:n]) for n in range(len(keys), 0, -1) for top in (overriding, ())
            ]
            line = next(filter(None, map(self._line_of, places)), None)
            raise InputError(self.path, line, error.placed_cause(), error.cure) from None

    def _line_of(self, keys: tuple[Key, ...]) -> int | None:
        """tomllib keeps no positions, so look for the line on which renaming moves the key."""
        *above, key = keys
        if isinstance(key, int):
            item = _under(self.settings, keys)
            return (
                self._line_of((*keys, next(iter(item))))
                if isinstance(item, dict) and item
                else None
            )
        written = re.compile(rf"(?<![\w-]){re.escape(key)}(?=[\"']?\s*[=.\]])")
        for index, line in enumerate(self._lines):
            if written.search(line):
                lines = [*self._lines[:index], written.sub("-", line), *self._lines[index + 1 :]]
                with suppress(tomllib.TOMLDecodeError):
                    if _under(tomllib.loads("\n".join(lines)), (*above, "-")) is not None:
                        return index + 1
        return None


def _under(settings: Any, keys: tuple[Key, ...]) -> Any:
    with suppress(LookupError, TypeError):
        for key in keys:
            settings = settings[key]
        return settings
    return None


def read_settings(path: PathLike, kind: type[Settings]) -> Settings:
    """A TOML file as the dataclass `kind`, whose `__post_init__` may raise a `CmtreesError`."""
    file = TomlFile(path)
    with file.blamed():
        return convert(file.settings, kind)
