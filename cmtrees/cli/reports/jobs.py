"""What a command says while it works through pairs or sentences, and when it ends."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from cmtrees.cli.console import console, report_choices, report_notes, report_skipped
from cmtrees.core.pairs import Skipped
from cmtrees.io.entries import Notes
from cmtrees.io.formats.generated import format_skipped
from cmtrees.io.output import nothing_to_write, open_output
from cmtrees.jobs.running import Runner
from cmtrees.jobs.tally import Tally

Outcome = TypeVar("Outcome")


class JobReport:
    """Shows the reader's choices, the first faults and a count as they come."""

    def __init__(self, output: Path | None, unit: str = "pairs", *, hidden: bool = False) -> None:
        self.notes, self.tally = Notes(), Tally()
        self._output, self._faults_shown = output, 0
        columns = BarColumn(), TextColumn("{task.completed} " + unit), TimeElapsedColumn()
        hidden = hidden or not console.is_terminal
        self._bar = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
        )
        self._task = self._bar.add_task("", total=None)

    def _show(self, done: int, tally: Tally) -> None:
        report_choices(self.notes)
        for detail in tally.first_faults[self._faults_shown :]:
            report_skipped(detail)
        self.tally, self._faults_shown = tally, len(tally.first_faults)
        self._bar.update(self._task, completed=done)

    @contextmanager
    def runner(self, **options: Any) -> Iterator[Runner]:
        with self._bar:
            yield Runner(report=console.print, progress=self._show, **options)

    @contextmanager
    def watching(
        self, outcomes: Iterable[Outcome], listing: Path | None = None
    ) -> Iterator[Iterator[Outcome]]:
        """The same stream, of one outcome a pair, counted as it passes. Skipped ones are listed."""

        def watched(done: int, outcome: Outcome) -> Outcome:
            if isinstance(outcome, Skipped):
                self.tally.skip(outcome)
                if listed:
                    listed.write(format_skipped(outcome))
            else:
                self.tally.pairs += 1
            self._show(done, self.tally)
            return outcome

        with open_output(listing) if listing else nullcontext() as listed, self._bar:
            yield (watched(done, outcome) for done, outcome in enumerate(outcomes, 1))

    def finish(self, summary: str, *remarks: str, failure: str) -> None:
        """Count what was skipped by its reasons, and fail if nothing else was left."""
        console.print(summary)
        for reason, count in self.tally.skipped.most_common():
            console.print(f"  {count:,} skipped: {reason}")
        for remark in remarks:
            console.print(remark)
        report_notes(self.notes)
        if not (self.tally.pairs or self.tally.sentences):
            cure = "Mend the faults above" if self.tally.faults else "Check the input and --pair"
            raise nothing_to_write(failure, cure, self._output)
