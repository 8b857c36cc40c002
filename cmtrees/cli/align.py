"""`cmtrees align`: word links for parallel text."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import Annotated, Literal

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS
from cmtrees.cli.skips import SkipReport, skip_report
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair, Skipped

Pairs = Iterable[SentencePair | Skipped]


def align(
    pair: options.Pair,
    files: options.Files = None,
    tokenized: options.Tokenized = False,
    output_format: Annotated[
        Literal["links", "tsv"],
        typer.Option(
            "--format", help="tsv puts both sides' tokens before the links.", case_sensitive=False
        ),
    ] = "links",
    score: Annotated[
        bool,
        typer.Option("--score", help="Print scores against gold links, from a third column."),
    ] = False,
    gold: Annotated[
        Path | None, READS, typer.Option(help="Print scores against the gold links in this file.")
    ] = None,
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    aligner: options.AlignerName = "best",
    device: options.Device = None,
) -> None:
    """Link the words of each pair: a line of 0-based i-j links, empty for a skipped pair."""
    from cmtrees.core.output import open_output
    from cmtrees.generators.alignment import align_pairs, load_aligner
    from cmtrees.pipeline.reading import read_pairs

    pairs = read_pairs(*files or (), pair=pair, alignments=gold, tokenized=tokenized)
    with open_output(output) as stream:
        with skip_report(skipped) as report:
            given, unaligned = tee(_reported(pairs, report))
            aligned = align_pairs(unaligned, load_aligner(aligner, device=device))
            if score or gold is not None:
                stream.write(_score_report(given, aligned))
            else:
                for _, result in zip(given, aligned, strict=True):
                    stream.write(_line(result, with_tokens=output_format == "tsv") + "\n")
        linked = report.pairs - report.reasons.total()
        console.print(
            f"{linked:,} of {report.pairs - report.reasons['blank line']:,} pairs aligned"
        )
        report.print_reasons()
        if not linked:
            raise CmtreesError("no pair could be read. Mend the faults above.")


def _line(pair: SentencePair | Skipped, *, with_tokens: bool) -> str:
    from cmtrees.core.formats.links import format_links

    if isinstance(pair, Skipped):
        return ""
    sides = (pair.english, pair.translation) if with_tokens else ()
    columns = [" ".join("_".join(word.split()) or "_" for word in side) for side in sides]
    return "\t".join([*columns, format_links(pair.links or ())])


def _score_report(given: Pairs, aligned: Pairs) -> str:
    from cmtrees.scoring.links import LinkScore, score_links

    total = LinkScore()
    for gold, predicted in zip(given, aligned, strict=True):
        if isinstance(gold, SentencePair) and isinstance(predicted, SentencePair):
            if gold.links is None:
                raise CmtreesError(
                    "the input has no column of gold links. Name a file with --gold."
                )
            total += score_links(gold.links, predicted.links or ())
    return (
        f"precision   {total.precision:5.1f}\n"
        f"recall      {total.recall:5.1f}\n"
        f"error rate  {total.error_rate:5.1f}\n"
    )


def _reported(pairs: Pairs, report: SkipReport) -> Iterator[SentencePair | Skipped]:
    for pair in pairs:
        report.advance()
        if isinstance(pair, Skipped):
            report.skip(pair)
        yield pair
