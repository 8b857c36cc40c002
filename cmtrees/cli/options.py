"""The options that several commands share. Each is declared once, and used by its name."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from cmtrees.cli.paths import READS, READS_CORPUS, READS_MODEL, READS_PROFILE, WRITES
from cmtrees.neural.small_files import Size

MODELS = "Models"

Files = Annotated[
    list[Path] | None,
    READS_CORPUS,
    Argument(
        help="One file with both sides, or two parallel files; English first. "
        "Without any, the built-in sample.",
        show_default=False,
    ),
]
Pair = Annotated[
    str, READS_PROFILE, Option(help="en-hi, en-es, en-de, en-tr, en-bn, en-zh, or a folder.")
]
CorpusPair = Annotated[
    str | None,
    READS_PROFILE,
    Option(help="The folder of a language that is not built in, for its word order."),
]
Alignments = Annotated[
    Path | None,
    READS,
    Option(help="Your own 0-based i-j links, a line a pair; implies --tokenized."),
]
Columns = Annotated[
    str | None,
    Option(
        metavar="NAME[,NAME]",
        help="A table's column or columns of text, by name or by number from 1.",
    ),
]
Tokenized = Annotated[
    bool, Option("--tokenized", help="The words are separated by spaces already.")
]
UnrelatedPairs = Annotated[
    Literal["stop", "skip", "keep"],
    Option(
        case_sensitive=False,
        help="For sides that are not translations; stop skips each, and ends at a run of them.",
    ),
]
Normalised = Annotated[
    bool, Option("--normalised", "--normalized", help="Bhat's normalised words, not as typed.")
]
DataFolder = Annotated[
    Path | None,
    READS,
    Option(help="A folder that stands in for the downloads.", envvar="CMTREES_DATA"),
]

Output = Annotated[
    Path | None, WRITES, Option("--output", "-o", help="Write here, not to standard output.")
]
SkippedFile = Annotated[
    Path | None, WRITES, Option("--skipped", help="List the pairs that yield nothing, and why.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON, not tables.")]

ModelSize = Annotated[
    Size | None,
    Option(
        "--models",
        case_sensitive=False,
        help="small is fast and needs no download; large, the default, is more accurate.",
        rich_help_panel=MODELS,
    ),
]
ParserName = Annotated[
    str | None,
    READS_MODEL,
    Option(
        help="For English trees: a span model's folder, stanza or benepar.", rich_help_panel=MODELS
    ),
]
DependencyParserName = Annotated[
    str | None,
    READS_MODEL,
    Option(help="For English dependencies: a PaT folder.", rich_help_panel=MODELS),
]
AlignerName = Annotated[
    str | None,
    READS_MODEL,
    Option(
        help="best, small, light, simalign, or an encoder's hub name or folder.",
        rich_help_panel=MODELS,
    ),
]
TranslatorName = Annotated[
    str | None,
    READS_MODEL,
    Option(
        help="A translation model's hub name or folder, or a chat-completions server's address.",
        rich_help_panel=MODELS,
    ),
]
TranslatorModel = Annotated[
    str | None,
    Option(
        help="The model to ask that server for. Any key goes in CMTREES_TRANSLATOR_KEY.",
        rich_help_panel=MODELS,
    ),
]
Device = Annotated[str | None, Option(help="cpu, cuda, cuda:N or mps.", rich_help_panel=MODELS)]
