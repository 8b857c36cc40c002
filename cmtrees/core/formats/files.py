"""Opening files to read them: UTF-8, gzip and `-`."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO

from cmtrees.core.errors import InputError
from cmtrees.core.limits import MAX_JSON_CHARACTERS, MAX_LINE_CHARACTERS

PathLike = str | os.PathLike[str]
Line = tuple[int, str]
"""A line's number and its text."""

_UNDECODED = re.compile("[\x00\udc80-\udcff]")


def format_suffix(path: PathLike) -> str:
    """The ending that tells a file's format: `.conllu` for `a.CoNLLU.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def is_stream(path: PathLike) -> bool:
    """Whether it is `-`, a pipe or a device, which cannot be read twice or replaced."""
    if str(path) == "-" or str(path).startswith(("/dev/std", "/dev/fd/")):
        return True
    return Path(path).exists() and not Path(path).is_file()


@contextmanager
def open_bytes(path: PathLike) -> Iterator[IO[bytes] | gzip.GzipFile]:
    try:
        with _open_stream(path) as stream:
            yield stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        cause = f"it is not a whole gzip file ({error})"
        raise InputError(path, None, cause, "Compress or fetch it again") from None
    except OSError as error:
        cause = f"cannot read it ({error.strerror})"
        raise InputError(path, None, cause, "Check the path") from None


def _open_stream(path: PathLike) -> IO[bytes] | gzip.GzipFile:
    if str(path) == "-":
        return io.BufferedReader(_StandardInput())
    return gzip.open(path) if str(path).lower().endswith(".gz") else Path(path).open("rb")


class _StandardInput(io.RawIOBase):
    """A view of standard input that can be closed without closing standard input."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return sys.stdin.buffer.readinto1(buffer)  # type: ignore[union-attr]


def encoding_fault(path: PathLike, number: int, line: str) -> InputError | None:
    if _UNDECODED.search(line):
        return InputError(path, number, "the text is not UTF-8", "Save the file as UTF-8")
    return None


def read_lines(
    path: PathLike, *, check_encoding: bool = True, long_json: bool = False
) -> Iterator[tuple[int, str]]:
    """Numbered lines without their endings. Only LF, CRLF and CR end a line.

    A caller that turns `check_encoding` off asks `encoding_fault` about each line itself.
    With `long_json`, a line that opens a JSON object may hold a whole treebank.
    """
    with (
        open_bytes(path) as stream,
        io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape") as text,
    ):
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            limit = MAX_LINE_CHARACTERS
            if long_json and line.lstrip().startswith("{") and not line.endswith("\n"):
                limit = MAX_JSON_CHARACTERS
                line += text.readline(limit + 1 - len(line))
            line = line.removesuffix("\n")
            if len(line) > limit:
                cause = f"the line is longer than the limit of {limit:,} characters"
                raise InputError(path, number, cause, "Put one sentence on each line")
            if check_encoding and (fault := encoding_fault(path, number, line)):
                raise fault
            # Files joined with `cat` carry a BOM at each joint.
            yield number, line.removeprefix("\ufeff")


def look_ahead(lines: Iterator[Line], count: int) -> tuple[list[Line], Iterator[Line]]:
    """`count` lines from the first that is not blank, and all the lines again, as from a pipe."""
    for blank, first in enumerate(lines):
        if first[1].strip():
            head = [first, *islice(lines, count - 1)]
            return head, chain(((number + 1, "") for number in range(blank)), head, lines)
    return [], lines
