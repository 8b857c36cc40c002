"""The input of the jobs on parallel text."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from typing import Any

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.core.sentences import Sentence
from cmtrees.corpora.sample import sample_path
from cmtrees.io import objects, parallel
from cmtrees.io.columns import pair_columns
from cmtrees.io.entries import InputFormat, Notes, Reading
from cmtrees.io.headers import SAMPLED_ROWS
from cmtrees.languages import built_in_languages, load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.languages.word_order import WordOrder, word_orders

ColumnNames = str | Sequence[str | int] | None
"""Names, or numbers from 1, as a list or with commas between them."""


def make_reading(
    pair: str | None = None,
    columns: ColumnNames = None,
    notes: Notes | None = None,
    input_format: InputFormat | None = None,
) -> Reading:
    """What the reader needs to know, for the languages that `pair` names."""
    names = columns.split(",") if isinstance(columns, str) else columns or ()
    return Reading(
        english=load_language("en"),
        language=load_pair(pair) if pair else None,
        known=built_in_languages(),
        columns=[str(name).strip() for name in names],
        input_format=input_format,
        notes=notes or Notes(),
        lenient=notes is not None,
    )


def known_orders(reading: Reading) -> dict[str, WordOrder]:
    """The word orders of the built-in languages, and of the user's own."""
    return word_orders(filter(None, (*reading.known, reading.language)))


def read_pairs(
    *files: PathLike,
    pair: str,
    alignments: PathLike | None = None,
    tokenized: bool = False,
    english_only: bool = False,
    from_language: str | None = None,
    columns: ColumnNames = None,
    notes: Notes | None = None,
) -> Iterator[SentencePair | Skipped]:
    """The pairs of one file with both sides, of two parallel files, or of the built-in sample.

    `english_only` reads one file of English, for `generate(translate=True)`, and
    `from_language` one file of the other language. What the reader chose and mended goes into
    `notes`; without them, its warnings are Python's.
    """
    reading = make_reading(pair, columns, notes)
    languages = [one for one in (reading.english, reading.language) if one]
    if english_only and (len(files) != 1 or alignments is not None):
        raise CmtreesError("--translate reads one English file and no links. Give just that.")
    monolingual = is_monolingual(from_language, languages[1])
    if monolingual and (len(files) != 1 or alignments is not None or english_only):
        name = languages[1].name
        raise CmtreesError(f"--from reads one {name} file and no links. Give just that.")
    pairs = parallel.read_pairs(
        files or [sample_path(languages[1].code)],
        languages[:1] if english_only else languages[monolingual:],
        reading,
        alignments=alignments,
        tokenized=tokenized,
    )
    for warning in reading.notes.warnings if notes is None else ():
        warnings.warn(warning, stacklevel=2)
    return map(_as_translation, pairs) if monolingual else pairs


def as_items(
    data: Any,
    language: Language,
    *,
    english_only: bool = False,
    monolingual: bool = False,
    columns: ColumnNames = None,
    tokenized: bool = False,
) -> Iterator[SentencePair | Skipped]:
    """The pairs of a table, or of items that are pairs of ours, two sentences or, if so said, one.

    Any that has no line is numbered by its place.
    """
    reading = replace(make_reading(None, columns), language=language)
    sides = [load_language("en"), language]
    sides = sides[1:] if monolingual else sides[: 2 - english_only]

    def read(entry: Sentence) -> parallel.PairAsRead:
        pair, item = parallel.read_pair(entry.line, [entry], 1, sides, tokenized, reading.notes)
        return pair, _as_translation(item) if monolingual else item

    def take(line: int, item: Any) -> parallel.PairAsRead:
        if isinstance(item, SentencePair | Skipped):
            return None, replace(item, line=line) if item.line is None else item
        return read(objects.sentence_entry(line, *_sentences(item, line, sides)))

    rest = iter(objects.records(data))
    if not (head := list(islice(rest, SAMPLED_ROWS))):
        return
    if any(map(objects.is_record, head)):
        results = map(read, objects.row_entries(chain(head, rest), pair_columns(sides), reading))
    elif reading.columns:
        raise CmtreesError("the input has no columns to choose among. Leave out `columns`.")
    else:
        results = map(take, count(1), chain(head, rest))
    pairs = parallel.checked_pairs(results, [objects.DATA], objects.DATA, sides, reading)
    for warning in reading.notes.warnings:
        warnings.warn(warning, stacklevel=2)
    yield from pairs


def _sentences(item: Any, line: int, sides: Sequence[Language]) -> Sequence[Any]:
    cell = objects.plain_cell(item)
    if len(sides) == 1:
        # An English sentence may come with an empty place for its translation.
        is_pair = isinstance(item, tuple) and len(cell) == 2
        if is_pair and sides[0] is load_language("en"):
            return cell[:1]
        if is_pair:
            raise CmtreesError(f"sentence {line} is not a string. Give {sides[0].name} alone.")
    elif cell is not None and not (isinstance(cell, list) and len(cell) == 2):
        raise CmtreesError(
            f"pair {line} is not (English, translation). Give two strings or two lists of tokens; "
            "for English alone, add translate=True."
        )
    return cell if cell and len(sides) == 2 else [cell]


def is_monolingual(from_language: str | None, language: Language) -> bool:
    """Whether `--from` is given. It must name the pair's second language."""
    if from_language is None:
        return False
    if from_language.lower() not in (language.code, language.name.lower()):
        raise CmtreesError(
            f"--from {from_language} does not fit the pair. Give --from {language.code} for "
            f"{language.name} text, or --translate without --from for English text."
        )
    return True


def _as_translation(item: SentencePair | Skipped) -> SentencePair | Skipped:
    if isinstance(item, Skipped):
        return item
    return replace(item, english=(), translation=item.english, tree=None)
