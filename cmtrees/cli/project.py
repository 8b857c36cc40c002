"""`cmtrees project`: the English tree carried over to the translation."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.skips import skip_report
from cmtrees.core.errors import CmtreesError
from cmtrees.core.formats.generated import format_sentence
from cmtrees.core.output import open_output
from cmtrees.core.pairs import Skipped

if TYPE_CHECKING:
    from cmtrees.pipeline.project import Projection


def project(
    pair: options.Pair,
    files: options.Files = None,
    alignments: options.Alignments = None,
    tokenized: options.Tokenized = False,
    side: Annotated[
        Literal["english", "translation"],
        typer.Option(help="Which way to read the paired tree.", case_sensitive=False),
    ] = "translation",
    output_format: Annotated[
        Literal["trees", "conllu", "jsonl"],
        typer.Option(
            "--format", help="jsonl holds both sides and the links.", case_sensitive=False
        ),
    ] = "trees",
    output: options.Output = None,
    skipped: options.SkippedFile = None,
    parser: options.ParserName = "english-span",
    dependency_parser: options.DependencyParserName = "english-pat",
    aligner: options.AlignerName = "best",
    device: options.Device = None,
) -> None:
    """Project English trees onto translations: a tree a pair, an empty line for a skipped one."""
    from cmtrees.pipeline import project as pipeline
    from cmtrees.pipeline.annotate import Models
    from cmtrees.pipeline.reading import read_pairs

    items = read_pairs(*files or (), pair=pair, alignments=alignments, tokenized=tokenized)
    models = Models(
        parser=parser, dependency_parser=dependency_parser, aligner=aligner, device=device
    )
    results = pipeline.project(
        items, pair=pair, dependencies=output_format == "conllu", models=models
    )
    pairs = brackets = kept = 0
    with open_output(output) as stream:
        with skip_report(skipped) as report:
            for result in results:
                report.advance()
                if isinstance(result, Skipped):
                    report.skip(result)
                    stream.write("\n" if output_format == "trees" else "")
                    continue
                pairs += 1
                brackets += result.brackets
                kept += result.kept_brackets
                sentence = result.english if side == "english" else result.translation
                is_json = output_format == "jsonl"
                stream.write(_json(result) if is_json else format_sentence(sentence, output_format))
        share = f" ({kept / brackets:.1%})" if brackets else ""
        console.print(
            f"{pairs:,} pairs projected; {kept:,} of {brackets:,} brackets survive{share}"
        )
        report.print_reasons()
        if not pairs:
            raise CmtreesError("no pair could be projected. Mend the faults above.")


def _json(result: "Projection") -> str:
    english = result.english
    fields = {
        "line": english.line,
        "english": english.english,
        "translation": english.translation,
        "links": english.links,
        "english_tree": str(english.tree),
        "translation_tree": str(result.translation.tree),
    }
    return json.dumps(fields, ensure_ascii=False) + "\n"
