"""Input past a stated limit is refused with that limit."""

import bz2
import gzip
import io
import lzma
import zipfile

import pytest

from cmtrees import InputError, read_dependencies, read_trees
from cmtrees.core.limits import MAX_RECORD_LINES, UNPACKED_ALLOWANCE_BYTES
from cmtrees.io.files import read_lines

BLANK = b"\n" * (UNPACKED_ALLOWANCE_BYTES + 1)
SHEET = "xl/worksheets/sheet1.xml"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def edited(workbook):
    def edit(old, new):
        rows = [["en", "es"], ["It is cold.", "Hace frío."], ["LAST", "Fin."]]
        with zipfile.ZipFile(io.BytesIO(workbook(rows))) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        return zipped({name: content.replace(old, new) for name, content in members.items()})

    return edit


PACKERS = {
    "a.gz": gzip.compress,
    "a.xz": lambda data: lzma.compress(data, preset=0),
    "a.tmx.bz2": bz2.compress,
    "a.zip": lambda data: zipped({"a.tmx": data}),
    "a.xlsx": lambda data: zipped({SHEET: data}),
}


@pytest.mark.parametrize("name", PACKERS)
def test_a_small_file_that_unpacks_to_a_huge_one(pairs, name):
    with pytest.raises(InputError, match="unpacks to more than the limit of 200 times its size"):
        pairs(PACKERS[name](BLANK), name)


@pytest.mark.parametrize("name", ["a.gz", "a.xz", "a.tmx.bz2"])
def test_a_pipe_is_unpacked_within_the_same_limit(monkeypatch, name):
    def piped(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PACKERS[name](data))))
        return list(read_lines("-"))

    assert piped(b"one\ntwo\n") == [(1, "one"), (2, "two")]
    with pytest.raises(InputError, match="standard input: it unpacks to more than the limit"):
        piped((b" " * 100_000 + b"\n") * 101)


@pytest.mark.parametrize(
    ("old", "new"), [(b'<row r="3"', b'<row r="900000000"'), (b"LAST", b"x" * 32_768)], ids=len
)
def test_a_workbook_past_the_limits_of_excel(pairs, edited, old, new):
    with pytest.raises(InputError, match="1,048,576 rows, or 32,767 characters in a cell"):
        pairs(edited(old, new), "a.xlsx")


ENDLESS = {
    "a.conll": ("", "ghar\thi\n"),
    "a.conllu": ("", "2\tghar\t_\tNOUN\t_\t_\t0\troot\t_\t_\n"),
    "a.mrg": ("(S\n", " (NN house)\n"),
    "a.cha": ("*RIA:\tso\n", "\tand then\n"),
    "a.srt": ("00:00:01,000 --> 00:00:02,000\n", "aur phir\n"),
    "a.csv": ('"', "aur phir\n"),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_one_sentence_that_never_ends(write, posts, name):
    start, line = ENDLESS[name]
    text = start + line * (MAX_RECORD_LINES + 1)
    readers = {"a.conllu": read_dependencies, "a.mrg": read_trees}
    message = "line 1: .* limit of 20,000 lines and 1,000,000 characters"
    with pytest.raises(InputError, match=message):
        posts(text, name)
    if name in readers:
        with pytest.raises(InputError, match=message):
            list(readers[name](write(name, text)))


def test_a_tmx_unit_has_a_limit_but_the_file_has_none(pairs):
    unit = '<tu><tuv lang="en"><seg>{}</seg></tuv><tuv lang="es"><seg>la casa</seg></tuv></tu>\n'
    padded = unit.format("the house" + " " * 100_000)
    assert len(pairs(f"<tmx>\n{padded * 12}</tmx>", "a.tmx", tokenized=True)) == 12
    with pytest.raises(InputError, match="line 3: the unit is longer than the limit of 1,000,000"):
        pairs(f"<tmx>\n{padded}{unit.format('house ' * 200_000)}</tmx>", "a.tmx")
