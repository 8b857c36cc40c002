"""What `cmtrees generate` says while it runs, and when it ends."""

from cmtrees.cli.console import console, report_notes
from cmtrees.cli.reports.skips import print_reasons, reporting_runner
from cmtrees.io.output import nothing_to_write
from cmtrees.jobs.generation import Generation
from cmtrees.jobs.tally import Tally
from cmtrees.pipeline.filters import DEFAULT_FILTERS, REASONS
from cmtrees.pipeline.generate import Job


def run_and_report(
    generation: Generation, *, jobs: int | None, scheduler: str | None, resume: bool
) -> None:
    options = {"jobs": jobs, "scheduler": scheduler, "resume": resume}
    with reporting_runner(generation.notes, "pairs", hidden=False, **options) as runner:
        total = generation.run(runner)
    summarise(total, generation.job)
    report_notes(generation.notes)
    if not total.sentences:
        cure = "Mend the faults above" if total.faults else "Check the input and --pair"
        raise nothing_to_write("no pair gave a sentence", cure, generation.output)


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
