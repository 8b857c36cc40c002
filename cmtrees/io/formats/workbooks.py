"""Excel workbooks, through openpyxl, which is an extra."""

import datetime
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from types import ModuleType
from typing import IO, Any
from warnings import catch_warnings
from xml.etree.ElementTree import iterparse
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.limits import MAX_WORKBOOK_CELL_CHARACTERS, MAX_WORKBOOK_ROWS
from cmtrees.io.entries import Notes
from cmtrees.io.files import open_archive
from cmtrees.io.formats.cell_formats import Formatted, formatted
from cmtrees.io.formats.tables import Cells, cell_text
from cmtrees.io.output import naming_failures, open_draft

# XML cannot hold control characters, so a workbook spells them as _x000B_.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPELLED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
_EXACT_DIGITS = 15
_LIMITS = f"{MAX_WORKBOOK_ROWS:,} rows, or {MAX_WORKBOOK_CELL_CHARACTERS:,} characters in a cell"


class UnsavedFormula(str):
    """The text of a formula that no spreadsheet has worked out yet."""


def has_no_value(cell: object) -> bool:
    """Whether it is such a formula, or a spreadsheet's error, which its CSV holds as text."""
    return isinstance(cell, UnsavedFormula) or (
        isinstance(cell, str) and bool(_ERROR.fullmatch(cell))
    )


def workbook_rows(path: PathLike, notes: Notes) -> Iterator[Cells]:
    """The rows of the first sheet that shows. A cell that is merged down counts in each row."""
    openpyxl = load_openpyxl(path)
    with open_archive(path, "an .xlsx workbook") as (stream, archive):
        # It warns of every style and extension that it does not know.
        with catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        sheet, *others = (one for one in book.worksheets if one.sheet_state == "visible")
        notes.other_sheets = [repr(one.title) for one in others if any(islice(one.values, 100))]
        if notes.other_sheets:
            notes.choose(path, f"only its first sheet, {sheet.title!r}, of {len(others) + 1}")
        with archive.open(sheet._worksheet_path) as xml:
            merged, unsaved = _survey(path, xml)
        notes.counts["formulas with no saved value"] += sum(map(len, unsaved.values()))
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        carried: dict[int, tuple[int, object]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = dict(enumerate(map(_shown, row), 1)) | unsaved.get(number, {})
            _check_size(path, number, cells.values(), "Split it, or save it as CSV")
            carried |= {at: (last, cells.get(at)) for at, last in merged.get(number, {}).items()}
            cells |= {at: cell for at, (last, cell) in carried.items() if number <= last}
            yield number, [cells.get(at) for at in range(1, max(cells, default=0) + 1)]


def _survey(path: PathLike, xml: IO[bytes]) -> tuple[dict[int, dict[int, Any]], ...]:
    """What openpyxl's stream of rows leaves out, by row and column.

    These are the last row of each merged cell, and the formulas that have no saved value.
    """
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    merged: defaultdict[int, dict[int, Any]] = defaultdict(dict)
    unsaved: defaultdict[int, dict[int, Any]] = defaultdict(dict)
    for _, node in iterparse(xml):
        if node.tag.endswith("}mergeCell"):
            column, row, _, last = range_boundaries(node.attrib["ref"])
            merged[row or 1][column or 1] = last or MAX_WORKBOOK_ROWS
        elif node.tag.endswith("}row"):
            _check_size(path, int(float(node.get("r", 1))), (), "Delete the row")
            space = node.tag.removesuffix("row")
            for cell in node.iterfind(f"{space}c[@r][{space}f]"):
                # A formula that gives empty text is saved so too, but with the type of text.
                if not cell.findtext(f"{space}v") and cell.get("t") != "str":
                    row, column = coordinate_to_tuple(cell.attrib["r"])
                    unsaved[row][column] = UnsavedFormula(f"={cell.findtext(f'{space}f')}")
            node.clear()
    return merged, unsaved


def _shown(cell: Any) -> object:
    if isinstance(value := cell.value, str):
        return _SPELLED.sub(lambda match: chr(int(match[1], 16)), value)
    is_plain = value is None or isinstance(value, bool) or cell.number_format == "General"
    return value if is_plain else formatted(value, cell.number_format)


def _check_size(path: PathLike, number: int, cells: Iterable[object], cure: str) -> None:
    longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
    if number > MAX_WORKBOOK_ROWS or longest > MAX_WORKBOOK_CELL_CHARACTERS:
        raise InputError(path, number, f"a workbook cannot hold more than {_LIMITS}", cure)


def load_openpyxl(path: PathLike) -> ModuleType:
    try:
        import openpyxl
    except ImportError:
        cure = "Run pip install 'cmtrees[excel]', or use CSV"
        raise InputError(path, None, "a workbook needs the package openpyxl", cure) from None
    return openpyxl


def format_workbook_row(cells: Sequence[object]) -> str:
    """A line that keeps the cells' types. Unlike a workbook, a file of them can be carried on."""
    return json.dumps([_stored(cell) for cell in cells]) + "\n"


def write_workbook(rows: Iterable[str], path: PathLike) -> None:
    """From the lines of `format_workbook_row`. The same rows give the same bytes."""
    from openpyxl.writer.excel import ExcelWriter

    book = load_openpyxl(path).Workbook(write_only=True)
    book.properties.created = book.properties.modified = datetime.datetime(1980, 1, 1)
    sheet = book.create_sheet("Sheet1")
    # The sheet passes through temporary files, whose failures are the output's too.
    with naming_failures(path), open_draft(path) as draft:
        with closing(sheet):
            for number, line in enumerate(rows, 1):
                cells = json.loads(line)
                _check_size(path, number, cells, "Write a .csv or .jsonl file")
                sheet.append([_cell(sheet, cell) for cell in cells])
        with _UndatedArchive(draft, "w", ZIP_DEFLATED) as archive:
            ExcelWriter(book, archive).save()


class _UndatedArchive(ZipFile):
    def open(self, name: Any, *given: Any, **named: Any) -> IO[bytes]:
        name.date_time = ZipInfo().date_time
        return super().open(name, *given, **named)


def _stored(cell: object) -> object:
    """A date is stored as Excel stores it: as a number with a format."""
    from openpyxl.utils.datetime import to_excel

    if isinstance(cell, Formatted):
        is_number = isinstance(cell.value, int | float)
        return [_stored(cell.value) if is_number else to_excel(cell.value), cell.number_format]
    # Excel keeps 15 digits of a number, which would change the id of a tweet.
    is_exact = isinstance(cell, int) and len(str(abs(cell)).rstrip("0")) <= _EXACT_DIGITS
    if cell is None or is_exact or (isinstance(cell, float) and math.isfinite(cell)):
        return cell
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(cell))


def _cell(sheet: Any, stored: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    value, number_format = stored if isinstance(stored, list) else (stored, "General")
    cell = WriteOnlyCell(sheet, value)
    cell.number_format = number_format
    if isinstance(value, str):
        # openpyxl takes text that starts with = for a formula.
        cell.data_type = "e" if _ERROR.fullmatch(value) else "s"
    return cell
