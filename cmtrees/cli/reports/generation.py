"""What `cmtrees generate` says when it ends."""

from cmtrees.cli.reports.jobs import JobReport
from cmtrees.pipeline.filters import DEFAULT_FILTERS, REASONS
from cmtrees.pipeline.generate import Job


def summarise(report: JobReport, job: Job) -> None:
    total, warnings = report.tally, report.notes.warnings
    for name in DEFAULT_FILTERS:
        if 2 * total.skipped[REASONS[name]] > total.pairs_read:
            cure = f"If they are as you want them, add --keep {name}"
            warnings.append(f"a filter dropped most pairs. {cure}.")
    for cause in total.missed(job.target).values() if job.target else ():
        warnings.append(f"{cause}: these pairs allow no more.")
    said = [f"{total.sentences:,} sentences from {total.pairs:,} of {total.pairs_read:,} pairs"]
    if total.sentences:
        switch_rate, english, rarer = total.means()
        said.append(
            f"switch rate {switch_rate:.2f}, English share {english:.2f}, "
            f"code-mixing index {100 * rarer:.1f}; "
            f"{total.switching_often / total.sentences:.0%} switch more than once"
        )
    report.finish(*said, failure="no pair gave a sentence")
