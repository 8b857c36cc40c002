"""`cmtrees parse`."""

from collections import Counter
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS_CORPUS, READS_MODEL, READS_PROFILE, WRITES
from cmtrees.core.errors import CmtreesError
from cmtrees.parsers.settings import Cycles

_SHOWN_FAULTS = 20


def parse(
    file: Annotated[
        Path, READS_CORPUS, typer.Argument(help="One sentence a line, bracketed trees or CoNLL-U.")
    ] = Path("-"),
    pair: Annotated[
        str | None,
        READS_PROFILE,
        typer.Option(help="The text mixes these languages, in either script: en-hi or en-es."),
    ] = None,
    model: Annotated[
        str | None,
        READS_MODEL,
        typer.Option(
            help="A folder from `train`, english-span, english-pat, mixed-span, mixed-pat, "
            "stanza or benepar. By default, the shipped model for the pair and the format."
        ),
    ] = None,
    output: options.Output = None,
    output_format: Annotated[
        Literal["trees", "flat", "conllu"] | None,
        typer.Option("--format", case_sensitive=False, help="By default, the model's own."),
    ] = None,
    input_format: Annotated[
        Literal["text", "trees", "conllu"] | None,
        typer.Option(case_sensitive=False, help="By default, told from the name and first line."),
    ] = None,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="The text has spaces between its tokens.")
    ] = False,
    normalised: options.Normalised = False,
    language: Annotated[
        str | None,
        READS_PROFILE,
        typer.Option(help="Whose tokeniser splits unmixed text: a code (en) or a .toml profile."),
    ] = None,
    cycles: Annotated[
        Cycles,
        typer.Option(case_sensitive=False, help="PaT's way with cycles; cle always gives a tree."),
    ] = "cle",
    predict_upos: Annotated[
        bool, typer.Option("--predict-upos", help="Ignore and replace the input's UPOS.")
    ] = False,
    confidence: Annotated[
        Path | None,
        WRITES,
        typer.Option(help="Write each parse's confidence here, a line a sentence."),
    ] = None,
    device: options.Device = None,
) -> None:
    """Parse sentences into constituency or dependency trees."""
    from cmtrees.core.output import open_output
    from cmtrees.languages import load_pair
    from cmtrees.parsers import load_parser
    from cmtrees.parsers.progress import progress_bar
    from cmtrees.parsers.sentences import mixed_tokenizer, read_sentences, tokenizer_of
    from cmtrees.pipeline.parse import choose_format, default_model, format_parsed, parse_sentences

    if pair and language:
        raise CmtreesError("--pair chooses the tokeniser for mixed text. Leave out --language.")
    split = tokenizer_of(language or "en") if pair is None else mixed_tokenizer(load_pair(pair))
    tokenize = None if tokenized else split
    sentences = read_sentences(
        file, tokenize=tokenize, input_format=input_format, normalised=normalised
    )
    # A file that cannot be read is reported before the wait for a model.
    first = list(islice(sentences, 1))
    tally: Counter[str] = Counter()
    with (
        open_output(output) as stream,
        open_output(confidence) if confidence else nullcontext() as confidences,
    ):
        model = model or default_model(output_format, mixed=pair is not None)
        parser = load_parser(model, pair=pair, device=device)
        chosen = choose_format(parser, output_format)
        if confidences and not hasattr(parser, "parse_with_confidence"):
            raise CmtreesError(f"{model} gives no confidence. Leave out --confidence.")
        results = parse_sentences(
            parser,
            chain(first, sentences),
            output_format=chosen,
            cycles=cycles,
            use_upos=not predict_upos,
            path=file,
        )
        with progress_bar("Parsing", None, hidden=stream.isatty()) as advance:
            for result in results:
                empty = "masked" if result.sentence.masked else "blank"
                tally["refused" if result.fault else "parsed" if result.tree else empty] += 1
                if result.fault and tally["refused"] <= _SHOWN_FAULTS:
                    console.print(str(result.fault))
                if chosen != "trees" and not predict_upos and (given := result.sentence.content):
                    tally["tagged"] += any(word.upos != "_" for word in given.words)
                stream.write(format_parsed(result, chosen))
                if confidences:
                    confidences.write(f"{result.confidence:.4f}\n" if result.tree else "\n")
                advance(1)
        if (tally["refused"] or tally["masked"]) and not tally["parsed"]:
            raise CmtreesError(_summary(tally))
    console.print(_summary(tally))


def _summary(tally: Counter[str]) -> str:
    parts = [f"Parsed {tally['parsed']:,} of {tally['parsed'] + tally['refused']:,} sentences."]
    if tally["refused"] > _SHOWN_FAULTS:
        parts.append(f"The first {_SHOWN_FAULTS} refusals are shown.")
    if tally["blank"]:
        parts.append(f"Blank lines: {tally['blank']:,}.")
    if tally["masked"]:
        parts.append(f"Left out, as their words are masked: {tally['masked']:,}.")
    if tally["tagged"]:
        parts.append("The input's UPOS was kept (--predict-upos replaces it).")
    return " ".join(parts)
