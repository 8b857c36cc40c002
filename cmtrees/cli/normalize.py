"""`cmtrees normalize`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from cmtrees.cli import generate_options, options, parse_options
from cmtrees.cli.paths import READS_MODEL

Format = Annotated[
    Literal["text", "jsonl", "table"] | None,
    Option("--format", case_sensitive=False, help="By default, text, or a table for a table."),
]
Model = Annotated[
    str | None, READS_MODEL, Option(help="The PaT model that tells each word's language.")
]


def normalize(
    pair: options.Pair,
    file: parse_options.File = Path("-"),
    output: options.Output = None,
    output_format: Format = None,
    columns: options.Columns = None,
    tokenized: options.Tokenized = False,
    model: Model = None,
    size: options.ModelSize = None,
    device: options.Device = None,
    jobs: generate_options.Jobs = None,
    resume: generate_options.Resume = False,
) -> None:
    """Write each word in its standard spelling and its own script: a line out for each line in."""
    from cmtrees.cli.reports.parsing import parse_and_report
    from cmtrees.jobs.parsing import Parsing
    from cmtrees.pipeline.parse import ParseJob
    from cmtrees.pipeline.sentences import TextInput

    text = TextInput(pair=pair, columns=columns, tokenized=tokenized, split_sentences=None)
    job = ParseJob(text=text, model=model, size=size, device=device, output_format="conllu")
    parsing = Parsing(file, job, output_format, output, normalized=True)
    parse_and_report(parsing, jobs=jobs, resume=resume)
