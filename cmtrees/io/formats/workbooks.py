"""Excel workbooks, through openpyxl, which is an extra."""

import datetime
import json
import math
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from types import ModuleType
from typing import IO, Any
from warnings import catch_warnings
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cmtrees.core.errors import InputError, PathLike
from cmtrees.io.entries import Notes
from cmtrees.io.files import open_bytes
from cmtrees.io.formats.tables import Cells, cell_text, without_empty_end
from cmtrees.io.output import open_draft

# XML cannot hold control characters, so a workbook spells them as _x000B_.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPELLED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_MAX_ROWS, _MAX_CELL_CHARACTERS, _MAX_EXACT_NUMBER = 1_048_576, 32_767, 10**15


def workbook_rows(path: PathLike, notes: Notes) -> Iterator[Cells]:
    """The rows of the first sheet that shows. A formula gives the value that was saved with it."""
    openpyxl = load_openpyxl(path)
    with open_bytes(path, "an .xlsx workbook") as stream:
        # It warns of every style and extension that it does not know.
        with catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        sheet, *others = (one for one in book.worksheets if one.sheet_state == "visible")
        if others:
            notes.choose(path, f"only its first sheet, {sheet.title!r}, of {len(others) + 1}")
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, without_empty_end([_unspelled(cell) for cell in cells])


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
    try:
        for number, line in enumerate(rows, 1):
            cells = json.loads(line)
            if number > _MAX_ROWS or max(len(str(cell)) for cell in cells) > _MAX_CELL_CHARACTERS:
                limits = f"{_MAX_ROWS:,} rows, or {_MAX_CELL_CHARACTERS:,} characters in a cell"
                cause = f"a workbook cannot hold more than {limits}"
                raise InputError(path, number, cause, "Write a .csv or .jsonl file")
            sheet.append([_cell(sheet, cell) for cell in cells])
    finally:
        sheet.close()
    with TemporaryFile() as dated, TemporaryFile() as undated, open_draft(path) as draft:
        ExcelWriter(book, ZipFile(dated, "w", ZIP_DEFLATED, compresslevel=1)).save()
        _copy_without_times(dated, undated)
        undated.seek(0)
        shutil.copyfileobj(undated, draft)


def _copy_without_times(archive: IO[bytes], copy: IO[bytes]) -> None:
    with ZipFile(archive) as old, ZipFile(copy, "w") as new:
        for member in old.infolist():
            plain = ZipInfo(member.filename)
            plain.compress_type, plain.file_size = ZIP_DEFLATED, member.file_size
            with old.open(member) as source, new.open(plain, "w") as target:
                shutil.copyfileobj(source, target)


def _stored(cell: object) -> object:
    if isinstance(cell, datetime.date | datetime.time):
        return [type(cell).__name__, cell.isoformat()]
    if isinstance(cell, datetime.timedelta):
        return ["timedelta", cell.total_seconds()]
    # Excel keeps 15 digits of a number, which would change the id of a tweet.
    is_exact = isinstance(cell, int) and abs(cell) < _MAX_EXACT_NUMBER
    if cell is None or is_exact or (isinstance(cell, float) and math.isfinite(cell)):
        return cell
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(cell))


def _cell(sheet: Any, stored: Any) -> object:
    from openpyxl.cell import WriteOnlyCell

    match stored:
        case ["timedelta", seconds]:
            return datetime.timedelta(seconds=seconds)
        case [kind, value]:
            return getattr(datetime, kind).fromisoformat(value)
        case str():
            cell = WriteOnlyCell(sheet, stored)
            # openpyxl takes text that starts with = for a formula, and #N/A for an error.
            cell.data_type = "s"
            return cell
    return stored


def _unspelled(cell: object) -> object:
    return _SPELLED.sub(lambda m: chr(int(m[1], 16)), cell) if isinstance(cell, str) else cell
