"""`cmtrees generate`: mixed sentences with their trees, from parallel text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.corpus import file_or_corpus, with_corpora
from cmtrees.cli.skips import SkipReport, skip_report
from cmtrees.core.errors import CmtreesError
from cmtrees.core.formats.files import open_output
from cmtrees.core.formats.generated import OutputFormat

if TYPE_CHECKING:
    from cmtrees.pipeline.generate import Job
    from cmtrees.pipeline.tally import Tally

_MIXING = "Mixing"


def generate(
    pair: options.Pair,
    files: options.Files = None,
    alignments: options.Alignments = None,
    tokenized: options.Tokenized = False,
    k: Annotated[
        int | None, typer.Option("-k", help="Sentences a pair, at most.", show_default="5")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every sentence that is allowed.")] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same bytes.")] = 0,
    output_format: Annotated[
        OutputFormat, typer.Option("--format", case_sensitive=False)
    ] = "trees",
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    theory: Annotated[
        list[str] | None,
        typer.Option(
            help="ec or matrix; give it twice for both.", show_default="ec", rich_help_panel=_MIXING
        ),
    ] = None,
    frame: Annotated[
        str | None,
        typer.Option(
            help="The matrix theory's frame language.",
            show_default="the translation's",
            rich_help_panel=_MIXING,
        ),
    ] = None,
    like: Annotated[
        Path | None, typer.Option(help="Mix as this corpus does.", rich_help_panel=_MIXING)
    ] = None,
    switch_rate: Annotated[
        float | None,
        typer.Option(
            help="The mean share of gaps between words that are switches.", rich_help_panel=_MIXING
        ),
    ] = None,
    english_share: Annotated[
        float | None, typer.Option(help="The mean share of English words.", rich_help_panel=_MIXING)
    ] = None,
    romanize: Annotated[
        bool,
        typer.Option("--romanize", help="Write Hindi as people type it.", rich_help_panel=_MIXING),
    ] = False,
    translate: Annotated[
        bool, typer.Option("--translate", help="Read English alone, and translate it.")
    ] = False,
    translator: Annotated[
        str | None,
        typer.Option(help="A translation model's hub name or folder.", rich_help_panel="Models"),
    ] = None,
    parser: options.ParserName = "english-span",
    dependency_parser: options.DependencyParserName = "english-pat",
    aligner: options.AlignerName = "best",
    device: options.Device = None,
) -> None:
    """Generate code-mixed sentences with their trees, from parallel text."""
    from cmtrees.pipeline.annotate import Models, batches
    from cmtrees.pipeline.generate import make_job
    from cmtrees.pipeline.reading import read_pairs
    from cmtrees.pipeline.tally import Tally
    from cmtrees.pipeline.writing import write_batch

    if every and k is not None:
        raise CmtreesError("-k and --all contradict each other. Give one of them.")
    if translator is not None and not translate:
        raise CmtreesError("--translator has no effect by itself. Add --translate.")
    files, like = with_corpora(files, pair), like and file_or_corpus(like)
    job = make_job(
        pair,
        theories=theory or ["ec"],
        frame=frame,
        k=None if every else 5 if k is None else k,
        seed=seed,
        like=like,
        switch_rate=switch_rate,
        english_share=english_share,
        romanize=romanize,
        dependencies=output_format == "conllu",
        translate=translate,
        models=Models(
            parser=parser,
            dependency_parser=dependency_parser,
            aligner=aligner,
            translator=translator,
            device=device,
        ),
    )
    items = read_pairs(
        *files or (), pair=pair, alignments=alignments, tokenized=tokenized, english_only=translate
    )
    demanded = {"switch rate": switch_rate, "English share": english_share}
    total = Tally()
    with open_output(output) as stream:
        with skip_report(skipped) as report:
            for number, batch in enumerate(batches(items)):
                for written in write_batch(batch, job, output_format):
                    total.add(written.tally)
                    if number == 0:
                        _check_rates(total, job, demanded)
                    stream.write(written.text)
                    for outcome in written.skipped:
                        report.skip(outcome)
                report.advance(len(batch))
        _summarise(total, report, job)


def _check_rates(tally: "Tally", job: "Job", demanded: dict[str, float | None]) -> None:
    """Stop after the first batch, rather than at the end, if a rate is out of reach."""
    missed = tally.missed(job.target) if job.target else {}
    if causes := [text for name, text in missed.items() if demanded.get(name) is not None]:
        raise CmtreesError(
            f"the rate cannot be reached: at best, {' and '.join(causes)}. The rules leave these "
            "pairs too few places to switch. Ask for a nearer figure, a smaller -k, or both "
            "theories."
        )


def _summarise(total: "Tally", report: SkipReport, job: "Job") -> None:
    read = total.pairs + total.skipped.total() - total.skipped["blank line"]
    console.print(f"{total.sentences:,} sentences from {total.pairs:,} of {read:,} pairs")
    report.print_reasons()
    if total.sentences:
        switch_rate, english, rarer = total.means()
        console.print(
            f"switch rate {switch_rate:.2f}, English share {english:.2f}, "
            f"code-mixing index {100 * rarer:.1f}; "
            f"{total.switching_often / total.sentences:.0%} switch more than once"
        )
    for cause in total.missed(job.target).values() if job.target else ():
        console.print(f"warning: {cause}: these pairs allow no more.", style="yellow")
    if total.faults and not total.sentences:
        raise CmtreesError("no pair gave a sentence. Mend the faults above.")
