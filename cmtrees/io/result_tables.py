"""The user's own table written back, with the results in added columns."""

import pickle
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import TextIO, TypeVar

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import Fields
from cmtrees.io.entries import Notes
from cmtrees.io.files import format_suffix
from cmtrees.io.formats.generated import format_json, unspaced
from cmtrees.io.formats.slots import tag_columns
from cmtrees.io.formats.tables import JSON_LINES, WORKBOOK, cell_text, unique_names
from cmtrees.io.formats.workbooks import format_workbook_row, load_openpyxl, write_workbook
from cmtrees.io.output import naming_failures, open_output

Item = TypeVar("Item")

_KINDS = {".csv": ",", ".tsv": "\t", ".jsonl": JSON_LINES, ".xlsx": WORKBOOK}
_FORMULA = re.compile(r"(?![-+][0-9.,]*%?$)[\t\r]*[-=+@]")


@dataclass(frozen=True)
class ResultTable:
    """`kind` is a separator, JSON Lines or a workbook. `added` maps each result to its column.

    Only cells that came `from_csv` may run as formulas, as they did there.
    """

    kind: str
    columns: Sequence[str]
    added: Mapping[str, str]
    from_csv: bool = False
    has_mark: bool = False

    def header(self) -> str:
        if self.kind == JSON_LINES:
            return ""
        return "\ufeff" * self.has_mark + self._line(self.columns, self.added.values())

    def row(self, row: Fields, results: Fields) -> str:
        """A result that is a tuple has a value for each token, and is written with spaces."""
        if self.kind == JSON_LINES:
            names = unique_names(self.added.values(), row)
            record = {**row, **dict(zip(names, map(results.get, self.added), strict=True))}
            line = format_json(record)
        else:
            added = (_spaced(results.get(name)) for name in self.added)
            line = self._line(map(row.get, self.columns), added)
        # A row that was refused for its encoding keeps its place too.
        return line.encode(errors="replace").decode()

    def _line(self, given: Iterable[object], added: Iterable[object]) -> str:
        if self.kind == WORKBOOK:
            return format_workbook_row([*given, *added])
        texts = [*map(cell_text if self.from_csv else _as_text, given), *map(_as_text, added)]
        return self.kind.join(map(self._quoted, texts)) + "\n"

    def _quoted(self, text: str) -> str:
        # Tools that cut TSV at its tabs know no quoting, so a quote inside a cell is left alone.
        marks = (self.kind, "\n", "\r", '""' if self.kind == "\t" else '"')
        if text.startswith('"') or any(mark in text for mark in marks):
            return '"' + text.replace('"', '""') + '"'
        return text


def _as_text(cell: object) -> str:
    """With a space first where a spreadsheet would see a formula."""
    text = str(cell).upper() if isinstance(cell, bool) else cell_text(cell)
    return f" {text}" if isinstance(cell, str) and _FORMULA.match(text) else text


def plan_table(
    items: Iterable[Item], added: Sequence[str], output: PathLike | None, notes: Notes
) -> tuple[ResultTable, Iterator[Item]]:
    """The table for items that have a `row`, and the same items again.

    It is of the kind that the output's name asks for, or else of the input's own. Any row may
    bring a new column, so all are read first, and wait in a temporary file.
    """
    columns: dict[str, None] = {}
    results = dict.fromkeys(added)
    waiting, count = TemporaryFile(), 0  # noqa: SIM115
    with naming_failures(output or "-"):
        for item in items:
            columns |= dict.fromkeys(getattr(item, "row", ()))
            results |= dict.fromkeys(tag_columns(getattr(item, "tags", None)))
            pickle.dump(item, waiting)
            count += 1
        waiting.seek(0)

    def again() -> Iterator[Item]:
        with waiting:
            yield from (pickle.load(waiting) for _ in range(count))

    own = notes.table if notes.table in (",", ";", JSON_LINES) else "\t"
    suffix = format_suffix(output or "-")
    kind = own if (suffix, own) == (".csv", ";") else _KINDS.get(suffix, own)
    # Without the mark, Excel takes the file for its own code page.
    needs_mark = notes.has_mark or (notes.table == WORKBOOK and suffix in _KINDS)
    names = dict(zip(results, unique_names(results, columns), strict=True))
    from_csv = notes.table in (",", ";", "\t")
    table = ResultTable(kind, list(columns), names, from_csv, needs_mark and kind != WORKBOOK)
    return table, again()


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
    with naming_failures(output), TemporaryFile("w+", encoding="utf-8") as rows:
        yield rows
        rows.seek(0)
        write_workbook(rows, output)


def _spaced(result: object) -> object:
    return " ".join(unspaced(map(str, result))) if isinstance(result, tuple) else result
