"""Running a long job: on any number of workers, into files that can be resumed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.io.output import Named
from cmtrees.io.result_tables import ResultTable
from cmtrees.jobs.cluster import cluster_workers
from cmtrees.jobs.drafts import Drafts, Part
from cmtrees.jobs.signatures import Signature
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.workers import LocalWorkers, Workers


@dataclass(frozen=True, kw_only=True)
class Runner:
    """How a job is run, which never changes what it writes."""

    jobs: int | None = None
    scheduler: str | None = None
    resume: bool = False
    report: Callable[[str], None]
    progress: Callable[[int, Tally], None]

    def _workers(self) -> AbstractContextManager[Workers | None]:
        if self.scheduler is None:
            return nullcontext() if self.jobs in (None, 1) else closing(LocalWorkers(self.jobs))
        if self.jobs is not None:
            raise CmtreesError("a cluster has its workers. Give --jobs or --scheduler, not both.")
        return cluster_workers(self.scheduler, self.report)

    @contextmanager
    def start(
        self, output: PathLike | None, listing: Named, signature: Signature, unit: str
    ) -> Iterator[tuple[Workers | None, Drafts]]:
        """Drafts are removed on leaving, unless they hold work. Each item of input is a `unit`."""
        with (
            self._workers() as workers,
            closing(Drafts(output or "-", listing, signature, self.resume)) as drafts,
        ):
            if said := drafts.begin(unit):
                self.report(said)
            self.progress(drafts.done, drafts.tally)
            try:
                yield workers, drafts
            finally:
                if drafts.worth_keeping:
                    cure = "Add --resume to the same command to carry on"
                    self.report(f"The work so far is kept. {cure}.")

    def fill(self, drafts: Drafts, parts: Iterable[Part], layout: str | ResultTable) -> None:
        """Write the rest. With no sentence, the output stays as it was."""
        drafts.header = layout.header() if isinstance(layout, ResultTable) else ""
        for part in parts:
            for piece in part.pieces:
                drafts.write(piece)
            drafts.advance(part.items)
            self.progress(drafts.done, drafts.tally)
        drafts.finish()
