"""Generating from files into files, on any number of workers, so that it can be resumed."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.io.entries import Notes
from cmtrees.io.formats.generated import TABLE_RESULTS, FileFormat, OutputFormat
from cmtrees.io.output import is_zipped
from cmtrees.io.result_tables import ResultTable, is_workbook, plan_table
from cmtrees.jobs.cluster import cluster_workers
from cmtrees.jobs.drafts import open_drafts
from cmtrees.jobs.inputs import PairInput
from cmtrees.jobs.signatures import sign
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.workers import Workers, local_workers
from cmtrees.jobs.writing import PartWriter, encode
from cmtrees.pipeline.generate import Job


@dataclass(frozen=True)
class Generation:
    """What to read, make and write. A rate in `demanded` that is out of reach ends the run."""

    source: PairInput
    job: Job
    output_format: FileFormat = "trees"
    output: PathLike | None = None
    skipped: PathLike | None = None
    demanded: Mapping[str, float | None] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    def run(
        self,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        resume: bool = False,
        report: Callable[[str], None] = lambda message: None,
        progress: Callable[[int, Tally], None] = lambda done, tally: None,
    ) -> Tally:
        """Write the files and count what is in them. With no sentence, `output` stays as it was."""
        as_workbook = is_workbook(self.output, self.output_format)
        items = self.source.read(self.notes)
        layout: OutputFormat | ResultTable
        if self.output_format == "table":
            new_side = "english" if self.job.monolingual else "translation"
            added = (new_side,) * self.source.translate + TABLE_RESULTS
            layout, items = plan_table(items, added, self.output, self.notes)
        else:
            layout = self.output_format
        signature = sign(self.source, self.job, self.output_format)
        job = self.job
        if scheduler is not None:
            # Its workers stand in other folders.
            job = replace(job, models=job.models.with_full_paths())
        writer = PartWriter(job, layout, is_zipped(self.output))
        with (
            _start_workers(jobs, scheduler, report) as workers,
            open_drafts(
                self.output, self.skipped, signature, resume=resume, report=report
            ) as drafts,
        ):
            progress(drafts.done, drafts.tally)
            for part in writer.parts(items, workers=workers, done=drafts.done):
                for piece in part.pieces:
                    if not drafts.done and not drafts.tally.sentences:
                        self._check_rates(piece.tally)
                    # With the first rows, so that a run without any writes nothing.
                    if (
                        isinstance(layout, ResultTable)
                        and piece.data
                        and not drafts.tally.sentences
                    ):
                        header = encode(layout.header(), zipped=writer.zipped)
                        piece = piece._replace(data=header + piece.data)
                    drafts.write(piece)
                drafts.advance(part.items)
                progress(drafts.done, drafts.tally)
            drafts.finish(as_workbook=as_workbook)
        return drafts.tally

    def _check_rates(self, tally: Tally) -> None:
        """Stop after the first batch, rather than at the end, if a rate is out of reach."""
        missed = tally.missed(self.job.target) if self.job.target else {}
        if causes := [text for name, text in missed.items() if self.demanded.get(name) is not None]:
            raise CmtreesError(
                f"the rate cannot be reached: at best, {' and '.join(causes)}. The rules leave "
                "these pairs too few places to switch. Ask for a nearer figure, a smaller -k, or "
                "both theories."
            )


def _start_workers(
    jobs: int | None, scheduler: str | None, report: Callable[[str], None]
) -> AbstractContextManager[Workers | None]:
    if scheduler is None:
        return local_workers(jobs) if jobs and jobs > 1 else nullcontext()
    if jobs is not None:
        raise CmtreesError("a cluster has its own workers. Give --jobs or --scheduler, not both.")
    return cluster_workers(scheduler, report)
