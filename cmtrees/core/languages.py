"""Language profiles: all that the algorithms know about a language."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex

from cmtrees.core.errors import CmtreesError
from cmtrees.core.tokenizers import Tokenizer

_PROFILES = Path(__file__).parent / "profiles"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    tag: str
    script: str
    tokenize: Tokenizer
    function_words: dict[str, str]
    translator: str | None = None
    translator_prefix: str = ""

    def is_in_script(self, text: str) -> bool:
        """Whether the text has a letter of this language's script."""
        return bool(regex.search(rf"\p{{Script={self.script}}}", text))


@cache
def load_language(code: str) -> Language:
    table = tomllib.loads((_PROFILES / f"{code}.toml").read_text(encoding="utf-8"))
    settings = {
        k: tuple(v) if isinstance(v, list) else v for k, v in table.pop("tokenizer").items()
    }
    words = {w: k for k, v in table.pop("function_words").items() for w in v.split()}
    return Language(**table, tokenize=Tokenizer(**settings), function_words=words)


def built_in_languages() -> list[Language]:
    return [load_language(path.stem) for path in sorted(_PROFILES.glob("*.toml"))]


def load_pair(name: str) -> Language:
    """The language that a pair such as `en-hi` mixes with English."""
    known = [f"en-{language.code}" for language in built_in_languages() if language.code != "en"]
    if name.lower() not in known:
        raise CmtreesError(f"unknown pair {name!r}. Choose one of {', '.join(known)}.")
    return load_language(name.lower().removeprefix("en-"))
