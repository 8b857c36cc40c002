"""`cmtrees safeguards`: what each safeguard is for, and what it refuses on a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from cmtrees.cli import generate_options, options
from cmtrees.cli.console import report_choices
from cmtrees.cli.paths import READS_PROFILE
from cmtrees.cli.reports.jobs import JobReport
from cmtrees.cli.reports.tables import format_table
from cmtrees.core.errors import CmtreesError
from cmtrees.io.formats.generated import format_json
from cmtrees.io.output import open_output, write_text

if TYPE_CHECKING:
    from cmtrees.pipeline.safeguards import Refusals

Pair = Annotated[
    str | None, READS_PROFILE, Option(help="en-hi, en-es or a folder. Without it, list them.")
]
Format = Annotated[
    Literal["text", "jsonl"],
    Option("--format", help="jsonl has a line for each refused sentence.", case_sensitive=False),
]


def safeguards(
    files: options.Files = None,
    pair: Pair = None,
    alignments: options.Alignments = None,
    columns: options.Columns = None,
    tokenized: options.Tokenized = False,
    unrelated: options.UnrelatedPairs = "stop",
    theory: generate_options.Theories = None,
    k: Annotated[int, Option("-k", help="Sentences to draw from each pair.")] = 5,
    output_format: Format = "text",
    output: options.Output = None,
    size: options.ModelSize = None,
    parser: options.ParserName = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
) -> None:
    """List the safeguards, or what each refuses on parallel text and of a column named mixed."""
    from cmtrees.generators.safeguards.guards import SAFEGUARDS
    from cmtrees.pipeline.generate import make_job
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.reading import read_pairs
    from cmtrees.pipeline.safeguards import find_refusals

    if pair is None:
        if files:
            raise CmtreesError("the files' languages are not named. Add --pair, such as en-hi.")
        listed = (f"{n}\n  {one.says}\n  It stops: {one.stops}\n" for n, one in SAFEGUARDS.items())
        write_text(output, "".join(listed))
        return
    models = Models.of_size(size, parser=parser, aligner=aligner, device=device)
    job = make_job(pair, theories=theory or ["ec"], k=k, models=models, unrelated=unrelated)
    report = JobReport(output)
    items = read_pairs(
        *files or (),
        pair=pair,
        alignments=alignments,
        tokenized=tokenized,
        columns=columns,
        notes=report.notes,
    )
    report_choices(report.notes)
    with open_output(output) as stream:
        with report.watching(find_refusals(items, job)) as by_pair:
            found = (one for some in by_pair if isinstance(some, list) for one in some)
            stream.writelines(_records(found) if output_format == "jsonl" else _summary(found))
        summary = f"{report.tally.pairs:,} pairs tried without each safeguard in turn"
        report.finish(summary, failure="no pair could be tried")


def _records(found: Iterable["Refusals"]) -> Iterator[str]:
    for line, name, _, stopped, attested in found:
        for text in filter(None, (*stopped, attested)):
            record = {"line": line, "safeguard": name, "text": text, "attested": text is attested}
            yield format_json(record)


def _summary(found: Iterable["Refusals"]) -> Iterator[str]:
    drawn, stopped, attested = (Counter[str]() for _ in range(3))
    examples: dict[str, str] = {}
    for one in found:
        drawn[one.safeguard] += one.drawn
        stopped[one.safeguard] += len(one.stopped)
        attested[one.safeguard] += one.attested is not None
        for text in one.stopped:
            examples[one.safeguard] = min(examples.get(one.safeguard, text), text, key=len)
    rows = [(name, drawn[name], count, attested[name]) for name, count in stopped.most_common()]
    if rows:
        yield format_table([("Safeguard", "Drawn", "Stopped", "Attested refused"), *rows]) + "\n\n"
    yield from (f"{name}: {examples[name]}\n" for name, *_ in rows if name in examples)
