"""Excel workbooks, through openpyxl, which is an extra."""

from collections.abc import Iterator
from types import ModuleType
from warnings import catch_warnings

from cmtrees.core.errors import InputError
from cmtrees.core.formats.entries import Notes
from cmtrees.core.formats.files import PathLike, open_bytes
from cmtrees.core.formats.tables import Cells, without_empty_end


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
            texts = [openpyxl.utils.escape.unescape(c) if isinstance(c, str) else c for c in cells]
            yield number, without_empty_end(texts)


def load_openpyxl(path: PathLike) -> ModuleType:
    try:
        import openpyxl
        import openpyxl.utils.escape
    except ImportError:
        cure = "Run pip install 'cmtrees[excel]', or use CSV"
        raise InputError(path, None, "a workbook needs the package openpyxl", cure) from None
    return openpyxl
