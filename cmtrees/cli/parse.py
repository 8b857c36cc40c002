"""`cmtrees parse`."""

from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

from cmtrees.cli import options
from cmtrees.cli import parse_options as own
from cmtrees.core.errors import CmtreesError
from cmtrees.core.output import open_output


def parse(
    file: own.File = Path("-"),
    pair: own.Pair = None,
    model: own.Model = None,
    output: options.Output = None,
    output_format: own.Format = None,
    input_format: own.InputFormat = None,
    tokenized: options.Tokenized = False,
    normalised: options.Normalised = False,
    language: own.TokenizerLanguage = None,
    cycles: own.CycleCure = "cle",
    predict_upos: own.PredictUpos = False,
    confidence: own.Confidence = None,
    device: options.Device = None,
) -> None:
    """Parse sentences into constituency or dependency trees."""
    from cmtrees.cli.parse_report import ParseReport
    from cmtrees.parsers import load_parser
    from cmtrees.parsers.sentences import read_sentences
    from cmtrees.pipeline import parse as pipeline
    from cmtrees.pipeline.reading import make_reading

    tokenize = pipeline.choose_tokenizer(pair=pair, language=language, tokenized=tokenized)
    reading = make_reading(pair, input_format=input_format)
    sentences = read_sentences(file, reading, tokenize=tokenize, normalised=normalised)
    # A file that cannot be read is reported before the wait for a model.
    sentences = chain(list(islice(sentences, 1)), sentences)
    with (
        open_output(output) as stream,
        open_output(confidence) if confidence else nullcontext() as confidences,
    ):
        model = model or pipeline.default_model(output_format, mixed=pair is not None)
        parser = load_parser(model, pair=pair, device=device)
        chosen = pipeline.choose_format(parser, output_format)
        if confidences and not hasattr(parser, "parse_with_confidence"):
            raise CmtreesError(f"{model} gives no confidence. Leave out --confidence.")
        results = pipeline.parse_sentences(
            parser,
            sentences,
            output_format=chosen,
            cycles=cycles,
            use_upos=not predict_upos,
            path=file,
        )
        report = ParseReport(keeps_upos=chosen != "trees" and not predict_upos)
        watched = report.watch(results, hidden=stream.isatty())
        pipeline.write_parsed(watched, stream, chosen, confidences)
        report.finish(output)
