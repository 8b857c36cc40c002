"""The one way in which files are written: whole or not at all, and never over an input."""

import gzip
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from cmtrees.core.errors import CmtreesError, InputError, PathLike

Named = tuple[str, PathLike]
"""A path, after the words that tell the user which one it is: `("--skipped", "list.tsv")`."""

_MAX_LINKS = 40
_WAIT = "Wait for it to end, or name another place"
_CURES = {
    FileNotFoundError: "Name a file in a folder that exists",
    NotADirectoryError: "Name a file in a folder that exists",
    IsADirectoryError: "Name a file, not a folder",
    PermissionError: "Change its permissions, or name another place",
}


def is_zipped(path: PathLike | None) -> bool:
    return str(path).lower().endswith(".gz")


def hidden_beside(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}.{ending}")


def _descriptor(name: PathLike) -> int | None:
    """The number of the open file that an output such as `-`, /dev/stdout or /dev/fd/3 leads to."""
    if str(name) == "-":
        return 1
    path = Path(name)
    with suppress(OSError):
        for _ in range(_MAX_LINKS):
            if path.name.isdecimal() and path.parent.samefile("/dev/fd"):
                return int(path.name)
            path = path.parent / path.readlink()
    return None


def is_standard_output(name: PathLike) -> bool:
    return _descriptor(name) == 1


def replaced_file(name: PathLike) -> Path | None:
    """The file that an output replaces. A stream, a pipe or a device is written in place."""
    if _descriptor(name) is not None:
        return None
    path = Path(os.path.realpath(name))
    with suppress(FileNotFoundError, NotADirectoryError):
        return path if stat.S_ISREG(path.stat().st_mode) else None
    return path


@contextmanager
def naming_failures(name: PathLike) -> Iterator[None]:
    """The system's error for a failed write does not say which file it was."""
    try:
        yield
    except OSError as error:
        # A reader that has seen enough, such as `head`, is no failure to report.
        if isinstance(error, BrokenPipeError) and is_standard_output(name):
            raise
        place = "standard output" if str(name) == "-" else name
        cure = _CURES.get(type(error), "Free some space, or name another place")
        raise InputError(place, None, f"cannot write it ({error.strerror})", cure) from None


def _open_locked(path: Path, *, lasting: bool = True) -> BinaryIO | None:
    """The file, for appending, or None if another run holds it. A kill releases the lock."""
    from filelock import lock_descriptor

    is_new = not path.exists()
    file = open(path, "a+b", buffering=0, opener=_open_no_link)  # noqa: SIM115
    try:
        is_ours = lock_descriptor(file.fileno(), blocking=False)
        # The run that held it may have renamed or removed it in the meantime.
        is_ours = is_ours and os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        is_ours = False
    except OSError:
        is_ours = lasting or is_new  # Some file systems have no locks.
    if not is_ours:
        file.close()
    return file if is_ours else None


def _open_no_link(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0), 0o666)


def _unlock_for_windows(file: BinaryIO) -> None:
    """It cannot rename or remove an open file. Elsewhere the lock lasts until that is done."""
    if sys.platform == "win32":
        file.close()


@contextmanager
def holding_folder(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other runs out of it. A new one that stays empty is removed."""
    is_new, lock = not folder.exists(), folder / ".lock"
    with naming_failures(folder):
        folder.mkdir(parents=True, exist_ok=True)
        held = _open_locked(lock)
    if held is None:
        raise InputError(folder, None, "another run is writing to it", _WAIT)
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                _unlock_for_windows(held)
                lock.unlink()
                if is_new:
                    folder.rmdir()


class OutputDraft(io.RawIOBase):
    """A hidden file that takes the place, and the mode, of its `target` when it is published.

    A `lasting` draft has a fixed name and is locked, so that a later run can carry it on. An
    output that cannot be replaced has no `target`, and is written in place.
    """

    def __init__(self, name: PathLike, *, lasting: bool = False) -> None:
        self.name = name
        self._hidden: Path | None = None
        with naming_failures(name):
            self.target = replaced_file(name)
            self._file = self._open_hidden(self.target, lasting) if self.target else self._open()

    def _open(self) -> BinaryIO:
        if str(self.name) == "-":
            sys.stdout.flush()
            # Past its buffer, which would try a failed write again when Python exits.
            return getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
        if (descriptor := _descriptor(self.name)) is not None:
            # Opened again by its name, the file would lose the place at which the shell left it.
            return os.fdopen(os.dup(descriptor), "wb", buffering=0)
        return Path(self.name).open("wb", buffering=0)

    def _open_hidden(self, target: Path, lasting: bool) -> BinaryIO:
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(self.name, None, "it is write-protected", _CURES[PermissionError])
        # Any other draft takes the first name that is free, and so clears what a kill has left.
        for ending in ["part"] if lasting else (f"{number}.part" for number in count()):
            hidden = hidden_beside(target, ending)
            if file := _open_locked(hidden, lasting=lasting):
                self._hidden = hidden
                _copy_permissions(target, hidden)
                if not lasting:
                    file.truncate(0)
                return file
        raise InputError(self.name, None, "another run is writing it", _WAIT)

    def read_back(self) -> TextIO:
        """Through its own descriptor, since Windows lets no other read a file that is locked."""
        self._file.seek(0)
        return open(self._file.fileno(), encoding="utf-8", closefd=False)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: Any) -> int:
        left = memoryview(data)
        with naming_failures(self.name):
            while left:
                left = left[self._file.write(left) :]
        return len(data)

    def synced_size(self) -> int:
        """The number of bytes, all of which are now on the disk."""
        with naming_failures(self.name):
            os.fsync(self._file.fileno())
            return os.fstat(self._file.fileno()).st_size

    def cut_to(self, size: int) -> None:
        if self.target:
            with naming_failures(self.name):
                self._file.truncate(size)

    def publish(self) -> None:
        if self.target and self._hidden:
            self.synced_size()
            with naming_failures(self.name):
                _unlock_for_windows(self._file)
                self._hidden.replace(self.target)
            self._hidden = None

    def release(self, *, keep: bool = False) -> None:
        """Let go of the file, and unless it is to be kept, remove what was not published."""
        with suppress(OSError):
            if self._hidden and not keep:
                _unlock_for_windows(self._file)
                self._hidden.unlink()
        with suppress(OSError):
            if str(self.name) != "-":
                self._file.close()


def _copy_permissions(old: Path, new: Path) -> None:
    # There may be no old file, and some disks have no modes. Only root can give a file away.
    with suppress(OSError, AttributeError):
        status = old.stat()
        new.chmod(stat.S_IMODE(status.st_mode))
        os.chown(new, -1, status.st_gid)
        os.chown(new, status.st_uid, -1)


@contextmanager
def open_draft(name: PathLike) -> Iterator[OutputDraft]:
    """A draft that is published if the block ends well, and otherwise removed."""
    draft = OutputDraft(name)
    try:
        yield draft
        draft.publish()
    finally:
        draft.release()


def write_bytes(name: PathLike, data: bytes) -> None:
    with open_draft(name) as draft:
        draft.write(data)


@contextmanager
def open_output(name: PathLike | None) -> Iterator[TextIO]:
    """UTF-8 text for a draft, gzipped if the name asks for it. None or `-` is standard output."""
    with open_draft(name or "-") as draft, io.BufferedWriter(draft) as plain:
        # No name or time in the gzip header, so that the same seed gives the same bytes.
        stream = gzip.GzipFile("", "wb", fileobj=plain, mtime=0) if is_zipped(name) else plain
        with io.TextIOWrapper(stream, "utf-8", newline="\n", line_buffering=draft.isatty()) as text:
            yield text


def write_text(name: PathLike | None, text: str) -> None:
    with open_output(name) as stream:
        stream.write(text)


def nothing_to_write(cause: str, cure: str, name: PathLike | None) -> CmtreesError:
    """The error that ends a run with no result, before its empty draft replaces a good file."""
    target = replaced_file(name) if name else None
    kept = f", so {name} is left as it was" if target and target.exists() else ""
    return CmtreesError(f"{cause}{kept}. {cure}.")


def refuse_overwrites(*, inputs: Iterable[Named], outputs: Iterable[Named]) -> None:
    """Stop if an output is an input or another output, by any name, link or redirection."""
    read = {_identity(path, sys.stdin): (role, path) for role, path in inputs}
    written: dict[object, Named] = {}
    for role, path in outputs:
        if (identity := _identity(path, sys.stdout)) is None:
            continue
        if identity in read:
            raise CmtreesError(
                f"{_shown(role, path, 'output')} would replace an input, as it is the same file "
                f"as {_shown(*read[identity], 'input')}. Give the output another name."
            )
        if (other := written.get(identity)) and not _are_two_streams(path, other[1]):
            raise CmtreesError(
                f"{_shown(*other, 'output')} and {_shown(role, path, 'output')} name the same "
                "file. Give each its own."
            )
        written[identity] = role, path


def _identity(name: PathLike, standard: TextIO) -> object:
    """The same for all names of a file. A terminal or /dev/null, which all may use, has none."""
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(standard.fileno()) if str(name) == "-" else Path(name).stat()
        if stat.S_ISCHR(status.st_mode) or stat.S_ISSOCK(status.st_mode):
            return None
        # On Windows every pipe has inode 0, and so has every file on some disks.
        if status.st_ino:
            return status.st_dev, status.st_ino
    return standard if str(name) == "-" else os.path.normcase(os.path.realpath(name))


def _are_two_streams(*names: PathLike) -> bool:
    """Standard output and standard error may share a log, as with `2>&1`."""
    numbers = set(map(_descriptor, names))
    return len(numbers - {None}) == 2


def _shown(role: str, name: PathLike, direction: str) -> str:
    return f"standard {direction}" if str(name) == "-" else f"{role} {name}".strip()
