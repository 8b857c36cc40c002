"""`cmtrees parse`."""

from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cmtrees.cli import options
from cmtrees.cli import parse_options as own
from cmtrees.cli.console import report_choices
from cmtrees.core.errors import CmtreesError
from cmtrees.io.output import open_output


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
) -> None:
    """Parse sentences into constituency or dependency trees."""
    from cmtrees.cli.reports.parsing import ParseReport
    from cmtrees.io.result_tables import open_results, plan_table
    from cmtrees.parsers import load_parser
    from cmtrees.parsers.sentences import find_language, read_sentences
    from cmtrees.pipeline import parse as pipeline
    from cmtrees.pipeline.normalize import with_norms
    from cmtrees.pipeline.parse_output import result_names, split_contractions, write_parsed
    from cmtrees.pipeline.reading import make_reading

    if normalize and not (pair and output_format == "conllu"):
        raise CmtreesError("--norm writes Norm= in CoNLL-U. Add --pair and --format conllu.")
    tokenize = pipeline.choose_tokenizer(pair=pair, language=language, tokenized=tokenized)
    unmixed = None if pair else find_language(language or "en")
    reading = make_reading(pair, columns, input_format=input_format)
    sentences = read_sentences(
        file,
        reading,
        tokenize=tokenize,
        normalised=normalised,
        language=unmixed,
        split=split_sentences,
    )
    if predict_languages:
        sentences = map(pipeline.without_languages, sentences)
    # A file that cannot be read is reported before the wait for a model.
    sentences = chain(list(islice(sentences, 1)), sentences)
    report_choices(reading.notes)
    with (
        open_results(output, output_format) as stream,
        open_output(confidence) if confidence else nullcontext() as confidences,
    ):
        model = model or pipeline.default_model(output_format, mixed=pair is not None, size=size)
        parser = load_parser(model, pair=pair, device=device)
        kind = pipeline.choose_format(parser, output_format)
        if confidences and not hasattr(parser, "parse_with_confidence"):
            raise CmtreesError(f"{model} gives no confidence. Leave out --confidence.")
        layout: Any = output_format or kind
        if output_format == "table":
            layout, sentences = plan_table(sentences, result_names(kind), output, reading.notes)
        results = pipeline.parse_sentences(
            parser,
            sentences,
            output_format=kind,
            cycles=cycles,
            use_upos=not predict_upos,
            path=file,
        )
        report = ParseReport(
            reading.notes,
            keeps_upos=kind != "trees" and not predict_upos,
            keeps_languages=layout != "trees",
        )
        watched = report.watch(results, hidden=stream.isatty())
        if normalize and reading.language:
            watched = (with_norms(one, reading.language) for one in watched)
        code = unmixed.code if unmixed else None
        if layout == "conllu" and (own_language := reading.language or unmixed):
            watched = (split_contractions(one, own_language, code) for one in watched)
        write_parsed(watched, stream, layout, confidences, code)
        report.finish(output)
