"""What `cmtrees parse` and `cmtrees normalize` say while they run, and when they end."""

import sys
from dataclasses import replace

from cmtrees.cli.console import console, report_notes
from cmtrees.cli.reports.skips import reporting_runner
from cmtrees.io.entries import Notes
from cmtrees.io.output import nothing_to_write
from cmtrees.jobs.parsing import Parsing

_COUNTED = {
    "blank": "Blank lines: {:,}.",
    "masked": "Left out, as their words are masked: {:,}.",
    "tagged": "The input's UPOS was kept (--predict-upos replaces it).",
    "labelled": "The input's word languages were kept (--predict-languages replaces them).",
}


def parse_and_report(parsing: Parsing, *, jobs: int | None, resume: bool) -> None:
    job, choice = parsing.job.settled()
    notes, hidden = Notes(), parsing.output is None and sys.stdout.isatty()
    with reporting_runner(notes, "sentences", hidden=hidden, jobs=jobs, resume=resume) as runner:
        total = replace(parsing, job=job).run(runner, notes)
    said = [f"Parsed {total.sentences:,} of {total.sentences + total.faults:,} sentences."]
    if total.faults > len(total.first_faults):
        said.append(f"The first {len(total.first_faults)} refusals are shown.")
    said += [text.format(n) for name, text in _COUNTED.items() if (n := total.counts[name])]
    console.print(" ".join([*said, choice]).strip())
    report_notes(notes)
    if not total.sentences:
        cure = "Mend the faults above" if total.faults else "Check the input"
        raise nothing_to_write("no sentence was parsed", cure, parsing.output)
