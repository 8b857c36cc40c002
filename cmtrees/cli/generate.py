"""`cmtrees generate`: mixed sentences with their trees, from parallel text."""

from cmtrees.cli import generate_options as own
from cmtrees.cli import options
from cmtrees.cli.console import report_notes
from cmtrees.cli.reports.jobs import JobReport
from cmtrees.core.errors import CmtreesError
from cmtrees.io.entries import Notes


def generate(
    pair: options.Pair,
    files: options.Files = None,
    alignments: options.Alignments = None,
    columns: options.Columns = None,
    tokenized: options.Tokenized = False,
    unrelated: options.UnrelatedPairs = "stop",
    k: own.K = None,
    every: own.Every = False,
    likeliest: own.Likeliest = False,
    seed: own.Seed = 0,
    output_format: own.Format = "trees",
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    theory: own.Theories = None,
    frame: own.Frame = None,
    without: own.Without = None,
    like: own.Like = None,
    switch_rate: own.SwitchRate = None,
    english_share: own.EnglishShare = None,
    romanize: own.Romanize = False,
    style: own.Style = "plain",
    from_language: own.FromLanguage = None,
    translate: own.Translate = False,
    translator: options.TranslatorName = None,
    translator_model: options.TranslatorModel = None,
    size: options.ModelSize = None,
    parser: options.ParserName = None,
    dependency_parser: options.DependencyParserName = None,
    translation_parser: options.TranslationParserName = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
    drop: own.Drop = None,
    keep: own.Keep = None,
    jobs: own.Jobs = None,
    scheduler: own.Scheduler = None,
    resume: own.Resume = False,
) -> None:
    """Generate code-mixed sentences with their trees, from parallel text or one language."""
    from cmtrees.cli.reports.generation import summarise
    from cmtrees.jobs.generation import Generation, PairInput
    from cmtrees.pipeline.filters import choose_filters
    from cmtrees.pipeline.generate import make_job
    from cmtrees.pipeline.models import Models

    if every and k is not None:
        raise CmtreesError("-k and --all contradict each other. Give one of them.")
    translate = translate or translator is not None
    source = PairInput(
        pair=pair,
        files=files or (),
        alignments=alignments,
        tokenized=tokenized,
        columns=columns,
        translate=translate,
        from_language=from_language,
        filters=choose_filters(drop=drop or (), keep=keep or ()),
    )
    like_notes = Notes()
    job = make_job(
        pair,
        theories=theory or None,
        frame=frame,
        k=None if every else 5 if k is None else k,
        likeliest=likeliest,
        without=without or (),
        seed=seed,
        like=like,
        switch_rate=switch_rate,
        english_share=english_share,
        romanize=romanize,
        style=style,
        dependencies=output_format == "conllu",
        translate=translate,
        from_language=from_language,
        models=Models.of_size(
            size,
            parser=parser,
            dependency_parser=dependency_parser,
            translation_parser=translation_parser,
            aligner=aligner,
            translator=translator,
            translator_model=translator_model,
            device=device,
        ),
        unrelated=unrelated,
        notes=like_notes,
    )
    report_notes(like_notes)
    demanded = {"switch rate": switch_rate, "English share": english_share}
    report = JobReport(output)
    with report.runner(jobs=jobs, scheduler=scheduler, resume=resume) as runner:
        Generation(source, job, output_format, output, skipped, demanded).run(runner, report.notes)
    summarise(report, job)
