"""The output of a long job: hidden until it is whole, and able to outlive a kill.

Beside `NAME` stand `.NAME.part`, which only grows, and `.NAME.resume`, which says how much of it
is sound. The second is replaced in one step, and only once those bytes are on the disk.
"""

import gzip
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.io.formats.generated import format_skipped
from cmtrees.io.formats.workbooks import write_workbook
from cmtrees.io.output import OutputDraft, hidden_beside, is_zipped, replaced_file, write_bytes
from cmtrees.jobs.signatures import Signature
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.writing import Piece, encode

_SECONDS_BETWEEN_SAVES = 1.0


class Drafts:
    """A job's output and its list of skipped pairs, for the first `done` items of its input."""

    def __init__(self, output: PathLike, skipped: PathLike | None, signature: Signature) -> None:
        self.done = 0
        self.tally = Tally()
        self.worth_keeping = False
        self._skipped = skipped
        self._listing_path = str((skipped and replaced_file(skipped)) or "")
        self._signature = {**signature, "--skipped": self._listing_path}
        self._resumable = _can_resume(output, skipped, signature)
        self._saved_at = float("-inf")
        self._files = [OutputDraft(output, lasting=True)]
        self._record = (
            hidden_beside(target, "resume") if (target := self._files[0].target) else None
        )

    def begin(self, resume: bool, report: Callable[[str], None]) -> None:
        saved = self._read_record()
        self.worth_keeping = bool(saved)
        if saved and resume:
            self._check(saved["signature"])
        if self._skipped:
            self._files.append(OutputDraft(self._skipped, lasting=True))
        if saved and (old := saved["signature"]["--skipped"]) not in ("", self._listing_path):
            hidden_beside(Path(old), "part").unlink(missing_ok=True)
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
            file.cut_to(size)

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
        self._files[0].write(piece.data)
        for file in self._files[1:]:
            text = "".join(map(format_skipped, piece.skipped))
            file.write(encode(text, zipped=is_zipped(file.name)))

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
        write_bytes(self._record, json.dumps(saved | {"tally": vars(self.tally)}).encode())

    def finish(self, *, as_workbook: bool = False) -> None:
        """Give the files their names: the output last, so that it marks a finished run.

        A run with no sentence replaces no output, but its list of skipped pairs says why.
        """
        output, *listing = self._files
        if self.tally.sentences or self.tally.skipped:
            for file in listing:
                if file.target and is_zipped(file.name) and not file.synced_size():
                    file.write(gzip.compress(b"", mtime=0))
                file.publish()
        if self.tally.sentences and as_workbook and output.target:
            with hidden_beside(output.target, "part").open(encoding="utf-8") as rows:
                write_workbook(rows, output.name)
        elif self.tally.sentences:
            output.publish()
        self.worth_keeping = False

    def close(self) -> None:
        if self._record and not self.worth_keeping:
            self._record.unlink(missing_ok=True)
        for file in self._files:
            file.release(keep=self.worth_keeping)


def _can_resume(output: PathLike, skipped: PathLike | None, signature: Signature) -> bool:
    return None not in signature.values() and all(map(replaced_file, (output, skipped or output)))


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
