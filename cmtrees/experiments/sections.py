"""Checking a TOML section against the fields of a dataclass."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, fields
from difflib import get_close_matches
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from cmtrees.core.errors import CmtreesError

Section = TypeVar("Section")

_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    dict: "a section",
}


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place before the message of any fault that is found there."""
    try:
        yield
    except CmtreesError as error:
        raise CmtreesError(f"{place}: {error}") from None


def check_name(name: object, known: Collection[str], what: str) -> None:
    if name not in list(known):
        close = get_close_matches(str(name), known, n=1)
        cure = f"Choose one of {', '.join(known)}." if known else "None is defined."
        raise CmtreesError(
            f"there is no {what} {name!r}. {f'Did you mean {close[0]!r}?' if close else cure}"
        )


def field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def checked(kind: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """The values in the types of `kind`'s fields. One item may stand for a list of one."""
    hints = get_type_hints(kind)
    for name in values:
        check_name(name, hints, "setting")
    return {name: as_type(name, value, hints[name]) for name, value in values.items()}


def build(kind: type[Section], values: Mapping[str, Any]) -> Section:
    given = checked(kind, values)
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name not in given and field.default is field.default_factory is MISSING:
            raise CmtreesError(f"{field.name} is missing. Add it.")
    return kind(**given)


def as_type(name: str, value: Any, hint: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return as_type(name, value, arguments[0])
    if origin is tuple:
        items = value if isinstance(value, list) else [value]
        if ... not in arguments and len(items) != len(arguments):
            raise CmtreesError(f"{name} is {value!r}. Give a list of {len(arguments)}.")
        return tuple(as_type(name, item, arguments[0]) for item in items)
    if origin is Literal:
        check_name(value, arguments, name.replace("_", " "))
        return value
    if hint is float and type(value) is int:
        return float(value)
    if hint is not Any and type(value) is not (origin or hint):
        wanted = _KINDS.get(origin or hint, "another kind of value")
        raise CmtreesError(f"{name} is {repr(value)[:60]}. Give {wanted}.")
    if type(value) in (int, float) and not 0 <= value < float("inf"):
        raise CmtreesError(f"{name} is {value}. Give a number of 0 or more.")
    return value
