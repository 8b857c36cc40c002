"""`cmtrees.parse` and `cmtrees.tokenize`: raw text and tables in, sentences out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, ClassVar

from cmtrees.core import notebook
from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import NO_LANGUAGE, Fields, Skipped, Tags, tag_cells
from cmtrees.core.rows import ResultRow, row_cells, short_repr
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import language_misc
from cmtrees.io import objects
from cmtrees.io.columns import text_column
from cmtrees.io.entries import Entry, Notes, Reading
from cmtrees.io.headers import SAMPLED_ROWS
from cmtrees.io.sentences import cell_words
from cmtrees.languages.language import Language
from cmtrees.parsers import Parser, load_parser
from cmtrees.parsers.sentences import find_language, input_sentences
from cmtrees.pipeline.parse import (
    Parsed,
    choose_format,
    choose_tokenizer,
    default_model,
    parse_sentences,
)
from cmtrees.pipeline.parse_output import parse_results, phrase_tree
from cmtrees.pipeline.reading import ColumnNames, make_reading

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_load_parser: Any = lru_cache(maxsize=2)(load_parser)
# A user's columns of these names hold what was parsed, so the results say the same.
_READ_AS_RESULTS = ("text", "tokens", "languages", "tags", "brackets")


@dataclass(frozen=True, slots=True, repr=False)
class ParsedSentence(ResultRow):
    """A sentence with its parse. `dependencies` is None if the model gives phrases."""

    line: int
    text: str
    words: tuple[Word, ...]
    tree: Tree | None
    dependencies: DependencyTree | None = None
    confidence: float | None = None
    fields: Fields = field(default_factory=dict, compare=False)
    tags: Tags | None = None

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple(word.form for word in self.words)

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(word.language or NO_LANGUAGE for word in self.words)

    def to_spacy(self, vocab: Vocab | None = None) -> Doc:
        return DependencyTree(self.words).to_spacy(vocab)

    def _cells(self) -> dict[str, Any]:
        arcs = self.dependencies
        results = {
            "line": self.line,
            "text": self.text,
            "tokens": self.tokens,
            "languages": self.languages,
            "upos": [word.upos for word in self.words],
            "heads": arcs and arcs.heads(),
            "relations": arcs and [word.deprel for word in arcs.words],
            "tree": self.tree and str(self.tree),
            "confidence": self.confidence,
            **tag_cells(self.tags, self.tokens),
            "skipped": None,
        }
        return row_cells(self.fields, results)

    def _repr_svg_(self) -> str | None:
        drawn = self.dependencies or self.tree
        return notebook.drawer(drawn) if drawn else None

    def __repr__(self) -> str:
        return short_repr(self, self.text)


class Unparsed(Skipped):
    __slots__ = ()
    RESULTS: ClassVar[tuple[str, ...]] = tuple(ParsedSentence(0, "", (), None))


def tokenize(text: str, *, pair: str | None = None, language: str | None = None) -> list[str]:
    """The tokens that `parse` would give: of mixed text with `pair`, else of one `language`."""
    split = choose_tokenizer(pair=pair, language=language, tokenized=False)
    return list(cell_words(objects.plain_cell(text), split, Notes())[0])


def parse(
    data: Any,
    *,
    pair: str | None = None,
    dependencies: bool = False,
    columns: ColumnNames = None,
    tokenized: bool = False,
    split_sentences: bool = False,
    model: str | os.PathLike[str] | Parser[Any] | None = None,
    language: str | None = None,
    device: str | None = None,
) -> Any:
    """A `ParsedSentence` for each sentence, or a `Skipped` in its place.

    One string or one row gives one result, a list or a table gives a list, and an iterator gives
    a stream. With `split_sentences`, a post gives a result for each of its sentences, so one
    string gives a list too. A sentence is text or a list of tokens. Without `pair`, the text is
    English.
    """
    split = choose_tokenizer(pair=pair, language=language, tokenized=tokenized)
    unmixed = None if pair else find_language(language or "en")
    reading = make_reading(pair, columns)
    if isinstance(data, os.PathLike):
        raise CmtreesError(f"{data} is a file. Load it as a table, or give it to `cmtrees parse`.")
    is_one = isinstance(data, str | bytes) or not isinstance(data, Iterable)
    items = [data] if is_one else objects.records(data)
    is_one = is_one or (isinstance(data, Mapping) and objects.is_one_row(data))
    entries = _entries(items, unmixed, reading)
    sentences = input_sentences(entries, split, reading, split=split_sentences)
    # A table whose text cannot be told is refused before the wait for a model.
    sentences = chain(list(islice(sentences, 1)), sentences)

    model = model or default_model("conllu" if dependencies else "trees", mixed=pair is not None)
    if isinstance(model, str | os.PathLike):
        model = _load_parser(model, pair=pair, device=device)
    if dependencies and choose_format(model, None) == "trees":
        raise CmtreesError("this model gives no dependencies. Name one from `cmtrees train pat`.")
    results = (_result(one, unmixed, split_sentences) for one in parse_sentences(model, sentences))
    if is_one and not split_sentences:
        return next(results)
    return list(results) if isinstance(items, Sized) else results


def _entries(items: Iterable[Any], language: Language | None, reading: Reading) -> Iterator[Entry]:
    rest = iter(items)
    head = list(islice(rest, SAMPLED_ROWS))
    if any(isinstance(item, Mapping) for item in head):
        return objects.row_entries(chain(head, rest), [text_column(language)], reading)
    if head and reading.columns:
        raise CmtreesError("the input has no columns to choose among. Leave out `columns`.")
    return (objects.sentence_entry(line, one) for line, one in enumerate(chain(head, rest), 1))


def _result(parsed: Parsed, unmixed: Language | None, is_cut: bool) -> ParsedSentence | Skipped:
    given = parsed.sentence
    fields = {
        name: cell
        for name, cell in given.row.items()
        if name in given.fields or name not in _READ_AS_RESULTS
    }
    if parsed.fault:
        return Unparsed(given.line, "cannot be parsed", str(parsed.fault), True, fields)
    if given.content is None:
        return Unparsed(given.line, "no text", fields=fields)
    found = parse_results(parsed, unmixed.code if unmixed else None)
    arcs = parsed.tree if isinstance(parsed.tree, DependencyTree) else None
    described = zip((arcs or given.content).words, found["upos"], found["languages"], strict=True)
    words = tuple(_described(*one) for one in described)
    tree = phrase_tree(parsed.tree)
    arcs = arcs and replace(arcs, words=words)
    cell = None if "text" in given.fields or is_cut else given.row.get("text")
    text = cell if isinstance(cell, str) and not given.tags else given.content.text
    return ParsedSentence(
        given.line, text, words, tree, arcs, found["confidence"], fields, given.tags
    )


def _described(word: Word, upos: str, code: str) -> Word:
    if word.language or code == NO_LANGUAGE:
        return replace(word, upos=upos)
    items = language_misc(code), word.misc
    return replace(word, upos=upos, misc="|".join(item for item in items if item != "_"))
