"""Writing files: all or nothing."""

import gzip
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from cmtrees.core.errors import InputError
from cmtrees.core.formats.files import PathLike


@contextmanager
def open_output(path: PathLike | None) -> Iterator[TextIO]:
    """Standard output for None or `-`; else a file that takes its name only once it is whole."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    target = Path(path)
    # A device or a pipe, such as /dev/null, must be written to and never replaced.
    in_place = target.exists() and not target.is_file()
    if not in_place:
        target = target.resolve()
    draft = target if in_place else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        raw = draft.open("wb")
    except OSError as error:
        cause = f"cannot write it ({error.strerror})"
        raise InputError(path, None, cause, "Name a file in a folder that exists") from None
    try:
        # No name or time in the gzip header, so that the same seed gives the same bytes.
        zipped = target.suffix.lower() == ".gz"
        stream = gzip.GzipFile("", "wb", fileobj=raw, mtime=0) if zipped else raw
        with raw, io.TextIOWrapper(stream, encoding="utf-8", newline="\n") as text:
            yield text
        if not in_place:
            draft.replace(target)
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)
