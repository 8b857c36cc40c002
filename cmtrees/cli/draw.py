"""`cmtrees draw`."""

import os
import shutil
import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS_CORPUS
from cmtrees.core.errors import CmtreesError


class DrawingFormat(StrEnum):
    TEXT = "text"
    SVG = "svg"
    LATEX = "latex"


_FORMATS = {".svg": DrawingFormat.SVG, ".tex": DrawingFormat.LATEX}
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
        DrawingFormat | None,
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
    from cmtrees.drawing.files import Drawings
    from cmtrees.drawing.reading import parse_numbers
    from cmtrees.io.files import format_suffix
    from cmtrees.io.output import open_output

    suffix = format_suffix(output or "")
    if suffix in _OTHER_PICTURES and not output_format:
        raise CmtreesError(f"draw does not write {suffix} files. Name a .svg or a .tex file.")
    if str(file) == "-" and sys.stdin.isatty():
        raise CmtreesError("there are no trees to draw. Name a file, or pipe trees in.")
    numbers = None if sentences is None else parse_numbers(sentences)
    tally: Counter[str] = Counter()

    def skip(fault: CmtreesError) -> None:
        tally["skipped"] += 1
        console.print(f"skipped: {fault}")

    drawings = Drawings(path=file, numbers=numbers, normalised=normalised, on_fault=skip)
    with open_output(output) as stream:
        match output_format or _FORMATS.get(suffix):
            case DrawingFormat.SVG:
                stream.write(drawings.svg())
            case DrawingFormat.LATEX:
                stream.writelines(drawings.latex())
            case _:
                if width is None:
                    width = shutil.get_terminal_size().columns if stream.isatty() else 100
                if colour is None:
                    colour = stream.isatty() and not os.environ.get("NO_COLOR")
                stream.writelines(drawings.text(width=width, colour=colour))
    if tally:
        console.print(f"Sentences that could not be drawn: {tally['skipped']}.")
