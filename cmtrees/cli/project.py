"""`cmtrees project`: the English tree carried over to the translation."""

from typing import Annotated, Literal

from typer import Option

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.skips import skip_report
from cmtrees.core.output import open_output

Side = Annotated[
    Literal["english", "translation"],
    Option(help="Which way to read the paired tree.", case_sensitive=False),
]
Format = Annotated[
    Literal["trees", "conllu", "jsonl"],
    Option("--format", help="jsonl holds both sides and the links.", case_sensitive=False),
]


def project(
    pair: options.Pair,
    files: options.Files = None,
    alignments: options.Alignments = None,
    tokenized: options.Tokenized = False,
    side: Side = "translation",
    output_format: Format = "trees",
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    parser: options.ParserName = "english-span",
    dependency_parser: options.DependencyParserName = "english-pat",
    aligner: options.AlignerName = "best",
    device: options.Device = None,
) -> None:
    """Project English trees onto translations: a tree a pair, an empty line for a skipped one."""
    from cmtrees.pipeline import project as pipeline
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.reading import read_pairs

    items = read_pairs(*files or (), pair=pair, alignments=alignments, tokenized=tokenized)
    models = Models(
        parser=parser, dependency_parser=dependency_parser, aligner=aligner, device=device
    )
    results = pipeline.project(
        items, pair=pair, dependencies=output_format == "conllu", models=models
    )
    with open_output(output) as stream:
        with skip_report(skipped) as report:
            brackets, kept = pipeline.write_projections(
                report.watch(results), stream, output_format, side
            )
        share = f" ({kept / brackets:.1%})" if brackets else ""
        console.print(
            f"{report.used:,} pairs projected; {kept:,} of {brackets:,} brackets survive{share}"
        )
        report.finish("no pair could be projected", output)
