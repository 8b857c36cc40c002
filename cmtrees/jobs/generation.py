"""Generating from files into files, on any number of workers, so that it can be resumed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.io.entries import Notes
from cmtrees.io.formats.generated import TABLE_RESULTS, FileFormat, OutputFormat
from cmtrees.io.output import is_zipped
from cmtrees.io.result_tables import ResultTable, is_workbook, plan_table
from cmtrees.jobs.drafts import Piece
from cmtrees.jobs.running import Runner
from cmtrees.jobs.signatures import options_of, sign
from cmtrees.jobs.writing import PartWriter
from cmtrees.parsers.folders import model_stamps
from cmtrees.pipeline.annotate import Item
from cmtrees.pipeline.filters import filter_pairs
from cmtrees.pipeline.generate import Job
from cmtrees.pipeline.reading import read_pairs


@dataclass(frozen=True, kw_only=True)
class PairInput:
    """The files, and the options that say how to read them."""

    pair: str
    files: Sequence[PathLike]
    alignments: PathLike | None
    tokenized: bool
    columns: str | None
    translate: bool
    from_language: str | None
    filters: Sequence[str]

    def read(self, notes: Notes) -> Iterator[Item]:
        items = read_pairs(
            *self.files,
            pair=self.pair,
            alignments=self.alignments,
            tokenized=self.tokenized,
            english_only=self.translate and self.from_language is None,
            from_language=self.from_language,
            columns=self.columns,
            notes=notes,
        )
        return filter_pairs(items, pair=self.pair, drop=self.filters)


@dataclass(frozen=True)
class Generation:
    """What to read, make and write. A rate in `demanded` that is out of reach ends the run."""

    source: PairInput
    job: Job
    output_format: FileFormat
    output: PathLike | None
    skipped: PathLike | None
    demanded: Mapping[str, float | None]

    def run(self, runner: Runner, notes: Notes) -> None:
        is_workbook(self.output, self.output_format)
        items = self.source.read(notes)
        layout: OutputFormat | ResultTable
        if self.output_format == "table":
            new_side = "english" if self.job.monolingual else "translation"
            added = (new_side,) * self.source.translate + TABLE_RESULTS
            layout, items = plan_table(items, added, self.output, notes)
        else:
            layout = self.output_format
        job = self.job
        folders = {role: model_stamps(folder) for role, folder in job.models.folders().items()}
        settings = options_of(self.source, job, job.models) | folders
        del settings["language"]
        signature = sign(settings | {"format": self.output_format}, self.source.files)
        if runner.scheduler is not None:
            # Its workers stand in other folders.
            job = replace(job, models=job.models.with_full_paths())
        writer = PartWriter(job, layout, is_zipped(self.output))
        listing = "--skipped", self.skipped or ""
        with runner.start(self.output, listing, signature, "pair") as (workers, drafts):
            parts = writer.parts(items, workers=workers, done=drafts.done)
            if not drafts.done:
                first = (one._replace(pieces=map(self._checked, one.pieces)) for one in parts)
                parts = chain(islice(first, 1), parts)
            runner.fill(drafts, parts, layout)

    def _checked(self, piece: Piece) -> Piece:
        """Stop after the first batch, rather than at the end, if a rate is out of reach."""
        missed = piece.tally.missed(self.job.target) if self.job.target else {}
        if causes := [text for name, text in missed.items() if self.demanded.get(name) is not None]:
            raise CmtreesError(
                f"the rate cannot be reached: at best, {' and '.join(causes)}. The rules leave "
                "these pairs too few places to switch. Ask for a nearer figure, a smaller -k, or "
                "both theories."
            )
        return piece
