"""The options that several commands share. Each is declared once, and used by its name."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from cmtrees.cli.paths import READS, READS_CORPUS, READS_MODEL, READS_PROFILE, WRITES
from cmtrees.neural.small_files import Size

_models = partial(Option, rich_help_panel="Models")
_Model = Annotated[str | None, READS_MODEL]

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
    _models(
        "--models",
        case_sensitive=False,
        help="small is fast and needs no download; large, the default, is more accurate.",
    ),
]
ParserName = Annotated[
    _Model, _models(help="For English trees: a span model's folder, stanza or benepar.")
]
DependencyParserName = Annotated[_Model, _models(help="For English dependencies: a PaT folder.")]
TranslationParserName = Annotated[
    _Model, _models(help="For the translation's own syntax: a PaT folder, or projection.")
]
AlignerName = Annotated[
    _Model, _models(help="best, small, light, simalign, or an encoder's hub name or folder.")
]
TranslatorName = Annotated[
    _Model, _models(help="A translation model's hub name or folder, or a chat server's address.")
]
TranslatorModel = Annotated[
    str | None, _models(help="The model to ask that server for. A key: CMTREES_TRANSLATOR_KEY.")
]
Device = Annotated[str | None, _models(help="cpu, cuda, cuda:N or mps.")]
