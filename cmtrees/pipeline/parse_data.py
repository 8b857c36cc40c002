"""`cmtrees.parse` and `cmtrees.tokenize`: raw text and tables in, sentences out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, ClassVar

from cmtrees.core import notebook
from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import Fields, Skipped, Tags, tag_cells
from cmtrees.core.rows import ResultRow, row_cells, short_repr
from cmtrees.core.sentences import Sentence
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import NO_LANGUAGE, language_misc
from cmtrees.io import objects
from cmtrees.io.columns import Wanted
from cmtrees.io.entries import Notes, Reading
from cmtrees.io.headers import SAMPLED_ROWS
from cmtrees.io.sentences import cell_words
from cmtrees.parsers import Parser
from cmtrees.pipeline.parse import ParseJob, has_known_language
from cmtrees.pipeline.parse_output import parse_results, result_names
from cmtrees.pipeline.reading import ColumnNames
from cmtrees.pipeline.sentences import TextInput

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# A user's columns of these names hold what was parsed, so the results say the same.
_READ_AS_RESULTS = ("text", "tokens", "languages", "tags", "brackets")
_PARSE_RESULTS = result_names(arcs=True, lemmas=True)


class Unparsed(Skipped):
    RESULTS: ClassVar = ("line", "text", *_PARSE_RESULTS, "tags", "brackets", "skipped")


@dataclass(frozen=True, repr=False, eq=False)
class ParsedSentence(ResultRow):
    """A view of a sentence with its parse. `dependencies` is None if the model gives phrases."""

    _sentence: Sentence
    line: int
    text: str
    tree: Tree | None
    confidence: float | None
    fields: Fields
    tags: Tags | None

    @cached_property
    def words(self) -> tuple[Word, ...]:
        one = self._sentence
        return tuple(map(_described, one.words, one.upos, one.languages))

    @cached_property
    def dependencies(self) -> DependencyTree | None:
        """As `cmtrees parse` writes them: a token such as "del" is several words here."""
        arcs = self._sentence.dependencies
        is_split = arcs and len(arcs.words) > len(self.words)
        return replace(arcs, words=self.words) if arcs and not is_split else arcs

    @property
    def tokens(self) -> tuple[str, ...]:
        return self._sentence.tokens

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(word.language or NO_LANGUAGE for word in self.words)

    def to_spacy(self, vocab: Vocab | None = None) -> Doc:
        return DependencyTree(self.words).to_spacy(vocab)

    def _cells(self) -> dict[str, Any]:
        own = parse_results(self._sentence) | {"line": self.line, "text": self.text}
        own |= tag_cells(self.tags, self.tokens)
        return row_cells(self.fields, dict.fromkeys(Unparsed.RESULTS) | own)

    def _repr_svg_(self) -> str | None:
        return notebook.drawer(self.dependencies or self.tree)

    def __hash__(self) -> int:
        return hash((self.line, self.text))

    def __repr__(self) -> str:
        return short_repr(self, self.text)


def tokenize(text: str, *, pair: str | None = None, language: str | None = None) -> list[str]:
    """The tokens that `parse` would give: of mixed text with `pair`, else of one `language`."""
    split = TextInput(pair=pair, language=language).tokenize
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
    text = TextInput(
        pair=pair,
        language=language,
        columns=columns,
        tokenized=tokenized,
        split_sentences=split_sentences,
        checks_language=has_known_language(model, pair, language),
    )
    if isinstance(data, os.PathLike):
        raise CmtreesError(f"{data} is a file. Load it as a table, or give it to `cmtrees parse`.")
    is_one = isinstance(data, str | bytes) or not isinstance(data, Iterable)
    items = [data] if is_one else objects.records(data)
    is_one = is_one or (isinstance(data, Mapping) and objects.is_one_row(data))
    reading = text.reading()
    sentences = text.sentences(_entries(items, text.column, reading), reading)

    wanted: Any = "conllu" if dependencies else None
    job = ParseJob(text=text, model=model, device=device, output_format=wanted).settled()
    if dependencies and not job.parser.gives_dependencies:
        raise CmtreesError("this model gives no dependencies. Name one from `cmtrees train pat`.")
    results = (_result(one, split_sentences) for one in job.parse(sentences))
    if is_one and not split_sentences:
        return next(results)
    return list(results) if isinstance(items, Sized) else results


def _entries(items: Iterable[Any], column: Wanted, reading: Reading) -> Iterator[Sentence]:
    rest = iter(items)
    head = list(islice(rest, SAMPLED_ROWS))
    if any(isinstance(item, Mapping) for item in head):
        return objects.row_entries(chain(head, rest), [column], reading)
    if head and reading.columns:
        raise CmtreesError("the input has no columns to choose among. Leave out `columns`.")
    return (objects.sentence_entry(line, one) for line, one in enumerate(chain(head, rest), 1))


def _result(one: Sentence, is_cut: bool) -> ParsedSentence | Skipped:
    fields = {
        n: cell for n, cell in one.row.items() if n in one.fields or n not in _READ_AS_RESULTS
    }
    if one.fault:
        return Unparsed(one.line, "cannot be parsed", str(one.fault), True, fields)
    if not one.words:
        return Unparsed(one.line, "no text", fields=fields)
    cell = None if "text" in one.fields or is_cut else one.row.get("text")
    text = cell if isinstance(cell, str) and not one.tags else one.text
    confidence = one.confidence and round(one.confidence, 4)
    return ParsedSentence(one, one.line, text, one.tree, confidence, fields, one.tags)


def _described(word: Word, upos: str | None, code: str | None) -> Word:
    items = (language_misc(None if word.language else code), word.misc)
    return replace(word, upos=upos or "X", misc="|".join(i for i in items if i != "_") or "_")
