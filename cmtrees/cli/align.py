"""`cmtrees align`: word links for parallel text."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from cmtrees.cli import options
from cmtrees.cli.console import report_choices
from cmtrees.cli.paths import READS
from cmtrees.cli.reports.jobs import JobReport
from cmtrees.io.output import open_output

Format = Annotated[
    Literal["links", "scored", "tsv", "scored-tsv"],
    Option(
        "--format",
        help="scored writes i-j:0.93; tsv puts both sides' tokens before the links.",
        case_sensitive=False,
    ),
]
Score = Annotated[
    bool, Option("--score", help="Print scores against gold links, from a third column.")
]
Gold = Annotated[
    Path | None, READS, Option(help="Print scores against the gold links in this file.")
]


def align(
    pair: options.Pair,
    files: options.Files = None,
    columns: options.Columns = None,
    tokenized: options.Tokenized = False,
    unrelated: options.UnrelatedPairs = "stop",
    output_format: Format = "links",
    score: Score = False,
    gold: Gold = None,
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    size: options.ModelSize = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
) -> None:
    """Link the words of each pair: a line of 0-based i-j links, empty for a skipped pair."""
    from cmtrees.generators.alignment import load_aligner
    from cmtrees.languages import load_pair
    from cmtrees.pipeline.align import align_related, format_aligned, score_report
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.reading import read_pairs

    models: Any = Models.of_size(size, aligner=aligner)
    models.check_language(language := load_pair(pair))
    report = JobReport(output)
    pairs = read_pairs(
        *files or (),
        pair=pair,
        alignments=gold,
        tokenized=tokenized,
        columns=columns,
        notes=report.notes,
    )
    report_choices(report.notes)
    with open_output(output) as stream:
        model, is_scored = load_aligner(models.aligner, device=device), score or gold is not None
        outcomes = pairs if is_scored else align_related(pairs, model, language, unrelated)
        with report.watching(outcomes, skipped) as watched:
            if is_scored:
                stream.write(score_report(watched, model))
            else:
                stream.writelines(format_aligned(one, output_format) for one in watched)
        summary = f"{report.tally.pairs:,} of {report.tally.pairs_read:,} pairs aligned"
        report.finish(summary, failure="no pair could be read")
