import gzip

import pytest

from cmtrees.core.errors import InputError
from cmtrees.core.limits import MAX_LINE_CHARACTERS
from cmtrees.io.files import read_lines
from cmtrees.io.output import open_output


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "a\n\nb\n"),
        ("a.txt", "\ufeffa\r\n\r\nb"),
        ("a.txt", "a\r\r\ufeffb\r"),
        ("a.txt", "a\r\n\r\nb".encode("utf-16")),
        ("a.txt.gz", gzip.compress("\ufeffa\n\nb".encode("utf-16-be"), mtime=0)),
        ("a.GZ", gzip.compress(b"a\n\nb\n", mtime=0)),
    ],
)
def test_the_same_lines_however_saved(write, name, content):
    assert list(read_lines(write(name, content))) == [(1, "a"), (2, ""), (3, "b")]


def test_unicode_separators_end_no_line(write):
    line = "a\u2028b\u2029c\x85d\x0ce\x1cf"
    assert list(read_lines(write("a", f"{line}\ng"))) == [(1, line), (2, "g")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a", b"ok\ncaf\xe9", "line 2: the text is not UTF-8"),
        ("a", "ok".encode("utf-16-le"), "line 1: the text is not UTF-8"),
        ("a.gz", gzip.compress(b"abc" * 99, mtime=0)[:-9], "not a whole compressed file"),
        ("a", "x" * (MAX_LINE_CHARACTERS + 1), "line 1: the line is longer than the limit"),
    ],
    ids=["latin-1", "utf-16 without its mark", "truncated", "long"],
)
def test_faults_are_named(write, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_lines(write(name, content)))


def test_only_json_may_pass_the_line_limit(write):
    line = "{" + " " * MAX_LINE_CHARACTERS + "}"
    assert list(read_lines(write("a", f"{line}\nb"), long_json=True)) == [(1, line), (2, "b")]
    with pytest.raises(InputError):
        list(read_lines(write("a", f"x{line}"), long_json=True))


def test_a_failed_run_keeps_the_old_output(write):
    path = write("out", "old")
    with pytest.raises(KeyError), open_output(path) as stream:
        stream.write("new")
        raise KeyError
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("out", "old")]


def test_gzipped_output_has_the_same_bytes_under_any_name(tmp_path):
    for name in ("a.gz", "b.gz"):
        with open_output(tmp_path / name) as stream:
            stream.write("हम\n")
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()
    assert list(read_lines(tmp_path / "a.gz")) == [(1, "हम")]
