"""`cmtrees project`: the English tree carried over to the translation."""

from typing import Annotated, Any, Literal

from typer import Option

from cmtrees.cli import options
from cmtrees.cli.console import console, report_choices, report_notes
from cmtrees.cli.reports.skips import skip_report
from cmtrees.io.entries import Notes

Side = Annotated[
    Literal["english", "translation"],
    Option(help="Which way to read the paired tree.", case_sensitive=False),
]
Format = Annotated[
    Literal["trees", "conllu", "conll", "jsonl", "table"],
    Option("--format", help="jsonl holds both sides and the links.", case_sensitive=False),
]


def project(
    pair: options.Pair,
    files: options.Files = None,
    alignments: options.Alignments = None,
    columns: options.Columns = None,
    tokenized: options.Tokenized = False,
    unrelated: options.UnrelatedPairs = "stop",
    side: Side = "translation",
    output_format: Format = "trees",
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    size: options.ModelSize = None,
    parser: options.ParserName = None,
    dependency_parser: options.DependencyParserName = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
) -> None:
    """Project English trees onto translations: a tree a pair, an empty line for a skipped one."""
    from cmtrees.io.result_tables import open_results, plan_table
    from cmtrees.pipeline import project as pipeline
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.reading import read_pairs

    notes = Notes()
    items = read_pairs(
        *files or (),
        pair=pair,
        alignments=alignments,
        tokenized=tokenized,
        columns=columns,
        notes=notes,
    )
    layout: Any = output_format
    if output_format == "table":
        layout, items = plan_table(items, pipeline.TABLE_RESULTS, output, notes)
    report_choices(notes)
    models = Models.of_size(
        size, parser=parser, dependency_parser=dependency_parser, aligner=aligner, device=device
    )
    results = pipeline.project(
        items, pair=pair, dependencies=output_format == "conllu", models=models, unrelated=unrelated
    )
    with open_results(output, output_format) as stream:
        with skip_report(skipped) as report:
            brackets, kept, spans, kept_spans = pipeline.write_projections(
                report.watch(results), stream, layout, side
            )
        share = f" ({kept / brackets:.1%})" if brackets else ""
        console.print(
            f"{report.used:,} pairs projected; {kept:,} of {brackets:,} brackets survive{share}"
        )
        if spans:
            console.print(f"{kept_spans:,} of {spans:,} labelled spans found their translation")
        report_notes(notes)
        report.finish("no pair could be projected", output)
