"""Finding a language: a built-in one by its code, or any other by its profile's path."""

from functools import cache
from pathlib import Path

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.language import Language
from cmtrees.languages.profiles import read_profile

_BUILT_IN = Path(__file__).parent


@cache
def load_language(code: str) -> Language:
    """A built-in language by its code, such as `hi`."""
    return read_profile(_BUILT_IN / code / "profile.toml")


def _codes() -> list[str]:
    return sorted(path.parent.name for path in _BUILT_IN.glob("*/profile.toml"))


def built_in_languages() -> list[Language]:
    return [load_language(code) for code in _codes()]


def load_pair(name: str) -> Language:
    """The language that is mixed with English: `en-hi`, `en-es`, or the path of a profile."""
    if str(name).lower().endswith(".toml"):
        language = read_profile(Path(name))
        if language.code == "en" or language.tag == "e":
            cause = "the code 'en' and the tag 'e' belong to English"
            raise InputError(name, None, cause, "Give the language a code and a tag of its own")
        return language
    known = [f"en-{code}" for code in _codes() if code != "en"]
    pair = str(name).lower().replace("_", "-")
    if pair not in known:
        hint = "English comes first. " if "-".join(reversed(pair.split("-"))) in known else ""
        raise CmtreesError(
            f"unknown pair {name!r}. {hint}Choose {' or '.join(known)}, "
            "or give the path of a .toml profile for another language."
        )
    return load_language(pair.removeprefix("en-"))
