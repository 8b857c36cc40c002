"""Telling the user how a job on parallel text is going, and which pairs it skips."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from cmtrees.cli.console import console
from cmtrees.core.formats.files import open_output
from cmtrees.core.pairs import Skipped

_SHOWN_FAULTS = 10


class SkipReport:
    """Shows the first faults in the input as they come, and lists every skipped pair in a file."""

    def __init__(self, listing: TextIO | None, progress: Progress) -> None:
        self.reasons: Counter[str] = Counter()
        self.faults = 0
        self._listing = listing
        self._progress = progress
        self._task = progress.add_task("", total=None)

    def advance(self, pairs: int = 1) -> None:
        self._progress.advance(self._task, pairs)

    def skip(self, pair: Skipped) -> None:
        self.reasons[pair.reason] += 1
        self.faults += pair.faulty
        if pair.faulty and self.faults <= _SHOWN_FAULTS:
            console.print(f"skipped: {pair.detail}", style="yellow")
        if self._listing is not None:
            self._listing.write(f"{pair.line}\t{pair.reason}\t{' '.join(pair.detail.split())}\n")

    def print_reasons(self) -> None:
        for reason, count in self.reasons.most_common():
            console.print(f"  {count:,} skipped: {reason}")


@contextmanager
def skip_report(listing: Path | None = None) -> Iterator[SkipReport]:
    columns = BarColumn(), TextColumn("{task.completed} pairs"), TimeElapsedColumn()
    hidden = not console.is_terminal
    with ExitStack() as stack:
        stream = stack.enter_context(open_output(listing)) if listing else None
        progress = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
        )
        yield SkipReport(stream, stack.enter_context(progress))
