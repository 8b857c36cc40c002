"""What `cmtrees parse` and `cmtrees normalize` say while they run, and when they end."""

import sys
from dataclasses import replace

from cmtrees.cli.reports.jobs import JobReport
from cmtrees.jobs.parsing import Parsing

_COUNTED = {
    "blank": "Blank lines: {:,}.",
    "masked": "Left out, as their words are masked: {:,}.",
    "tagged": "The input's UPOS was kept (--predict-upos replaces it).",
    "labelled": "The input's word languages were kept (--predict-languages replaces them).",
}


def parse_and_report(parsing: Parsing, *, jobs: int | None, resume: bool) -> None:
    job = parsing.job.settled()
    hidden = parsing.output is None and sys.stdout.isatty()
    report = JobReport(parsing.output, "sentences", hidden=hidden)
    with report.runner(jobs=jobs, resume=resume) as runner:
        replace(parsing, job=job).run(runner, report.notes)
    total = report.tally
    said = [f"Parsed {total.sentences:,} of {total.sentences + total.faults:,} sentences."]
    if total.faults > len(total.first_faults):
        said.append(f"The first {len(total.first_faults)} refusals are shown.")
    said += [text.format(n) for name, text in _COUNTED.items() if (n := total.counts[name])]
    report.finish(" ".join(said), failure="no sentence was parsed")
