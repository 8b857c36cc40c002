"""`cmtrees align`: word links for parallel text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from cmtrees.cli.console import console
from cmtrees.cli.corpus import with_corpora
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair, Skipped

_SHOWN_FAULTS = 20

Pairs = Iterable[SentencePair | Skipped]


def align(
    files: Annotated[
        list[Path],
        typer.Argument(help="One file with both sides, or two parallel files; English first."),
    ],
    pair: Annotated[str, typer.Option(help="The languages, such as en-hi or en-es.")],
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="The words are separated by spaces already.")
    ] = False,
    aligner: Annotated[
        str, typer.Option(help="best, light, simalign, or an encoder's hub name or folder.")
    ] = "best",
    output_format: Annotated[
        Literal["links", "tsv"],
        typer.Option("--format", help="tsv puts both sides' tokens before the links."),
    ] = "links",
    score: Annotated[
        bool,
        typer.Option("--score", help="Print scores against gold links, from a third column."),
    ] = False,
    gold: Annotated[
        Path | None, typer.Option(help="Print scores against the gold links in this file.")
    ] = None,
    device: Annotated[str | None, typer.Option(help="cpu, cuda, cuda:N or mps.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Link the words of each pair: a line of 0-based i-j links, empty for a skipped pair."""
    from cmtrees.core.formats.files import open_output
    from cmtrees.core.formats.parallel import read_pairs
    from cmtrees.core.languages import load_pair
    from cmtrees.generators.alignment import align_pairs, load_aligner

    files = with_corpora(files, pair)
    pairs = read_pairs(files, load_pair(pair), alignments=gold, tokenized=tokenized)
    with open_output(output) as stream:
        given, unaligned = tee(_reported(pairs))
        aligned = align_pairs(unaligned, load_aligner(aligner, device=device))
        if score or gold is not None:
            stream.write(_score_report(given, aligned))
        else:
            for _, result in zip(given, aligned, strict=True):
                stream.write(_line(result, with_tokens=output_format == "tsv") + "\n")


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


def _reported(pairs: Pairs) -> Iterator[SentencePair | Skipped]:
    """Pass the pairs on, with progress, their faults and a summary on standard error."""
    skipped: Counter[str] = Counter()
    count = faults = 0
    columns = BarColumn(), TextColumn("{task.completed} pairs"), TimeElapsedColumn()
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
    ) as progress:
        task = progress.add_task("", total=None)
        for count, pair in enumerate(pairs, 1):
            progress.update(task, completed=count)
            if isinstance(pair, Skipped):
                skipped[pair.reason] += 1
                faults += pair.faulty
                if pair.faulty and faults <= _SHOWN_FAULTS:
                    console.print(f"skipped: {pair.detail}", style="yellow")
            yield pair
    reasons = "".join(f"; {number} skipped ({reason})" for reason, number in skipped.most_common())
    console.print(f"{count - skipped.total()} of {count} pairs aligned{reasons}")
    if count == skipped.total():
        raise CmtreesError("no pair could be read. Mend the faults above.")
