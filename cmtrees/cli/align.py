"""`cmtrees align`: word links for parallel text."""

from itertools import tee
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from cmtrees.cli import options
from cmtrees.cli.console import console, report_choices, report_notes
from cmtrees.cli.paths import READS
from cmtrees.cli.reports.skips import skip_report
from cmtrees.io.entries import Notes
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
    from cmtrees.generators.alignment import align_pairs, load_aligner
    from cmtrees.languages import load_pair
    from cmtrees.pipeline.align import align_related, format_aligned, score_report
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.reading import read_pairs

    models: Any = Models.of_size(size, aligner=aligner)
    models.check_language(language := load_pair(pair))
    notes = Notes()
    pairs = read_pairs(
        *files or (), pair=pair, alignments=gold, tokenized=tokenized, columns=columns, notes=notes
    )
    report_choices(notes)
    with open_output(output) as stream:
        with skip_report(skipped) as report:
            model = load_aligner(models.aligner, device=device)
            if score or gold is not None:
                given, unaligned = tee(report.watch(pairs))
                stream.write(score_report(given, align_pairs(unaligned, model)))
            else:
                aligned = report.watch(align_related(pairs, model, language, unrelated))
                stream.writelines(format_aligned(one, output_format) for one in aligned)
        read = report.pairs - report.reasons["blank line"]
        console.print(f"{report.used:,} of {read:,} pairs aligned")
        report_notes(notes)
        report.finish("no pair could be read", output)
