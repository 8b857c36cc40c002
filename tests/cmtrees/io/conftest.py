import pytest

from cmtrees import read_pairs
from cmtrees.io.entries import Notes
from cmtrees.pipeline.sentences import TextInput


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def pairs(write, notes):
    def read(text, name="a.tsv", pair="en-es", **options):
        return list(read_pairs(write(name, text), pair=pair, notes=notes, **options))

    return read


@pytest.fixture
def posts(write, notes):
    def read(text, name="a.txt", pair="en-hi", columns=None):
        return list(TextInput(pair=pair, columns=columns).read(write(name, text), notes))

    return read


@pytest.fixture
def workbook():
    """The bytes of a workbook. A cell is a value, or a tuple of a value and its format."""
    import io

    import openpyxl

    def make(rows, merged=()):
        book, data = openpyxl.Workbook(), io.BytesIO()
        for number, row in enumerate(rows, 1):
            for column, given in enumerate(row, 1):
                value, shown = given if isinstance(given, tuple) else (given, "General")
                if value not in (None, ""):
                    book.active.cell(number, column, value).number_format = shown
        for cells in merged:
            book.active.merge_cells(cells)
        book.save(data)
        return data.getvalue()

    return make
