"""A sentence pair on its way through the pipeline, and what becomes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from cmtrees.core.dependencies import DependencyTree, Multiword, written_text
from cmtrees.core.rows import ResultRow, row_cells, short_repr
from cmtrees.core.spacing import Tokens, is_spaced_alike, joined_by_rule, with_spacing, write_tokens
from cmtrees.core.tagsets import split_label
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import NO_LANGUAGE

Link = tuple[int, int]
"""The 0-based positions of an English word and of a word of the translation."""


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


class UnrelatedLinks(tuple[Link, ...]):
    """The links of two sentences that their aligner does not take for translations."""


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


@dataclass(frozen=True, slots=True)
class SentencePair:
    """Tokens of both sides, with whatever analyses are known so far.

    `line` is the pair's 1-based place in the input, which every job gives to one that has none.
    `tree`, `dependencies` and `tags` are those of the English, or of the translation where
    `english` is empty. `row` is the input's whole record, and `fields` its other columns.
    `multiwords` holds each side's multiword tokens, if it came from CoNLL-U.
    `translation_dependencies` is the translation's own analysis, and `translation_tree` has the
    phrases of that. Without them, its syntax is projected from the English. With `arcs_only`, the
    analysis gives a sentence its dependencies, and has no say in its words or brackets.
    """

    english: tuple[str, ...]
    translation: tuple[str, ...]
    tree: Tree | None = None
    links: tuple[Link, ...] | None = None
    dependencies: DependencyTree | None = None
    line: int = None  # type: ignore[assignment]
    fields: Fields = field(default_factory=dict, compare=False)
    tags: Tags | None = None
    row: Fields = field(default_factory=dict, compare=False, repr=False)
    multiwords: tuple[tuple[Multiword, ...], ...] = field(default=(), compare=False, repr=False)
    translation_dependencies: DependencyTree | None = field(default=None, repr=False)
    translation_tree: Tree | None = field(default=None, compare=False, repr=False)
    arcs_only: bool = field(default=False, repr=False)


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
    `fields` are its pair's, and `tags` are its pair's moved onto these tokens. `confidence` says
    how far its trees can be trusted, from 0 to 1.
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
    confidence: float | None = None

    @property
    def text(self) -> str:
        """The sentence as it would be written: no space before a comma, a capital at the start."""
        if self.dependencies and _has_own_spacing(self):
            return written_text(self.dependencies)
        tokens, joined = written_tokens(self), joined_tokens(self)
        for one in reversed(_written_multiwords(self, tokens)):
            tokens[one.start : one.end] = [one.form]
            del joined[one.start : one.end - 1]
        return write_tokens(tokens, joined)

    def _cells(self) -> dict[str, Any]:
        results = {name: getattr(self, name, None) for name in Skipped.RESULTS}
        own = {"tree": str(self.tree), **tag_cells(self.tags, self.tokens)}
        return row_cells(self.fields, results | own)

    def __repr__(self) -> str:
        return short_repr(self, self.text)


def as_written(
    sentence: MixedSentence, tree: DependencyTree
) -> tuple[DependencyTree, Sequence[Multiword]]:
    """Its dependency tree and multiword tokens, with the capitals and spacing of its text."""
    if _has_own_spacing(sentence):
        return tree, sentence.multiwords
    tokens = written_tokens(sentence)
    words = (
        replace(word, form=form, misc=with_spacing(word.misc, joined=joined))
        for word, form, joined in zip(
            tree.words, tokens, (*joined_tokens(sentence), False), strict=True
        )
    )
    return replace(tree, words=tuple(words)), _written_multiwords(sentence, tokens)


def _has_own_spacing(sentence: MixedSentence) -> bool:
    """Whether its words stand where those of a treebank's sentence did."""
    tree, is_alone = sentence.dependencies, not sentence.english and sentence.style == "plain"
    return bool(is_alone and tree and written_text(tree) != " ".join(sentence.tokens))


def _written_multiwords(sentence: MixedSentence, tokens: Sequence[str]) -> list[Multiword]:
    found = []
    for one in sentence.multiwords:
        if (token := tokens[one.start]) != sentence.tokens[one.start]:
            words = [token[0] + word[1:] for word in one.words[:1]]
            one = one._replace(form=token[0] + one.form[1:], words=(*words, *one.words[1:]))
        found.append(one)
    return found


def joined_tokens(sentence: MixedSentence) -> list[bool]:
    """For each token but the last, whether the next follows it with no space.

    Neighbours keep the spacing that they had in their source, and a mark keeps its own beside
    another word. Rules decide the rest.
    """
    tokens = sentence.tokens
    tags = [split_label(tag)[0] for tag in sentence.tree.tags()] if sentence.english else None
    joined = joined_by_rule(tokens, tags)
    for place, new in enumerate(pairwise(tokens)):
        for own in 0, 1:
            code, position = sentence.origins[place + own] or (None, None)
            source = sentence.english if code == "en" else sentence.translation
            if position is None or not isinstance(source, Tokens):
                continue
            gap = position - own
            if 0 <= gap < len(source.joined) and is_spaced_alike(source[gap : gap + 2], new, own):
                joined[place] = source.joined[gap]
    return joined


def written_tokens(sentence: MixedSentence) -> list[str]:
    """With a capital at the start, and none that came from the start of the other side."""
    tokens = list(sentence.tokens)
    if not sentence.english or sentence.style != "plain" or sentence.theory == "none":
        return tokens
    tags = [split_label(tag)[0] for tag in sentence.tree.tags()]
    first = _first_word(sentence.tokens)
    starts = {True: _first_word(sentence.english), False: _first_word(sentence.translation)}
    for index, origin in enumerate(sentence.origins):
        token = tokens[index]
        began_its_side = origin is not None and origin[1] == starts[origin[0] == "en"]
        keeps_capital = tags[index] in ("NNP", "NNPS", "PROPN") or token == "I"
        if began_its_side and index != first and token.istitle() and not keeps_capital:
            tokens[index] = token.lower()
    if tokens[first].islower() and sentence.english[starts[True]][0].isupper():
        is_word = sentence.languages[first] != NO_LANGUAGE and "." not in tokens[first][:-1]
        tokens[first] = tokens[first][0].upper() + tokens[first][1:] if is_word else tokens[first]
    return tokens


def _first_word(tokens: tuple[str, ...]) -> int:
    return next((index for index, token in enumerate(tokens) if token[0].isalnum()), 0)
