import errno
import io
from datetime import datetime, time, timedelta

import openpyxl
import pytest

from cmtrees import InputError
from cmtrees.io.formats import workbooks
from cmtrees.io.formats.cell_formats import formatted

MOMENT = datetime(2023, 2, 7, 15, 4, 9)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (42, "0000", "0042"),
        (0.125, "0%", "13%"),
        (0.07, "0.0%", "7.0%"),
        (0, "0.00", "0.00"),
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (-3.5, "0.0#", "-3.5"),
        (-1200, "#,##0_);[Red](#,##0)", "(1,200)"),
        (9.5, '"$"#,##0.00', "$9.50"),
        (9.5, "0.00\\ [$€-407]", "9.50 €"),
        (5550123, "000-0000", "555-0123"),
        (12, "@", "12"),
        (0.5, "# ?/?", "0.5"),
        (MOMENT, "dd/mm/yyyy", "07/02/2023"),
        (MOMENT, "mm-dd-yy", "2023-02-07"),
        (MOMENT, "[$-409]d\\-mmm\\-yy;@", "7-Feb-23"),
        (MOMENT, "YYYY-MM-DD HH:MM:SS", "2023-02-07 15:04:09"),
        (time(15, 4), "h:mm AM/PM", "3:04 PM"),
        (time(0, 4, 9, 500_000), "mm:ss.0", "04:09.5"),
        (timedelta(hours=26, minutes=5), "[h]:mm:ss", "26:05:00"),
    ],
)
def test_a_cell_reads_as_it_showed(value, number_format, shown):
    assert formatted(value, number_format) == shown


def test_csv_holds_what_cells_showed_and_a_workbook_their_values(cli, write, workbook, tmp_path):
    cells = [(42, "0000"), (datetime(2023, 2, 7), "dd/mm/yyyy"), (0.4, "0%"), (True, "General")]
    path = write("a.xlsx", workbook([["n", "day", "share", "ok", "text"], [*cells, "chalo yaar"]]))
    for name in ("b.csv", "b.xlsx"):
        run = cli("normalize", path, "--pair", "en-hi", "--models", "small", "-o", tmp_path / name)
        assert run.status == 0
    header, row = (tmp_path / "b.csv").read_text("utf-8").splitlines()
    assert header == "\ufeffn,day,share,ok,text,tokens,normalized"
    assert row.startswith("0042,07/02/2023,40%,TRUE,chalo yaar,")
    written = openpyxl.load_workbook(tmp_path / "b.xlsx").active[2][:4]
    assert [(cell.value, cell.number_format) for cell in written] == cells


def test_a_merged_cell_counts_in_each_of_its_rows(pairs, workbook):
    rows = [
        ["Ways to greet"],
        ["topic", "en", "es"],
        ["meeting", "How are you?", "¿Cómo estás?"],
        ["", "", "¿Qué tal?"],
        ["", "Good night.", "Buenas noches."],
    ]
    read = pairs(workbook(rows, ["A1:C1", "A3:A4", "B3:B4"]), "a.xlsx")
    assert [(one.english[0], one.fields["topic"]) for one in read] == [
        ("How", "meeting"),
        ("How", "meeting"),
        ("Good", None),
    ]


@pytest.mark.parametrize(
    ("name", "cell"), [("a.xlsx", "#N/A"), ("a.xlsx", "=UPPER(A2)"), ("a.csv", "#VALUE!")]
)
def test_a_cell_without_a_value_is_no_sentence(pairs, workbook, name, cell):
    rows = [["en", "es"], ["It is late.", cell], ["It is cold.", "Hace frío."]]
    content = workbook(rows) if name == "a.xlsx" else "\n".join(map(",".join, rows))
    skipped, pair = pairs(content, name)
    assert f"line 2: the cell {cell} has no value" in skipped.detail
    assert pair.translation == ("Hace", "frío", ".")


def test_a_note_in_a_column_without_a_name_is_a_field(pairs, workbook):
    rows = [["en", "es"], *[["It is cold.", "Hace frío."]] * 250, ["Go.", "Ve.", None, "check"]]
    assert pairs(workbook(rows), "a.xlsx")[-1].fields == {"3": None, "4": "check"}


def test_a_cover_sheet_is_not_taken_for_the_text(posts):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Collected in March"])
    book.create_sheet("Posts").append(["text"])
    book.create_sheet("Empty")
    book.save(data)
    with pytest.raises(InputError, match=r"the text may be in 'Posts'\. Move that sheet"):
        posts(data.getvalue(), "a.xlsx")
    assert posts(data.getvalue(), "a.xlsx", columns="1")[0].row == {"1": "Collected in March"}


def test_a_failed_write_names_the_workbook(monkeypatch, tmp_path):
    def on_a_full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("openpyxl.writer.excel.ExcelWriter.write_data", on_a_full_disk)
    with pytest.raises(InputError, match=r"out\.xlsx: cannot write it \(No space"):
        workbooks.write_workbook([workbooks.format_workbook_row(["a"])], tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


def test_the_same_rows_give_the_same_workbook_at_any_time(monkeypatch, tmp_path):
    cells = [formatted(time(15, 4), "h:mm"), formatted(timedelta(hours=26), "[h]:mm"), None, "=1"]
    for name, year in (("a.xlsx", 2001), ("b.xlsx", 2002)):
        monkeypatch.setattr("time.localtime", lambda *_, year=year: (year, 1, 1, 0, 0, 0))
        workbooks.write_workbook([workbooks.format_workbook_row(cells)], tmp_path / name)
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()
    (row,) = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert row == (time(15, 4), timedelta(hours=26), None, "=1")
