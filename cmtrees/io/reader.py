"""The one reader: any file, as an entry for each sentence or pair."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import Tags
from cmtrees.io.columns import Wanted, choose_columns, is_header, is_known_name, tokens_of
from cmtrees.io.entries import Content, Entries, Entry, Reading
from cmtrees.io.files import Line, format_suffix
from cmtrees.io.formats.bhat import parse_bhat_json
from cmtrees.io.formats.brackets import split_trees
from cmtrees.io.formats.chats import exported_entries, transcript_entries
from cmtrees.io.formats.conllu import comment_fields, split_sentences
from cmtrees.io.formats.slots import has_brackets
from cmtrees.io.formats.tables import (
    Cells,
    find_separator,
    json_rows,
    split_rows,
    unique_names,
    usual_width,
)
from cmtrees.io.formats.tmx import read_tmx
from cmtrees.io.formats.word_lines import word_entries
from cmtrees.io.formats.workbooks import workbook_rows
from cmtrees.io.sources import DESCRIPTIONS, Source

TABLE_FORMATS = ("table", "jsonl", "workbook")

SAMPLED_ROWS = 200
_MAX_TITLE_ROWS = 10

NamedRow = tuple[int, dict[str, Any] | InputError | None]
"""A row's line and its cells by name, or its fault, or None if it is blank."""


def read_entries(source: Source, wanted: Sequence[Wanted], reading: Reading) -> Entries:
    """The file's entries. From a table, the `wanted` columns are its text and translation."""
    path, lines = source.path, source.lines
    if reading.columns and source.format not in (*TABLE_FORMATS, "words"):
        cause = f"it holds {DESCRIPTIONS[source.format]}, with no columns to choose among"
        raise InputError(path, None, cause, "Leave out --columns")
    match source.format:
        case "table" | "jsonl" | "workbook":
            return _table_entries(source, wanted, reading)
        case "words":
            return word_entries(path, lines, source.head, reading)
        case "chat":
            return transcript_entries(path, lines, reading.notes)
        case "export":
            return exported_entries(path, lines, reading.notes)
        case "tmx":
            languages = [one.language for one in wanted if one.language]
            if len(languages) < len(wanted):
                cause = "it is a translation memory, and no mixed text"
                raise InputError(path, None, cause, "Give it to generate, project or align")
            return read_tmx(path, languages, lines if source.head else None)
        case "trees":
            return _tree_entries(path, lines)
        case "conllu":
            return (
                _analysed(path, b[0][0], b, [line for _, line in b]) for b in split_sentences(lines)
            )
        case "bhat-json":
            trees = enumerate(parse_bhat_json(lines, path), 1)
            return (_analysed(path, place, tree, tree.comments) for place, tree in trees)
    if source.format == "tagged":
        lines = (line for line in lines if not line[1].startswith("# "))
        return line_entries(path, lines, Content.TAGGED)
    filled = [line for _, line in source.head if line.strip()]
    content = Content.BRACKETS if 2 * sum(map(has_brackets, filled)) > len(filled) else Content.TEXT
    return line_entries(path, lines, content)


def line_entries(path: PathLike, lines: Iterable[Line], content: Content) -> Entries:
    for number, line in lines:
        yield Entry(path, number, {content: line}) if line.strip() else None


def _analysed(path: PathLike, line: int, tree: object, comments: Iterable[str]) -> Entry:
    fields = comment_fields(comments)
    return Entry(path, line, {Content.DEPENDENCIES: tree}, fields, fields)


def _tree_entries(path: PathLike, lines: Iterable[Line]) -> Entries:
    for number, text in split_trees(lines, blanks=True):
        yield Entry(path, number, {Content.TREE: text}) if text else None


def _table_entries(source: Source, wanted: Sequence[Wanted], reading: Reading) -> Entries:
    path, header = source.path, True
    rows: Iterator[NamedRow]
    if source.format == "jsonl":
        reading.notes.table, rows = "jsonl", json_rows(source.lines, path)
    elif source.format == "workbook":
        header, rows = _named_rows(path, workbook_rows(path, reading.notes), reading)
    else:
        separator = reading.notes.table = find_separator(source.head, format_suffix(path))
        header, rows = _named_rows(path, split_rows(source.lines, separator, source.head), reading)
    head = list(islice(rows, SAMPLED_ROWS))
    sample = [unnested(row) for _, row in head if isinstance(row, dict)]
    if not sample:
        faults = (row for _, row in head if isinstance(row, InputError))
        raise next(faults, InputError(path, None, "it holds no sentences", "Check the file's name"))
    if not reading.notes.columns:
        reading.notes.columns = next(list(row) for _, row in head if isinstance(row, dict))
    chosen = choose_columns(path, sample, wanted, reading, header=header) if wanted else {}
    return (_row_entry(path, number, row, chosen) for number, row in chain(head, rows))


def _row_entry(
    path: PathLike, line: int, row: dict[str, Any] | InputError | None, chosen: dict[str, Content]
) -> Entry | None:
    if not isinstance(row, dict):
        return None if row is None else Entry(path, line, {}, fault=row)
    return table_entry(path, line, row, chosen)


def table_entry(
    path: PathLike, line: int, whole: dict[str, Any], chosen: dict[str, Content]
) -> Entry:
    row = unnested(whole)
    parts = {content: row.get(name) for name, content in chosen.items()}
    names = tuple(name for name, content in chosen.items() if content is Content.TAGS)
    tags = Tags(names, tuple(tuple(tokens_of(row.get(name) or [])) for name in names))
    # Brackets beside the text are a label of the row too, as a classifier would see it.
    kept = [n for n, content in list(chosen.items())[1:] if content is Content.BRACKETS]
    fields = {name: cell for name, cell in row.items() if name not in chosen or name in kept}
    return Entry(path, line, parts, whole, fields, tags if names else None)


def unnested(row: dict[str, Any]) -> dict[str, Any]:
    """Translation sets on the Hugging Face hub keep their sides in an object of their own."""
    if not isinstance(sides := row.get("translation"), dict):
        return row
    return {name: cell for name, cell in row.items() if name != "translation"} | sides


def _named_rows(
    path: PathLike, rows: Iterator[Cells], reading: Reading
) -> tuple[bool, Iterator[NamedRow]]:
    """Whether there is a header, and the rows below it. Without one, names are numbers."""
    head = list(islice((row for row in rows if row[1]), 1))
    head += islice(rows, SAMPLED_ROWS)
    filled = [cells for _, cells in head if cells]
    width = usual_width(filled)
    start, header = _find_header(head, width, reading)
    if titles := sum(bool(cells) for _, cells in head[: start - bool(header)]):
        reading.notes.counts["rows of title passed over"] += titles
    # A last column, such as one of links, may be empty in most rows.
    if not header and 3 * sum(len(cells) > width for cells in filled) > len(filled):
        width = max(map(len, filled))
    names = unique_names([str("" if cell is None else cell) for cell in header])
    names += unique_names([str(number + 1) for number in range(len(names), width)], names)
    blank = None if format_suffix(path).startswith(".xls") else ""

    def named() -> Iterator[NamedRow]:
        order = names
        for number, cells in chain(head[start:], rows):
            if not cells:
                yield number, None
            elif _repeats(cells, header, reading):
                reading.notes.counts["repeated headers passed over"] += 1
                if sorted(map(str, cells)) == sorted(names):
                    order = list(map(str, cells))
            elif len(cells) > len(names):
                cause = f"the row has {len(cells)} columns, not {len(names)}"
                yield number, InputError(path, number, cause, "Quote a cell that holds a separator")
            else:
                row = dict(zip(order, cells, strict=False))
                yield number, {name: row.get(name, blank) for name in names}

    return bool(header), named()


def _find_header(head: Sequence[Cells], width: int, reading: Reading) -> tuple[int, list[Any]]:
    """The place of the first row of data, and the header if there is one.

    A title is narrower than the header, or stands above a blank line.
    """
    for place, (_, cells) in enumerate(head[:_MAX_TITLE_ROWS]):
        above = [row for _, row in head[:place]]
        is_below_title = all(len(row) < len(cells) for row in above) or (
            not above[-1] and sum(len(row) >= len(cells) for row in above) == 1
        )
        below = [row for _, row in head[place + 1 :] if row]
        if len(cells) >= min(width, 2) and is_below_title and is_header(cells, below, reading):
            return place + 1, cells
    comments = (
        len(c) > 1 or (c and not str(c[0]).lower().startswith(("#", "sep="))) for _, c in head
    )
    return next((place for place, is_data in enumerate(comments) if is_data or width == 1), 0), []


def _repeats(cells: Sequence[Any], header: Sequence[Any], reading: Reading) -> bool:
    """Whether it is the header of a file that was joined to this one."""
    if header:
        return cells[0] in header and sorted(map(str, cells)) == sorted(map(str, header))
    is_short = len(cells) > 1 and all(isinstance(cell, str) and len(cell) < 25 for cell in cells)
    return is_short and all(is_known_name(cell, reading) for cell in cells)
