"""Telling the user how a job on parallel text is going, and which pairs it skips."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from cmtrees.cli.console import console, report_choices
from cmtrees.core.limits import SHOWN_FAULTS
from cmtrees.core.pairs import Skipped
from cmtrees.io.entries import Notes
from cmtrees.io.formats.generated import format_skipped
from cmtrees.io.output import nothing_to_write, open_output
from cmtrees.jobs.running import Runner
from cmtrees.jobs.tally import Tally

Outcome = TypeVar("Outcome")


class SkipReport:
    """Shows the first faults in the input as they come, and lists every skipped pair in a file."""

    def __init__(self, listing: TextIO | None, progress: Progress) -> None:
        self.reasons: Counter[str] = Counter()
        self.pairs = self.faults = 0
        self._listing = listing
        self._progress = progress
        self._task = progress.add_task("", total=None)

    def advance(self, pairs: int = 1) -> None:
        self.pairs += pairs
        self._progress.advance(self._task, pairs)

    def watch(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        """The same stream, of one outcome for each pair, counted as it passes."""
        for outcome in outcomes:
            self.advance()
            if isinstance(outcome, Skipped):
                self.skip(outcome)
            yield outcome

    def skip(self, pair: Skipped) -> None:
        self.reasons[pair.reason] += 1
        self.faults += pair.faulty
        if pair.faulty and self.faults <= SHOWN_FAULTS:
            show_fault(pair.detail)
        if self._listing is not None:
            self._listing.write(format_skipped(pair))

    @property
    def used(self) -> int:
        return self.pairs - self.reasons.total()

    def finish(self, failure: str, output: Path | None) -> None:
        """Count the skipped pairs by their reasons, and fail if no other was left."""
        print_reasons(self.reasons)
        if not self.used:
            cure = "Mend the faults above" if self.faults else "Check the input"
            raise nothing_to_write(failure, cure, output)


def show_fault(detail: str) -> None:
    console.print(f"skipped: {detail}", style="yellow")


def print_reasons(reasons: Counter[str]) -> None:
    for reason, count in reasons.most_common():
        console.print(f"  {count:,} skipped: {reason}")


@contextmanager
def skip_report(
    listing: Path | None = None, unit: str = "pairs", *, hidden: bool = False
) -> Iterator[SkipReport]:
    columns = BarColumn(), TextColumn("{task.completed} " + unit), TimeElapsedColumn()
    hidden = hidden or not console.is_terminal
    with ExitStack() as stack:
        stream = stack.enter_context(open_output(listing)) if listing else None
        progress = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
        )
        yield SkipReport(stream, stack.enter_context(progress))


@contextmanager
def reporting_runner(
    notes: Notes, unit: str, *, hidden: bool = False, **options: Any
) -> Iterator[Runner]:
    """One that shows the reader's choices, the first faults and a count as the job goes on."""
    shown = 0
    with skip_report(None, unit, hidden=hidden) as bar:

        def progress(done: int, tally: Tally) -> None:
            nonlocal shown
            report_choices(notes)
            for detail in tally.first_faults[shown:]:
                show_fault(detail)
            shown = len(tally.first_faults)
            bar.advance(done - bar.pairs)

        yield Runner(report=console.print, progress=progress, **options)
