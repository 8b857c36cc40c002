"""Settings in TOML, checked by pydantic against the dataclasses that will hold them.

Only pydantic's core is imported, as the rest would add a tenth of a second to every command.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic_core import CoreSchema, ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as schemas

from cmtrees.core.errors import CmtreesError, InputError, PathLike

Key = str | int
Settings = TypeVar("Settings")

_PLAIN: dict[Any, CoreSchema] = {
    Any: schemas.any_schema(),
    str: schemas.str_schema(strict=True),
    bool: schemas.bool_schema(strict=True),
    int: schemas.int_schema(strict=True, ge=0),
    float: schemas.float_schema(strict=True, ge=0, allow_inf_nan=False),
}
_WANTED = {
    "string_type": "text in quotes", "bool_type": "true or false", "int_type": "a whole number",
    "float_type": "a number", "dict_type": "a section",
    "too_short": "a list of length {min_length}", "too_long": "a list of length {max_length}",
    "greater_than_equal": "a number of 0 or more", "finite_number": "a number of 0 or more",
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
    """`value` as a `kind`. One item may stand for a list of one, and no number is below 0."""
    try:
        return _validator(kind).validate_python(value)  # type: ignore[arg-type]
    except ValidationError as error:
        # A mistyped key is also why another is missing.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] == "missing")
        raise _in_plain_words(faults[0]) from None


def convert_fields(values: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Some of a dataclass's fields, each in its own type."""
    hints, found = get_type_hints(kind), {}
    check_keys(values, hints)
    for key, value in values.items():
        with within(key):
            found[key] = convert(value, hints[key])
    return found


@cache
def _validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(_schema(kind))


def _schema(kind: Any) -> CoreSchema:
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:  # TOML has no null, so a value that is given is of the other type.
        return _schema(parts[0])
    if kind in (WordList, WordSet):
        return _then(_PLAIN[str], lambda t: kind(w.replace("_", " ") for w in t.lower().split()))
    if origin is re.Pattern:
        return _then(_PLAIN[str], _compiled)
    if origin is Literal:
        return _then(_PLAIN[Any], lambda name: check_name(name, parts, "choice"))
    if origin is tuple:
        items = [_schema(part) for part in parts if part is not ...]
        listed = _then(_PLAIN[Any], lambda one: one if isinstance(one, list | tuple) else [one])
        if ... in parts:
            return schemas.chain_schema([listed, schemas.tuple_variable_schema(items[0])])
        sized = schemas.list_schema(min_length=len(items), max_length=len(items))
        return schemas.chain_schema([listed, sized, schemas.tuple_schema(items)])
    if origin is dict:
        return _section(get_args(parts[0]), schemas.dict_schema(None, _schema(parts[1])))
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        keys = {
            one.name: schemas.typed_dict_field(
                _schema(hints[one.name]), required=one.default is one.default_factory is MISSING
            )
            for one in fields(kind)
        }
        return _then(_section(keys, schemas.typed_dict_schema(keys)), lambda own: kind(**own))  # type: ignore[operator]
    return _PLAIN[kind]


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise SettingError(f"{pattern!r}: {error}", "Give a regular expression") from None


def _section(keys: Collection[str], schema: CoreSchema) -> CoreSchema:
    """One that has only these keys, or any if none is named."""
    known = _then(schemas.dict_schema(), lambda values: check_keys(values, keys or values))
    return schemas.chain_schema([known, schema])


def _then(schema: CoreSchema, step: Callable[[Any], Any]) -> CoreSchema:
    """The step checks the value, or gives another in its place."""

    def run(value: Any) -> Any:
        try:
            with within():
                return value if (changed := step(value)) is None else changed
        except SettingError as error:
            raise ValueError(error) from None  # the kind to which pydantic adds the place

    return schemas.no_info_after_validator_function(run, schema)


def _in_plain_words(fault: ErrorDetails) -> SettingError:
    keys, details = fault["loc"], fault.get("ctx", {})
    if fault["type"] == "value_error":
        (own,) = details["error"].args
        return SettingError(own.cause, own.cure, (*keys, *own.keys))
    if fault["type"] == "missing":
        return SettingError(f"{keys[-1]} is missing", "Add it", keys[:-1])
    wanted = _WANTED.get(fault["type"])
    cure = f"Give {wanted.format(**details)}" if wanted else fault["msg"]
    return SettingError(f"it is {repr(fault['input'])[:60]}", cure, keys)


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
