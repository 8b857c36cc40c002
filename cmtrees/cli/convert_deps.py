"""`cmtrees convert-deps`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS_CORPUS
from cmtrees.core.errors import CmtreesError


def convert_deps(
    files: Annotated[
        list[Path],
        READS_CORPUS,
        typer.Argument(help="CoNLL-U, CoNLL-X, or Bhat's JSON or ten columns."),
    ],
    output: options.Output = None,
    output_format: Annotated[
        Literal["trees", "conllu"],
        typer.Option(
            "--format",
            case_sensitive=False,
            help="Bracketed trees, or the sentences as CoNLL-U.",
        ),
    ] = "trees",
    normalised: options.Normalised = False,
    labelled: Annotated[
        bool,
        typer.Option(
            "--labelled", "--labeled", help="Penn-style phrases and tags, in place of flat trees."
        ),
    ] = False,
    language_tags: Annotated[
        bool,
        typer.Option(
            "--language-tags",
            help="Tag each word with its language (NOUN_h), and labelled phrases by their order.",
        ),
    ] = False,
    keep_masked: Annotated[
        bool, typer.Option("--keep-masked", help="Keep sentences whose words were withheld.")
    ] = False,
) -> None:
    """Turn dependency trees into constituency trees, flat or labelled."""
    from cmtrees.io.formats.conllu import format_conllu
    from cmtrees.io.output import nothing_to_write, open_output
    from cmtrees.pipeline.convert import convert_dependencies

    if labelled and output_format == "conllu":
        raise CmtreesError("CoNLL-U has no phrases to label. Leave out --format or --labelled.")
    tally: Counter[str] = Counter()
    results = convert_dependencies(
        files,
        labelled=labelled,
        normalised=normalised,
        language_tags=language_tags,
        keep_masked=keep_masked,
    )
    with open_output(output) as stream:
        for result in results:
            tally["read"] += 1
            if result.fault:
                tally["broken"] += 1
                line = f", line {result.sentence.line}" if result.sentence.line else ""
                console.print(
                    f"{result.path}{line}: skipped sentence {result.name}: {result.fault}."
                )
            elif result.tree is None:
                tally["masked"] += 1
            elif output_format == "conllu":
                tally["written"] += 1
                stream.write(format_conllu(result.sentence))
            else:
                tally.update(written=1, arcs=result.lifted_arcs, lifted=int(result.lifted_arcs > 0))
                stream.write(f"{result.tree}\n")
        console.print(_summary(tally))
        if not tally["written"]:
            raise nothing_to_write("no sentence was converted", "Check the input", output)


def _summary(tally: Counter[str]) -> str:
    parts = [f"Converted {tally['written']} of {tally['read']} sentences."]
    if tally["masked"]:
        parts.append(f"Left out {tally['masked']} with masked words (--keep-masked keeps them).")
    if tally["broken"]:
        parts.append(f"Skipped {tally['broken']} whose heads make no usable tree.")
    if tally["arcs"]:
        parts.append(f"Non-projective arcs lifted: {tally['arcs']}, in {tally['lifted']} of them.")
    return " ".join(parts)
