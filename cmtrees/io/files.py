"""Opening files: UTF-8, compressed or not, and `-` for standard input."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_JSON_CHARACTERS, MAX_LINE_CHARACTERS

Line = tuple[int, str]
"""A line's number and its text."""

_UNDECODED = re.compile("[\x00\ud800-\udfff]")


def format_suffix(path: PathLike) -> str:
    """The ending that tells a file's format: `.conllu` for `a.CoNLLU.gz`."""
    return Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", Path(path).name.lower())).suffix


def is_stream(path: PathLike) -> bool:
    """Whether it is `-`, a pipe or a device, which cannot be read twice or replaced."""
    if str(path) == "-" or str(path).startswith(("/dev/std", "/dev/fd/")):
        return True
    return Path(path).exists() and not Path(path).is_file()


@contextmanager
def open_bytes(path: PathLike, kind: str = "a whole compressed file") -> Iterator[IO[bytes]]:
    """The file's bytes, decompressed. If they cannot be read, it is said not to be of this kind."""
    try:
        raw = io.BufferedReader(_StandardInput()) if str(path) == "-" else Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        cause = f"cannot read it ({error.strerror})"
        raise InputError(path, None, cause, "Check the path") from None
    try:
        with raw, xopen(raw, "rb", threads=0) as stream:
            yield stream
    except (CmtreesError, MemoryError):
        raise
    except Exception as error:  # Every decompressor has errors of its own.
        raise InputError(
            path, None, f"it is not {kind} ({error})", "Save or fetch it again"
        ) from None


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
    With `long_json`, a first line of JSON may hold a whole corpus.
    """
    with (
        open_bytes(path) as stream,
        io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape") as text,
    ):
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            limit = MAX_LINE_CHARACTERS
            if long_json and line.lstrip().startswith(("{", "[{")) and not line.endswith("\n"):
                limit = MAX_JSON_CHARACTERS
                line += text.readline(limit + 1 - len(line))
            line = line.removesuffix("\n")
            long_json = long_json and not line.strip()
            if len(line) > limit:
                cause = f"the line is longer than the limit of {limit:,} characters"
                raise InputError(path, number, cause, "Put one sentence on each line")
            if check_encoding and (fault := encoding_fault(path, number, line)):
                raise fault
            # Files joined with `cat` carry a BOM at each joint.
            yield number, line.removeprefix("\ufeff")


def look_ahead(lines: Iterator[Line], count: int) -> tuple[list[Line], Iterator[Line]]:
    """`count` lines from the first that is not blank, and all the lines again, as from a pipe."""
    blank, head = 0, []
    for first in lines:
        if first[1].strip():
            head = [first, *islice(lines, count - 1)]
            break
        blank += 1
    return head, chain(((number + 1, "") for number in range(blank)), head, lines)


def whole_json(lines: Iterable[Line], path: PathLike) -> Any:
    """The one JSON value that all the lines hold."""
    held: list[str] = []
    first = size = 0
    for number, line in dropwhile(lambda numbered: not numbered[1].strip(), lines):
        first = first or number
        held.append(line)
        if (size := size + len(line) + 1) > MAX_JSON_CHARACTERS:
            cause = f"the JSON is longer than the limit of {MAX_JSON_CHARACTERS:,} characters"
            raise InputError(path, number, cause, "Split it into several files")
    return parse_json("\n".join(held), path, first)


def parse_json(text: str, path: PathLike, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken at column {error.colno} ({error.msg})"
        raise InputError(path, line + error.lineno - 1, cause, "Mend or fetch it again") from None
    except (ValueError, RecursionError):
        cause = "this is not a usable JSON object"
        raise InputError(path, line, cause, "Check the file's format") from None
