"""`cmtrees draw`."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS_CORPUS
from cmtrees.core.errors import CmtreesError

_FORMATS = {".svg": "svg", ".tex": "latex"}
_OTHER_PICTURES = (".png", ".pdf", ".jpg", ".jpeg", ".eps", ".html")


def draw(
    file: Annotated[
        Path, READS_CORPUS, typer.Argument(help="Bracketed trees, dependency trees or jsonl.")
    ] = Path("-"),
    sentences: Annotated[
        str | None,
        typer.Option("--sentences", "-n", help="Which to draw, from 1: 3 or 3,7-9. Default: all."),
    ] = None,
    output: options.Output = None,
    output_format: Annotated[
        Literal["text", "svg", "latex"] | None,
        typer.Option(
            "--format", case_sensitive=False, help="Default: by -o's .svg or .tex, or else text."
        ),
    ] = None,
    normalised: options.Normalised = False,
    width: Annotated[
        int | None, typer.Option(min=1, help="Text: turn wider trees on their side.")
    ] = None,
    colour: Annotated[
        bool | None,
        typer.Option(
            "--colour/--no-colour", "--color/--no-color", help="Text. Default: in a terminal."
        ),
    ] = None,
) -> None:
    """Draw trees in the terminal, as SVG or as LaTeX."""
    from cmtrees.drawing.files import draw_file
    from cmtrees.drawing.reading import parse_numbers
    from cmtrees.io.files import format_suffix
    from cmtrees.io.output import open_output

    suffix = format_suffix(output or "")
    if suffix in _OTHER_PICTURES and not output_format:
        raise CmtreesError(f"draw does not write {suffix} files. Name a .svg or a .tex file.")
    if str(file) == "-" and sys.stdin.isatty():
        raise CmtreesError("there are no trees to draw. Name a file, or pipe trees in.")
    numbers = [] if sentences is None else parse_numbers(sentences)
    skipped = 0

    def skip(fault: CmtreesError) -> None:
        nonlocal skipped
        skipped += 1
        console.print(f"skipped: {fault}")

    with open_output(output) as stream:
        if colour is None:
            colour = stream.isatty() and not os.environ.get("NO_COLOR")
        pieces = draw_file(
            file,
            output_format or _FORMATS.get(suffix, "text"),
            on_fault=skip,
            numbers=numbers,
            normalised=normalised,
            width=width or (shutil.get_terminal_size().columns if stream.isatty() else 100),
            colour=colour,
        )
        stream.writelines(pieces)
    if skipped:
        console.print(f"Sentences that could not be drawn: {skipped}.")
