"""A sentence pair on its way through the pipeline, and what becomes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from cmtrees.core.dependencies import DependencyTree, Multiword
from cmtrees.core.rows import ResultRow, row_cells, short_repr
from cmtrees.core.spacing import plain_text
from cmtrees.core.trees import Tree

Link = tuple[int, int]
"""The 0-based positions of an English word and of a word of the translation."""

NO_LANGUAGE = "other"
MIXED = "mixed"
"""The label of an English word with the other language's affixes."""


class ScoredLink(tuple[int, int]):
    """A link that also holds how sure its aligner is, from 0 to 1. It equals the plain link."""

    score: float


def scored_link(english: int, translation: int, score: float) -> ScoredLink:
    link = ScoredLink((english, translation))
    # Rounded as it is written, so that links read back from a file give the same sentences.
    link.score = round(score, 2)
    return link


def link_score(link: Link) -> float:
    """A link without a score, such as one that a person made, is trusted wholly."""
    return link.score if isinstance(link, ScoredLink) else 1.0


Fields = Mapping[str, object]
"""Cells of the input by their columns' names, unchanged."""

NO_FIELDS: Fields = {}


class Bracket(NamedTuple):
    """A labelled stretch of tokens, such as `[SL:DATE_TIME at nine ]`. `end` is past its last."""

    start: int
    end: int
    label: str


class Tags(NamedTuple):
    """What a dataset says of a sentence's tokens.

    Each of `columns` has a tag for every token, and its name in `names`. `spans` may nest, and
    come in the order in which their brackets open. A pair's tags are those of its English, unless
    they are `of_translation`.
    """

    names: tuple[str, ...] = ()
    columns: tuple[tuple[str, ...], ...] = ()
    spans: tuple[Bracket, ...] = ()
    of_translation: bool = False

    def by_token(self) -> list[str] | list[tuple[str, ...]]:
        """Each token's tag, or its tags if there are several columns."""
        if len(self.columns) == 1:
            return list(self.columns[0])
        return list(zip(*self.columns, strict=True))


def format_brackets(tokens: Sequence[str], spans: Sequence[Bracket]) -> str:
    pieces: list[str] = []
    waiting, ends = list(reversed(spans)), list[int]()
    for place in range(len(tokens) + 1):
        while (ends and ends[-1] <= place) or (waiting and waiting[-1].start == place):
            if ends and ends[-1] <= place:
                ends.pop()
                pieces.append("]")
            else:
                ends.append(waiting[-1].end)
                label = waiting.pop().label
                pieces.append(f"[{label}" if ":" in label else f"[{label} :")
        pieces += tokens[place : place + 1]
    return " ".join(pieces)


def tag_cells(tags: Tags | None, tokens: Sequence[str]) -> dict[str, object]:
    """`tags` and `brackets`, each None if the input had none."""
    return {
        "tags": tags.by_token() if tags and tags.columns else None,
        "brackets": format_brackets(tokens, tags.spans) if tags and tags.spans else None,
    }


class UnknownLine(int):
    """The line of a pair that was given none. It is 1 until a job numbers it by its place."""


_NO_LINE = UnknownLine(1)


@dataclass(frozen=True, slots=True)
class SentencePair:
    """Tokens of both sides, with whatever analyses are known so far.

    `line` is the pair's 1-based place in the input. `tree`, `dependencies` and `tags` are those
    of the English, or of the translation where `english` is empty. `row` is the input's whole
    record, and `fields` its columns besides the pair.
    `multiwords` holds each side's multiword tokens, if it came from CoNLL-U.
    """

    english: tuple[str, ...]
    translation: tuple[str, ...]
    tree: Tree | None = None
    links: tuple[Link, ...] | None = None
    dependencies: DependencyTree | None = None
    line: int = _NO_LINE
    fields: Fields = field(default_factory=dict, compare=False)
    tags: Tags | None = None
    row: Fields = field(default_factory=dict, compare=False, repr=False)
    multiwords: tuple[tuple[Multiword, ...], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Skipped(ResultRow):
    """A pair that yields nothing.

    The summary counts by `reason`, a short fixed phrase. `faulty` marks a fault in the input,
    whose `detail` names the file, the line, the cause and the cure.
    """

    line: int
    reason: str
    detail: str = ""
    faulty: bool = False
    fields: Fields = field(default_factory=dict, compare=False, repr=False)

    RESULTS: ClassVar[tuple[str, ...]] = (
        "line", "text", "tokens", "languages", "tree", "english", "translation", "theory", "score",
        "tags", "brackets", "skipped",
    )  # fmt: skip
    """The cells of the sentences that it stands among."""

    def _cells(self) -> dict[str, Any]:
        own = {"line": self.line, "skipped": self.reason}
        return row_cells(self.fields, dict.fromkeys(self.RESULTS) | own)


@dataclass(frozen=True, slots=True, repr=False)
class MixedSentence(ResultRow):
    """A generated sentence with its provenance.

    `languages` holds a language code, `NO_LANGUAGE` or `MIXED` for each token. `origins` holds the
    code of the sentence that a token came from and its position there, or None for an added one.
    `fields` are its pair's, and `tags` are its pair's moved onto these tokens.
    """

    line: int
    tokens: tuple[str, ...]
    languages: tuple[str, ...]
    origins: tuple[tuple[str, int] | None, ...]
    tree: Tree
    english: tuple[str, ...]
    translation: tuple[str, ...]
    links: tuple[Link, ...]
    theory: str
    dependencies: DependencyTree | None = None
    score: float | None = None
    fields: Fields = field(default_factory=dict, compare=False)
    tags: Tags | None = None
    multiwords: tuple[Multiword, ...] = field(default=(), compare=False)
    style: str = "plain"

    @property
    def text(self) -> str:
        """The sentence as it would be written."""
        return plain_text(self)

    def _cells(self) -> dict[str, Any]:
        results = {name: getattr(self, name, None) for name in Skipped.RESULTS}
        own = {"tree": str(self.tree), **tag_cells(self.tags, self.tokens)}
        return row_cells(self.fields, results | own)

    def __repr__(self) -> str:
        return short_repr(self, self.text)
