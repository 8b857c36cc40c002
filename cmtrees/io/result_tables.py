"""The user's own table written back, with the results in added columns."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import TextIO, TypeVar

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import Fields
from cmtrees.io.entries import Notes
from cmtrees.io.files import format_suffix
from cmtrees.io.formats.slots import tag_columns
from cmtrees.io.formats.tables import cell_text, unique_names
from cmtrees.io.formats.workbooks import format_workbook_row, load_openpyxl, write_workbook
from cmtrees.io.output import open_output

Item = TypeVar("Item")

_JSON, _WORKBOOK = "jsonl", "workbook"
_SAMPLED_ROWS = 200


@dataclass(frozen=True)
class ResultTable:
    """`kind` is a separator, JSON Lines or a workbook. `added` maps each result to its column."""

    kind: str
    columns: Sequence[str]
    added: Mapping[str, str]

    def header(self) -> str:
        return "" if self.kind == _JSON else self._line([*self.columns, *self.added.values()])

    def row(self, row: Fields, results: Fields) -> str:
        """A result that is a tuple has a value for each token, and is written with spaces."""
        if self.kind == _JSON:
            names = unique_names(self.added.values(), row)
            record = {**row, **dict(zip(names, map(results.get, self.added), strict=True))}
            return json.dumps(record, ensure_ascii=False, default=str) + "\n"
        return self._line(
            [*map(row.get, self.columns), *(_spaced(results.get(n)) for n in self.added)]
        )

    def _line(self, cells: Sequence[object]) -> str:
        if self.kind == _WORKBOOK:
            return format_workbook_row(cells)
        return self.kind.join(map(self._quoted, map(cell_text, cells))) + "\n"

    def _quoted(self, text: str) -> str:
        # Tools that cut TSV at its tabs know no quoting, so a quote inside a cell is left alone.
        marks = (self.kind, "\n", "\r", '""' if self.kind == "\t" else '"')
        if text.startswith('"') or any(mark in text for mark in marks):
            return '"' + text.replace('"', '""') + '"'
        return text


def plan_table(
    items: Iterable[Item], added: Sequence[str], output: PathLike | None, notes: Notes
) -> tuple[ResultTable, Iterator[Item]]:
    """The table for items that have a `row`, and the same items again.

    It is of the kind that the output's name asks for, or else of the input's own.
    """
    rest = iter(items)
    head = list(islice(rest, _SAMPLED_ROWS))
    rows = [getattr(item, "row", {}) for item in head]
    columns = list(dict.fromkeys(chain(*rows, notes.columns)))
    tagged = (tag_columns(tags) for item in head if (tags := getattr(item, "tags", None)))
    results = list(dict.fromkeys(chain(added, *tagged)))
    own = notes.table if notes.table in (",", ";", _JSON) else "\t"
    kinds = {".csv": ";" if own == ";" else ",", ".tsv": "\t", ".jsonl": _JSON, ".xlsx": _WORKBOOK}
    kind = kinds.get(format_suffix(output or "-"), own)

    def counted() -> Iterator[Item]:
        known = set(columns)
        for item in rest:
            late = getattr(item, "row", {}).keys() - known if kind != _JSON else ()
            notes.counts.update(
                f"cells of the late column {n!r} left out of the table" for n in late
            )
            yield item

    names = dict(zip(results, unique_names(results, columns), strict=True))
    return ResultTable(kind, columns, names), chain(head, counted())


def is_workbook(output: PathLike | None, output_format: str | None) -> bool:
    """Whether the output is to be one. It is refused at once if it cannot be written."""
    if output is None or not str(output).lower().endswith(".xlsx"):
        return False
    if output_format != "table":
        cure = "Add --format table, or give the file another ending"
        raise InputError(output, None, "a workbook can only hold a table", cure)
    load_openpyxl(output)
    return True


@contextmanager
def open_results(output: PathLike | None, output_format: str | None) -> Iterator[TextIO]:
    """As `open_output`, but the rows for a workbook are gathered and then made into one."""
    if output is None or not is_workbook(output, output_format):
        with open_output(output) as stream:
            yield stream
        return
    with TemporaryFile("w+", encoding="utf-8") as rows:
        yield rows
        rows.seek(0)
        write_workbook(rows, output)


def _spaced(result: object) -> object:
    if isinstance(result, tuple):
        return " ".join("_".join(str(value).split()) or "_" for value in result)
    return result
