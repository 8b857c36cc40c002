"""`cmtrees generate`: mixed sentences with their trees, from parallel text."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.corpus import file_or_corpus, with_corpora
from cmtrees.core.errors import CmtreesError
from cmtrees.core.formats.generated import OutputFormat

_MIXING = "Mixing"
_SCALE = "Large and noisy corpora"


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
    drop: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILTER",
            help="Also drop these pairs: duplicates.",
            show_default="untranslated, script, ratio",
            rich_help_panel=_SCALE,
        ),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILTER",
            help="Turn a filter off: untranslated, script, ratio or all.",
            rich_help_panel=_SCALE,
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs",
            "-j",
            min=1,
            help="Processes to use.",
            show_default="1",
            rich_help_panel=_SCALE,
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=_SCALE),
    ] = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Carry on a run that was stopped.", rich_help_panel=_SCALE),
    ] = False,
) -> None:
    """Generate code-mixed sentences with their trees, from parallel text."""
    from cmtrees.cli.generate_run import start_workers, summarise, write_parts
    from cmtrees.jobs.drafts import open_drafts
    from cmtrees.jobs.signatures import sign
    from cmtrees.jobs.writing import Writer, is_zipped
    from cmtrees.pipeline.annotate import Models
    from cmtrees.pipeline.filters import choose_filters, filter_pairs
    from cmtrees.pipeline.generate import make_job
    from cmtrees.pipeline.reading import read_pairs

    if every and k is not None:
        raise CmtreesError("-k and --all contradict each other. Give one of them.")
    if translator is not None and not translate:
        raise CmtreesError("--translator has no effect by itself. Add --translate.")
    if jobs is not None and scheduler is not None:
        raise CmtreesError("a cluster has its own workers. Give --jobs or --scheduler, not both.")
    filters = choose_filters(drop=drop or (), keep=keep or ())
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
    items = filter_pairs(items, pair=pair, drop=filters)
    others = {"--format": output_format, "--tokenized": tokenized, "--drop or --keep": filters}
    signature = sign(job, pair=pair, files=files or (), alignments=alignments, options=others)
    if scheduler is not None:
        # Its workers stand in other folders.
        job = replace(job, models=job.models.with_full_paths())
    writer = Writer(job, output_format, is_zipped(output))
    with (
        start_workers(jobs, scheduler) as workers,
        open_drafts(output, skipped, signature, resume=resume, report=console.print) as drafts,
    ):
        demanded = {"switch rate": switch_rate, "English share": english_share}
        write_parts(writer.parts(items, workers=workers, done=drafts.done), drafts, job, demanded)
        failed = bool(drafts.tally.faults and not drafts.tally.sentences)
        drafts.finish(with_output=not failed)
    summarise(drafts.tally, job)
    if failed:
        raise CmtreesError("no pair gave a sentence. Mend the faults above.")
