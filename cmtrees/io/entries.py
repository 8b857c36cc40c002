"""What the reader is told, what it gives for each sentence, and what it has to say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.languages.language import Language

InputFormat = Literal["text", "table", "words", "trees", "conllu"]


class Content(Enum):
    """What a cell holds. Tokens, links and labels are a list, or a string with spaces."""

    TEXT = auto()
    TRANSLATION = auto()
    TAGGED = auto()
    BRACKETS = auto()
    TREE = auto()
    DEPENDENCIES = auto()
    LINKS = auto()
    LANGUAGES = auto()
    TAGS = auto()
    TIMES = auto()


Entries = Iterator[Sentence | None]
"""A file's entries, with None for a blank line."""


@dataclass
class Notes:
    """What the reader chose, mended and passed over. It is whole once the input is read."""

    choices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[InputError] = field(default_factory=list)
    """The first of those that were passed over."""
    table: str | None = None
    """If the input is a table: its separator, `jsonl` or `workbook`."""
    other_sheets: Sequence[str] = ()
    """Those of a workbook that hold something, and are not read."""
    has_mark: bool = False
    """Whether the input began with a byte-order mark."""

    def choose(self, path: PathLike, choice: str) -> None:
        self.choices.append(f"{'standard input' if str(path) == '-' else path}: {choice}")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read. `language` is the one that is mixed with `english`, if the user named it."""

    english: Language | None = None
    language: Language | None = None
    known: Sequence[Language] = ()
    columns: Sequence[str] = ()
    input_format: InputFormat | None = None
    notes: Notes = field(default_factory=Notes)
    lenient: bool = False
    """Whether a corpus's malformed sentence is noted and passed over, and not raised."""
