"""What `cmtrees generate` does and says once its options are checked."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from cmtrees.cli.console import console
from cmtrees.cli.skips import print_reasons, show_fault, skip_report
from cmtrees.core.errors import CmtreesError
from cmtrees.jobs.cluster import cluster_workers
from cmtrees.jobs.drafts import Drafts
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.workers import Workers, local_workers
from cmtrees.jobs.writing import Part
from cmtrees.pipeline.filters import DEFAULT_FILTERS, REASONS
from cmtrees.pipeline.generate import Job


def start_workers(
    jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Workers | None]:

    if scheduler is not None:
        return cluster_workers(scheduler, console.print)
    return local_workers(jobs) if jobs and jobs > 1 else nullcontext()


def write_parts(
    parts: Iterable[Part], drafts: Drafts, job: Job, demanded: dict[str, float | None]
) -> None:
    with skip_report() as report:
        report.advance(drafts.done)
        shown = _show_faults(drafts.tally, 0)
        for part in parts:
            for piece in part.pieces:
                if not drafts.done and not drafts.tally.sentences:
                    _check_rates(piece.tally, job, demanded)
                drafts.write(piece)
                shown = _show_faults(drafts.tally, shown)
            drafts.advance(part.items)
            report.advance(part.items)


def _show_faults(tally: Tally, shown: int) -> int:
    for detail in tally.first_faults[shown:]:
        show_fault(detail)
    return len(tally.first_faults)


def _check_rates(tally: Tally, job: Job, demanded: dict[str, float | None]) -> None:
    """Stop after the first batch, rather than at the end, if a rate is out of reach."""
    missed = tally.missed(job.target) if job.target else {}
    if causes := [text for name, text in missed.items() if demanded.get(name) is not None]:
        raise CmtreesError(
            f"the rate cannot be reached: at best, {' and '.join(causes)}. The rules leave these "
            "pairs too few places to switch. Ask for a nearer figure, a smaller -k, or both "
            "theories."
        )


def summarise(total: Tally, job: Job) -> None:

    read = total.pairs + total.skipped.total() - total.skipped["blank line"]
    console.print(f"{total.sentences:,} sentences from {total.pairs:,} of {read:,} pairs")
    print_reasons(total.skipped)
    for name in DEFAULT_FILTERS:
        if 2 * total.skipped[REASONS[name]] > read:
            advice = (
                f"a filter dropped most pairs. If they are as you want them, add --keep {name}."
            )
            console.print(f"warning: {advice}", style="yellow")
    if total.sentences:
        switch_rate, english, rarer = total.means()
        console.print(
            f"switch rate {switch_rate:.2f}, English share {english:.2f}, "
            f"code-mixing index {100 * rarer:.1f}; "
            f"{total.switching_often / total.sentences:.0%} switch more than once"
        )
    for cause in total.missed(job.target).values() if job.target else ():
        console.print(f"warning: {cause}: these pairs allow no more.", style="yellow")
