"""The output of a long job: hidden until it is whole, and able to outlive a kill.

Beside `NAME` stand `.NAME.part`, which only grows, and `.NAME.resume`, which says how much of it
is sound. The second is replaced in one step, and only once those bytes are on the disk.
"""

import gzip
import io
import json
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.io.formats.workbooks import write_workbook
from cmtrees.io.output import (
    Named,
    OutputDraft,
    hidden_beside,
    is_zipped,
    replaced_file,
    write_bytes,
)
from cmtrees.io.result_tables import is_workbook
from cmtrees.jobs.signatures import Signature
from cmtrees.jobs.tally import Tally

Item = TypeVar("Item")

_SECONDS_BETWEEN_SAVES = 1.0


class Piece(NamedTuple):
    """Bytes for the output, and text for the listing beside it."""

    data: bytes
    listed: str
    tally: Tally


class Part(NamedTuple):
    """The output for the next `items` of the input. A run can be resumed after any part."""

    items: int
    pieces: Iterable[Piece]


def encode(text: str, *, zipped: bool) -> bytes:
    """Each piece is a gzip member of its own, so that a file can be cut and continued there."""
    data = text.encode(errors="backslashreplace")
    if not (zipped and data):
        return data
    # gzip.compress would put the system's name in the header under some Pythons.
    with io.BytesIO() as member:
        with gzip.GzipFile("", "wb", 6, member, mtime=0) as stream:
            stream.write(data)
        return member.getvalue()


def left_to_do(groups: Iterable[list[Item]], done: int) -> Iterator[tuple[list[Item], int]]:
    """The groups that are not wholly done, each with the number of its items that are."""
    for group in groups:
        if done < len(group):
            yield group, done
        done = max(done - len(group), 0)


class Drafts:
    """A job's output for the first `done` items of its input, and any listing beside it.

    `listing` is the option that asks for that, such as `--skipped`, and its file or "".
    """

    def __init__(
        self, output: PathLike, listing: Named, signature: Signature, resume: bool
    ) -> None:
        self.done = 0
        self.tally = Tally()
        self.header = ""
        self.worth_keeping = False
        self._resume = resume
        option, self._listing = listing
        self._listing_path = str((self._listing and replaced_file(self._listing)) or "")
        self._signature = {**signature, option: self._listing_path}
        names = output, self._listing or output
        self._resumable = None not in signature.values() and all(map(replaced_file, names))
        if resume and not self._resumable:
            raise CmtreesError(
                "--resume needs files, because a pipe cannot be read or written again. "
                "Name the input files, and an output file with -o."
            )
        self._saved_at = float("-inf")
        self._files = [OutputDraft(output, lasting=True)]
        self._record = (
            hidden_beside(target, "resume") if (target := self._files[0].target) else None
        )

    def begin(self, unit: str) -> str | None:
        """Take up the saved work or discard it, and give what the user should know of that."""
        saved, said = self._read_record(), None
        self.worth_keeping = bool(saved)
        if saved and self._resume:
            self._check(saved["signature"])
        if self._listing:
            self._files.append(OutputDraft(self._listing, lasting=True))
        if saved and (old := saved.get("listing")) and old != self._listing_path:
            hidden_beside(Path(old), "part").unlink(missing_ok=True)
        if saved and self._resume and self._holds(saved["sizes"]):
            self.done, self.tally = saved["done"], Tally.from_json(saved["tally"])
            sizes, said = saved["sizes"], f"Resuming after {self.done:,} {unit}s."
        else:
            if self._resume:
                said = f"There is nothing to resume, so this run starts at the first {unit}."
            elif saved:
                said = "Starting again, in the place of an unfinished run: --resume was not given."
            sizes = [0] * len(self._files)
            self.worth_keeping = False
            # First, so that a kill never leaves a record of bytes that another run wrote.
            self._save(sizes)
        for file, size in zip(self._files, sizes, strict=True):
            file.cut_to(size)
        self._is_empty = not sizes[0]
        return said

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
        output, *listing = self._files
        # With the first rows, so that a run without any writes nothing.
        if piece.data and self._is_empty:
            output.write(encode(self.header, zipped=is_zipped(output.name)))
            self._is_empty = False
        output.write(piece.data)
        for file in listing:
            file.write(encode(piece.listed, zipped=is_zipped(file.name)))

    def advance(self, items: int) -> None:
        """Note that all the output of some more items has been written."""
        self.done += items
        if self._resumable and time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self._save([file.synced_size() for file in self._files])
            self._saved_at = time.monotonic()
            self.worth_keeping = True

    def _save(self, sizes: list[int]) -> None:
        if self._record is None:
            return
        saved = {"signature": self._signature, "done": self.done, "sizes": sizes}
        saved |= {"listing": self._listing_path, "tally": vars(self.tally)}
        write_bytes(self._record, json.dumps(saved).encode())

    def finish(self) -> None:
        """Give the files their names: the output last, so that it marks a finished run.

        A run with no sentence replaces no output, but its list of skipped pairs says why.
        """
        output, *listing = self._files
        if self.tally.sentences or self.tally.skipped:
            for file in listing:
                if file.target and is_zipped(file.name) and not file.synced_size():
                    file.write(gzip.compress(b"", mtime=0))
                file.publish()
        if self.tally.sentences and output.target and is_workbook(output.name, "table"):
            with output.read_back() as rows:
                write_workbook(rows, output.name)
        elif self.tally.sentences:
            output.publish()
        self.worth_keeping = False

    def close(self) -> None:
        if self._record and not self.worth_keeping:
            self._record.unlink(missing_ok=True)
        for file in self._files:
            file.release(keep=self.worth_keeping)
