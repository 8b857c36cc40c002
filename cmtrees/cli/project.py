"""`cmtrees project`: the English tree carried over to the translation."""

from typing import Annotated, Any, Literal

from typer import Option

from cmtrees.cli import options
from cmtrees.cli.console import report_choices
from cmtrees.cli.reports.jobs import JobReport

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
    translation_parser: options.TranslationParserName = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
) -> None:
    """Project English trees onto translations: a tree a pair, an empty line for a skipped one."""
    from cmtrees.io.result_tables import open_results, plan_table
    from cmtrees.pipeline import project as pipeline
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.reading import read_pairs

    report = JobReport(output)
    items = read_pairs(
        *files or (),
        pair=pair,
        alignments=alignments,
        tokenized=tokenized,
        columns=columns,
        notes=report.notes,
    )
    layout: Any = output_format
    if output_format == "table":
        layout, items = plan_table(items, pipeline.TABLE_RESULTS, output, report.notes)
    report_choices(report.notes)
    models = Models.of_size(
        size,
        parser=parser,
        dependency_parser=dependency_parser,
        translation_parser=translation_parser,
        aligner=aligner,
        device=device,
    )
    results = pipeline.project(
        items, pair=pair, dependencies=output_format == "conllu", models=models, unrelated=unrelated
    )
    with open_results(output, output_format) as stream:
        with report.watching(results, skipped) as watched:
            brackets, kept, spans, found = pipeline.write_projections(watched, stream, layout, side)
        share = f" ({kept / brackets:.1%})" if brackets else ""
        report.finish(
            f"{report.tally.pairs:,} pairs projected; "
            f"{kept:,} of {brackets:,} brackets survive{share}",
            *[f"{found:,} of {spans:,} labelled spans found their translation"] if spans else [],
            failure="no pair could be projected",
        )
