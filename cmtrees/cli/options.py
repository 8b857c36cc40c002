"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

_MODELS = "Models"

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        help="One file with both sides, or two parallel files; English first. "
        "Without any, the built-in sample.",
        show_default=False,
    ),
]
Pair = Annotated[str, typer.Option(help="en-hi, en-es, or a .toml profile of another language.")]
Alignments = Annotated[
    Path | None,
    typer.Option(help="Your own 0-based i-j links, a line a pair; implies --tokenized."),
]
Tokenized = Annotated[
    bool, typer.Option("--tokenized", help="The words are separated by spaces already.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
]
SkippedFile = Annotated[
    Path | None, typer.Option("--skipped", help="List the pairs that yield nothing, and why.")
]
ParserName = Annotated[
    str,
    typer.Option(
        help="For English trees: a span model's folder, stanza or benepar.", rich_help_panel=_MODELS
    ),
]
DependencyParserName = Annotated[
    str, typer.Option(help="For English dependencies: a PaT folder.", rich_help_panel=_MODELS)
]
AlignerName = Annotated[
    str,
    typer.Option(
        help="best, light, simalign, or an encoder's hub name or folder.", rich_help_panel=_MODELS
    ),
]
Device = Annotated[
    str | None, typer.Option(help="cpu, cuda, cuda:N or mps.", rich_help_panel=_MODELS)
]
Normalised = Annotated[
    bool,
    typer.Option("--normalised", "--normalized", help="Bhat's normalised words, not as typed."),
]
