"""A sentence pair on its way through the pipeline, and what becomes of it."""

from dataclasses import dataclass

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.trees import Tree

Link = tuple[int, int]
"""The 0-based positions of an English word and of a word of the translation."""

NO_LANGUAGE = "other"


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


@dataclass(frozen=True, slots=True)
class SentencePair:
    """Tokens of both sides, with whatever analyses are known so far.

    `line` is the pair's 1-based place in the input. `tree` and `dependencies` are English.
    """

    english: tuple[str, ...]
    translation: tuple[str, ...]
    tree: Tree | None = None
    links: tuple[Link, ...] | None = None
    dependencies: DependencyTree | None = None
    line: int = 1


@dataclass(frozen=True, slots=True)
class Skipped:
    """A pair that yields nothing.

    The summary counts by `reason`, a short fixed phrase. `faulty` marks a fault in the input,
    whose `detail` names the file, the line, the cause and the cure.
    """

    line: int
    reason: str
    detail: str = ""
    faulty: bool = False


@dataclass(frozen=True, slots=True)
class MixedSentence:
    """A generated sentence with its provenance.

    `languages` holds a language code or `NO_LANGUAGE` for each token. `origins` holds the code of
    the sentence that a token came from and its position there, or None for an added token.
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
