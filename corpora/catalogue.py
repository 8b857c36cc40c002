"""The public corpora: who made each, under which licence, and where its files are pinned."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cmtrees.corpora.splits import SPLITS


class Pin(NamedTuple):
    """A file at one commit of its makers' GitHub repository."""

    repository: str
    commit: str
    path: str
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """An entry of catalogue.toml. A `development` set may guide choices, but is not trained on."""

    name: str
    kind: str
    about: str
    makers: str
    licence: str
    folder: str
    development: bool = False
    files: str | None = None
    parts: Mapping[str, str] = field(default_factory=dict)
    languages: Mapping[str, str] = field(default_factory=dict)
    sides: Sequence[Sequence[str]] = ()
    # Two words. Files whose names differ by them are near twins, line by line.
    twins: Sequence[str] = ()
    # Only the English text after this mark is translated.
    context_mark: str | None = None
    # The makers' Markdown list of each split's documents.
    split_list: str | None = None
    # Of a treebank that is partly a development set, the sentences that may be trained on.
    only: Literal["odd", "masked"] | None = None
    # What the user must fetch, for a corpus with no fixed version to pin.
    by_hand: str | None = None

    @property
    def is_parallel_text(self) -> bool:
        return self.kind == "parallel text"

    def part_names(self) -> tuple[str, ...]:
        return SPLITS if self.is_parallel_text or self.split_list else tuple(self.parts)

    def side_files(self, code: str) -> list[list[str]]:
        name = self.languages[code]
        return [[file.format(code=code, name=name) for file in files] for files in self.sides]

    def pins(self) -> dict[str, Pin]:
        """The pinned files in the corpus's folder, by their names there."""
        start = f"{self.folder}/"
        return {
            place.removeprefix(start): pin
            for place, pin in _pins().items()
            if place.startswith(start)
        }

    def matching(self, pattern: str) -> list[str]:
        if self.by_hand:
            return [pattern]
        return [file for file in self.pins() if fnmatchcase(file, pattern)]

    def summary(self) -> dict[str, Any]:
        """Plain data, as `corpus list --json` prints it."""
        facts = ("name", "kind", "about", "makers", "licence", "development", "folder", "by_hand")
        sources = [f"{pin.repository}@{pin.commit}" for pin in self.pins().values()]
        return {
            **{fact: getattr(self, fact) for fact in facts},
            "pairs": [f"en-{code}" for code in self.languages],
            "parts": list(self.part_names()),
            "sources": list(dict.fromkeys(sources)),
        }


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))


@cache
def catalogue() -> dict[str, Corpus]:
    return {name: Corpus(name=name, **entry) for name, entry in _read("catalogue.toml").items()}


@cache
def _pins() -> dict[str, Pin]:
    return {
        f"{source['folder']}/{name}": Pin(
            source["repository"], source["commit"], f"{source['path']}/{name}".lstrip("/"), sha256
        )
        for source in _read("sources.toml")["sources"]
        for name, sha256 in source["files"].items()
    }
