"""The one reader: any file, as an entry for each sentence or pair."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import Tags
from cmtrees.core.sentences import Sentence
from cmtrees.io.columns import Wanted, choose_columns, tokens_of
from cmtrees.io.entries import Content, Entries, Reading
from cmtrees.io.files import Line
from cmtrees.io.formats.bhat import parse_bhat_json
from cmtrees.io.formats.brackets import split_trees
from cmtrees.io.formats.chats import exported_entries, transcript_entries
from cmtrees.io.formats.conllu import comment_fields, split_sentences
from cmtrees.io.formats.slots import hold_brackets
from cmtrees.io.formats.subtitles import subtitle_entries
from cmtrees.io.formats.tables import JSON_LINES, WORKBOOK, find_separator, json_rows, split_rows
from cmtrees.io.formats.tmx import read_tmx
from cmtrees.io.formats.word_lines import word_entries
from cmtrees.io.formats.workbooks import has_no_value, workbook_rows
from cmtrees.io.headers import SAMPLED_ROWS, named_rows
from cmtrees.io.sources import DESCRIPTIONS, Source

TABLE_FORMATS = ("table", "jsonl", "workbook")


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
        case "srt" | "vtt":
            return subtitle_entries(path, lines, source.format)
        case "tmx":
            languages = [one.language for one in wanted if one.language]
            if len(languages) < len(wanted):
                cause = "it is a translation memory, and no mixed text"
                raise InputError(path, None, cause, "Give it to generate, project or align")
            return read_tmx(path, languages, lines if source.head else None)
        case "trees":
            return line_entries(path, split_trees(lines, path, blanks=True), Content.TREE)
        case "conllu":
            blocks = split_sentences(lines, path)
            return (_analysed(path, b[0][0], b, [line for _, line in b]) for b in blocks)
        case "bhat-json":
            trees = enumerate(parse_bhat_json(lines, path), 1)
            return (_analysed(path, place, tree, tree.comments) for place, tree in trees)
        case "tagged":
            lines = (line for line in lines if not line[1].startswith("# "))
            return line_entries(path, lines, Content.TAGGED)
    has_slots = hold_brackets([line for _, line in source.head if line.strip()])
    return line_entries(path, lines, Content.BRACKETS if has_slots else Content.TEXT)


def line_entries(path: PathLike, lines: Iterable[Line], content: Content) -> Entries:
    for number, line in lines:
        yield Sentence(path, number, {content: line}) if line.strip() else None


def _analysed(path: PathLike, line: int, tree: object, comments: Iterable[str]) -> Sentence:
    fields = comment_fields(comments)
    return Sentence(path, line, {Content.DEPENDENCIES: tree}, fields, fields)


def _table_entries(source: Source, wanted: Sequence[Wanted], reading: Reading) -> Entries:
    path, header = source.path, True
    if source.format == "jsonl":
        reading.notes.table = JSON_LINES
        rows = json_rows(source.lines, path)
    elif source.format == "workbook":
        reading.notes.table = WORKBOOK
        header, rows = named_rows(path, workbook_rows(path, reading.notes), reading)
    else:
        separator = reading.notes.table = find_separator(path, source.head)
        cells = split_rows(path, source.lines, separator, source.head)
        header, rows = named_rows(path, cells, reading)
    head = list(islice(rows, SAMPLED_ROWS))
    sample = [unnested(one.row) for one in head if one and one.row and not one.fault]
    if not sample:
        faults = (one.fault for one in head if one and one.fault)
        raise next(faults, InputError(path, None, "it holds no sentences", "Check the file's name"))
    chosen = choose_columns(path, sample, wanted, reading, header=header) if wanted else {}
    blank, rows = dict.fromkeys(sample[0]), chain(head, rows)
    return (one and with_parts(one._replace(row=one.row or blank), chosen) for one in rows)


def with_parts(entry: Sentence, chosen: dict[str, Content]) -> Sentence:
    """A table's row, with its `chosen` cells to be read and the others as fields."""
    if entry.fault:
        return entry
    row = unnested(entry.row)
    parts = {content: row.get(name) for name, content in chosen.items()}
    names = tuple(name for name, content in chosen.items() if content is Content.TAGS)
    tags = Tags(names, tuple(tuple(tokens_of(row.get(name) or [])) for name in names))
    # Brackets beside the text are a label of the row too, as a classifier would see it.
    kept = [n for n, content in list(chosen.items())[1:] if content is Content.BRACKETS]
    fields = {name: cell for name, cell in row.items() if name not in chosen or name in kept}
    entry = entry._replace(parts=parts, fields=fields, tags=tags if names else None)
    if empty := next(filter(has_no_value, parts.values()), None):
        cure = "Give it one: open the file in a spreadsheet, mend the formula and save it"
        return entry._replace(fault=entry.error(f"the cell {empty[:40]} has no value", cure))
    return entry


def unnested(row: Mapping[str, Any]) -> Mapping[str, Any]:
    """Translation sets on the Hugging Face hub keep their sides in an object of their own."""
    if not isinstance(sides := row.get("translation"), dict):
        return row
    return {name: cell for name, cell in row.items() if name != "translation"} | sides
