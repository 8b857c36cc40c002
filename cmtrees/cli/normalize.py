"""`cmtrees normalize`."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from cmtrees.cli import options, parse_options
from cmtrees.cli.console import report_choices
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
) -> None:
    """Write each word in its standard spelling and its own script: a line out for each line in."""
    from cmtrees.cli.reports.parsing import ParseReport
    from cmtrees.io.result_tables import open_results, plan_table
    from cmtrees.languages import load_pair
    from cmtrees.parsers import load_parser
    from cmtrees.parsers.sentences import read_sentences
    from cmtrees.pipeline.models import sized
    from cmtrees.pipeline.normalize import format_normalized
    from cmtrees.pipeline.parse import choose_tokenizer, parse_sentences
    from cmtrees.pipeline.reading import make_reading

    language, reading = load_pair(pair), make_reading(pair, columns)
    tokenize = choose_tokenizer(pair=pair, language=None, tokenized=tokenized)
    sentences: Any = read_sentences(file, reading, tokenize=tokenize, split=None)
    sentences = chain(list(islice(sentences, 1)), sentences)
    report_choices(reading.notes)
    layout: Any = output_format or ("table" if reading.notes.table else "text")
    with open_results(output, layout) as stream:
        if layout == "table":
            layout, sentences = plan_table(
                sentences, ("tokens", "normalized"), output, reading.notes
            )
            stream.write(layout.header())
        parser = load_parser(model or sized("mixed-pat", size), pair=pair, device=device)
        results = parse_sentences(parser, sentences, output_format="conllu", path=file)
        report = ParseReport(reading.notes, keeps_upos=False, keeps_languages=True)
        for result in report.watch(results, hidden=stream.isatty()):
            stream.write(format_normalized(result, language, layout))
        report.finish(output)
