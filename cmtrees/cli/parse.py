"""`cmtrees parse`."""

from pathlib import Path

from cmtrees.cli import generate_options, options
from cmtrees.cli import parse_options as own
from cmtrees.core.errors import CmtreesError


def parse(
    file: own.File = Path("-"),
    pair: own.Pair = None,
    model: own.Model = None,
    output: options.Output = None,
    output_format: own.Format = None,
    input_format: own.InputFormat = None,
    columns: options.Columns = None,
    tokenized: options.Tokenized = False,
    split_sentences: own.SplitSentences = False,
    normalize: own.Normalize = False,
    normalised: options.Normalised = False,
    language: own.TokenizerLanguage = None,
    cycles: own.CycleCure = "cle",
    predict_upos: own.PredictUpos = False,
    predict_languages: own.PredictLanguages = False,
    confidence: own.Confidence = None,
    size: options.ModelSize = None,
    device: options.Device = None,
    jobs: generate_options.Jobs = None,
    resume: generate_options.Resume = False,
) -> None:
    """Parse sentences into constituency or dependency trees."""
    from cmtrees.cli.reports.parsing import parse_and_report
    from cmtrees.jobs.parsing import Parsing
    from cmtrees.pipeline.parse import ParseJob, has_known_language
    from cmtrees.pipeline.sentences import TextInput

    if normalize and not (pair and output_format == "conllu"):
        raise CmtreesError("--norm writes Norm= in CoNLL-U. Add --pair and --format conllu.")
    text = TextInput(
        pair=pair,
        language=language,
        columns=columns,
        input_format=input_format,
        tokenized=tokenized,
        normalised=normalised,
        split_sentences=split_sentences,
        checks_language=has_known_language(model, pair, language),
    )
    job = ParseJob(
        text=text,
        model=model,
        size=size,
        device=device,
        output_format=output_format,
        cycles=cycles,
        predict_upos=predict_upos,
        predict_languages=predict_languages,
        norm=normalize,
    )
    parsing = Parsing(file, job, output_format, output, confidence)
    parse_and_report(parsing, jobs=jobs, resume=resume)
