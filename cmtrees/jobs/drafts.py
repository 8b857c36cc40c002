"""The output of a long job: hidden until it is whole, and able to outlive a kill.

Beside `NAME` stand `.NAME.part`, which only grows, and `.NAME.resume`, which says how much of it
is sound. The second is replaced in one step, and only once those bytes are on the disk.
"""

import gzip
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.files import PathLike, is_stream
from cmtrees.core.formats.generated import format_skipped
from cmtrees.jobs.signatures import Signature
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.writing import Piece, encode, is_zipped

_SECONDS_BETWEEN_SAVES = 1.0


def _hidden(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}.{ending}")


class _Draft:
    """One file. Standard output, a device or a pipe has no `target`, and is written in place."""

    def __init__(self, name: PathLike) -> None:
        self.name = name
        self.target = None if is_stream(name) else Path(name).resolve()
        self._path = _hidden(self.target, "part") if self.target else Path(name)
        try:
            self.stream: BinaryIO = sys.stdout.buffer if str(name) == "-" else self._path.open("ab")
        except OSError as error:
            cause = f"cannot write it ({error.strerror})"
            raise InputError(name, None, cause, "Name a file in a folder that exists") from None
        if self.target and not _lock(self.stream):
            self.stream.close()
            cure = "Wait for it, or name another file"
            raise InputError(name, None, "another run is writing it", cure)

    def synced_size(self) -> int:
        self.stream.flush()
        os.fsync(self.stream.fileno())
        return os.fstat(self.stream.fileno()).st_size

    def publish(self) -> None:
        self.stream.flush()
        if self.target:
            if not self.synced_size() and is_zipped(self.name):
                self.stream.write(gzip.compress(b"", mtime=0))
            self.stream.close()
            self._path.replace(self.target)

    def close(self, *, keep: bool) -> None:
        if str(self.name) != "-":
            # On a full disk, closing fails just as the write did.
            with suppress(OSError):
                self.stream.close()
        if self.target and not keep:
            self._path.unlink(missing_ok=True)


def _lock(stream: BinaryIO) -> bool:
    """False if another process holds the file. Some systems have no locks, and go without."""
    try:
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except (ImportError, OSError):
        pass
    return True


class Drafts:
    """A job's output and its list of skipped pairs, for the first `done` items of its input."""

    def __init__(self, output: PathLike, skipped: PathLike | None, signature: Signature) -> None:
        self.done = 0
        self.tally = Tally()
        self.worth_keeping = False
        self._skipped = skipped
        self._listing_path = (
            str(Path(skipped).resolve()) if skipped and not is_stream(skipped) else ""
        )
        self._signature = {**signature, "--skipped": self._listing_path}
        self._resumable = _can_resume(output, skipped, signature)
        self._saved_at = float("-inf")
        self._files = [_Draft(output)]
        self._record = _hidden(target, "resume") if (target := self._files[0].target) else None

    def begin(self, resume: bool, report: Callable[[str], None]) -> None:
        saved = self._read_record()
        self.worth_keeping = bool(saved)
        if saved and resume:
            self._check(saved["signature"])
        if self._skipped:
            self._files.append(_Draft(self._skipped))
        if saved and (old := saved["signature"]["--skipped"]) not in ("", self._listing_path):
            _hidden(Path(old), "part").unlink(missing_ok=True)
        if saved and resume and self._holds(saved["sizes"]):
            self.done, self.tally = saved["done"], Tally.from_json(saved["tally"])
            report(f"Resuming after {self.done:,} pairs.")
            sizes = saved["sizes"]
        else:
            if resume:
                report("There is nothing to resume, so this run starts at the first pair.")
            elif saved:
                report("Starting again, in the place of an unfinished run: --resume was not given.")
            sizes = [0] * len(self._files)
            self.worth_keeping = False
            # First, so that a kill never leaves a record of bytes that another run wrote.
            self._save(sizes)
        for file, size in zip(self._files, sizes, strict=True):
            if file.target:
                file.stream.truncate(size)

    def _read_record(self) -> dict[str, Any] | None:
        if self._record is None:
            return None
        try:
            return json.loads(self._record.read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def _check(self, saved: Signature) -> None:
        names = {**self._signature, **saved}
        if changed := [name for name in names if saved.get(name) != self._signature.get(name)]:
            raise InputError(
                self._files[0].name,
                None,
                f"cannot resume it, because {' and '.join(changed)} changed since it was begun",
                "Run it as before, or leave out --resume to start again",
            )

    def _holds(self, sizes: list[int]) -> bool:
        return all(
            file.synced_size() >= size for file, size in zip(self._files, sizes, strict=True)
        )

    def write(self, piece: Piece) -> None:
        self.tally.add(piece.tally)
        self._files[0].stream.write(piece.data)
        for file in self._files[1:]:
            text = "".join(map(format_skipped, piece.skipped))
            file.stream.write(encode(text, zipped=is_zipped(file.name)))

    def advance(self, items: int) -> None:
        """Note that all the output of some more items has been written."""
        self.done += items
        for file in self._files:
            file.stream.flush()
        if self._resumable and time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self._save([file.synced_size() for file in self._files])
            self._saved_at = time.monotonic()
            self.worth_keeping = True

    def _save(self, sizes: list[int]) -> None:
        if self._record is None:
            return
        saved = {"signature": self._signature, "done": self.done, "sizes": sizes}
        draft = self._record.with_suffix(".resuming")
        draft.write_text(json.dumps(saved | {"tally": vars(self.tally)}), encoding="ascii")
        draft.replace(self._record)

    def finish(self, *, with_output: bool = True) -> None:
        """Give the files their names: the output last, so that it marks a finished run."""
        for file in reversed(self._files[0 if with_output else 1 :]):
            file.publish()
        self.worth_keeping = False

    def close(self) -> None:
        if self._record and not self.worth_keeping:
            self._record.unlink(missing_ok=True)
            self._record.with_suffix(".resuming").unlink(missing_ok=True)
        for file in self._files:
            file.close(keep=self.worth_keeping)


def _can_resume(output: PathLike, skipped: PathLike | None, signature: Signature) -> bool:
    return None not in signature.values() and not any(map(is_stream, (output, skipped or output)))


@contextmanager
def open_drafts(
    output: PathLike | None,
    skipped: PathLike | None,
    signature: Signature,
    *,
    resume: bool = False,
    report: Callable[[str], None],
) -> Iterator[Drafts]:
    """Drafts that are removed on leaving, unless they hold work that can be resumed."""
    output = output or "-"
    if resume and not _can_resume(output, skipped, signature):
        raise CmtreesError(
            "--resume needs files, because a pipe cannot be read or written again. "
            "Name the input files, and an output file with -o."
        )
    if skipped and not is_stream(output) and Path(output).resolve() == Path(skipped).resolve():
        raise CmtreesError("-o and --skipped name the same file. Give each its own.")
    drafts = Drafts(output, skipped, signature)
    try:
        drafts.begin(resume, report)
        try:
            yield drafts
        except BaseException:
            if drafts.worth_keeping:
                report("The work so far is kept. Add --resume to the same command to carry on.")
            raise
    finally:
        drafts.close()
