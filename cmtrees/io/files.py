"""Opening files: Unicode, compressed or not, and `-` for standard input."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import webencodings
from xopen import xopen

from cmtrees.core import limits
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_JSON_CHARACTERS, MAX_LINE_CHARACTERS
from cmtrees.io.entries import Notes

Line = tuple[int, str]
"""A line's number and its text."""

_UNDECODED = re.compile("[\x00\ud800-\udfff]")


class Record(list[Line]):
    """The lines of one sentence, row or tree. One that grows past the limits stops the reading."""

    def __init__(self, path: PathLike) -> None:
        self._path, self._characters = path, 0

    def add(self, number: int, line: str) -> None:
        self.append((number, line))
        self._characters += len(line)
        if self._characters > limits.MAX_RECORD_CHARACTERS or len(self) > limits.MAX_RECORD_LINES:
            cause = (
                f"what begins here does not end within the limit of {limits.MAX_RECORD_LINES:,} "
                f"lines and {limits.MAX_RECORD_CHARACTERS:,} characters for one sentence or row"
            )
            cure = "Close its bracket or quotation mark, or put blank lines between sentences"
            raise InputError(self._path, self[0][0], cause, cure)

    def texts(self) -> list[str]:
        return [line for _, line in self]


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
        raw = nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        cause = f"cannot read it ({error.strerror})"
        raise InputError(path, None, cause, "Check the path") from None
    try:
        with raw as given:
            if is_stream(path):
                packed = _Metered(given)
                stream = xopen(io.BufferedReader(packed), "rb", threads=0)
                metered = _Metered(stream, lambda size: _check_packing(path, packed.count, size))
                yield io.BufferedReader(metered)
            else:
                _try_unpacking(path)
                with xopen(given, "rb", threads=0) as stream:
                    yield stream
    except (CmtreesError, MemoryError):
        raise
    except Exception as error:  # Every decompressor has errors of its own.
        raise InputError(
            path, None, f"it is not {kind} ({error})", "Save or fetch it again"
        ) from None


@contextmanager
def open_archive(path: PathLike, kind: str) -> Iterator[tuple[IO[bytes], ZipFile]]:
    """A zip file, as bytes and as an archive. No member gives more than the size that it states."""
    with open_bytes(path, kind) as stream, ZipFile(stream) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        _check_packing(path, Path(path).stat().st_size, unpacked)
        yield stream, archive


def _try_unpacking(path: PathLike) -> None:
    """Unpacking is far quicker than reading, so a file that is too large shows before any work."""
    with Path(path).open("rb") as raw, xopen(raw, "rb", threads=0) as stream:
        unpacked = 0
        while stream is not raw and (chunk := stream.read(1 << 20)):
            _check_packing(path, raw.tell(), unpacked := unpacked + len(chunk))


def _check_packing(path: PathLike, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.UNPACKED_ALLOWANCE_BYTES, limits.MAX_PACKING_RATIO * packed):
        cause = f"it unpacks to more than the limit of {limits.MAX_PACKING_RATIO} times its size"
        raise InputError(path, None, cause, "If it is sound, give its text uncompressed")


class _Metered(io.RawIOBase):
    """A view of a pipe that counts its bytes for `check`. Closing it leaves the pipe open."""

    def __init__(self, stream: Any, check: Callable[[int], None] = lambda count: None) -> None:
        self._stream, self._check, self.count = stream, check, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.count += (size := self._stream.readinto1(buffer))
        self._check(self.count)
        return size


def check_encoding(path: PathLike, number: int, line: str) -> None:
    if _UNDECODED.search(line):
        cause = "the text is not UTF-8" + ", or has a NUL character" * ("\0" in line)
        cure = 'Save the file as UTF-8, which in Excel is "CSV UTF-8"'
        raise InputError(path, number, cause, cure, "not UTF-8")


def read_lines(
    path: PathLike, *, lenient: bool = False, long_json: bool = False, notes: Notes | None = None
) -> Iterator[Line]:
    """Numbered lines of UTF-8, or of UTF-16 with its mark. Only LF, CRLF and CR end a line.

    A `lenient` caller calls `check_encoding` on each line itself, once the first line beyond
    ASCII has shown that the file is Unicode. With `long_json`, a first line of JSON may hold a
    whole corpus.
    """
    with open_bytes(path) as stream:
        if (start := stream.peek(4)[:4]) == b"PK\3\4":  # type: ignore[attr-defined]
            cure = "Give it as a file whose name ends in .xlsx or .zip"
            raise InputError(path, None, "it is a workbook or a zip archive, not text", cure)
        _, encoding = webencodings.decode(start, "utf-8")
        text = io.TextIOWrapper(stream, encoding.name, errors="surrogateescape")
        is_ascii = True
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 2), ""), 1):
            if not lenient or number == 1 or (is_ascii and not line.isascii()):
                check_encoding(path, number, line)
                is_ascii = is_ascii and line.isascii()
            # Files joined with `cat` carry a mark at each joint.
            if line.startswith("\ufeff"):
                line = line[1:]
                if notes:
                    notes.has_mark = True
            limit = MAX_LINE_CHARACTERS
            if long_json and line.lstrip().startswith(("{", "[{")) and not line.endswith("\n"):
                limit = MAX_JSON_CHARACTERS
                line += text.readline(limit + 1 - len(line))
            long_json = long_json and not line.strip()
            if len(line := line.removesuffix("\n")) > limit:
                cause = f"the line is longer than the limit of {limit:,} characters"
                raise InputError(path, number, cause, "Put one sentence on each line")
            yield number, line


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
        # Python writes a missing value as NaN, which must not become the word "nan".
        return json.loads(text, parse_constant=lambda name: None if name == "NaN" else float(name))
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken at column {error.colno} ({error.msg})"
        raise InputError(path, line + error.lineno - 1, cause, "Mend or fetch it again") from None
    except (ValueError, RecursionError):
        cause = "the JSON is nested too deeply, or has a number of thousands of digits"
        raise InputError(path, line, cause, "Check the file's format") from None
