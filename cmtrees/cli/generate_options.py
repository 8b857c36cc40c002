"""The options of `cmtrees generate`: which sentences it writes, and how it runs a long job."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from cmtrees.cli.paths import READS_CORPUS
from cmtrees.io.formats.generated import FileFormat

_mixing = partial(Option, rich_help_panel="Mixing")
_scale = partial(Option, rich_help_panel="Large and noisy corpora")

K = Annotated[int | None, Option("-k", help="Sentences a pair, at most.", show_default="5")]
Every = Annotated[bool, Option("--all", help="Every sentence that is allowed.")]
Likeliest = Annotated[bool, Option("--likeliest", help="The k likeliest, in order, not a sample.")]
Seed = Annotated[int, Option(help="The same seed gives the same bytes.")]
Format = Annotated[FileFormat, Option("--format", case_sensitive=False)]
Translate = Annotated[bool, Option("--translate", help="Read one side alone, and translate it.")]
FromLanguage = Annotated[
    str | None,
    Option("--from", metavar="LANGUAGE", help="Read text or a treebank of this language alone."),
]

Theories = Annotated[
    list[str] | None,
    _mixing(help="ec, matrix or natural; repeat it for several.", show_default="ec"),
]
Frame = Annotated[
    str | None,
    _mixing(
        help="The language that sentences start in.", show_default="for matrix, the translation's"
    ),
]
Without = Annotated[
    list[str] | None, _mixing(metavar="SAFEGUARD", help="Switch off this safeguard, or all.")
]
Like = Annotated[Path | None, READS_CORPUS, _mixing(help="Mix as this corpus does.")]
SwitchRate = Annotated[
    float | None, _mixing(help="The mean share of gaps between words that are switches.")
]
EnglishShare = Annotated[float | None, _mixing(help="The mean share of English words.")]
Romanize = Annotated[
    bool,
    _mixing("--romanize", help="Write the other language in Latin letters, as people type it."),
]
Style = Annotated[
    Literal["plain", "chat", "speech"],
    _mixing(case_sensitive=False, help="Add what people type in chat, or say in talk."),
]

Drop = Annotated[
    list[str] | None,
    _scale(
        metavar="FILTER",
        help="Also drop these pairs: duplicates.",
        show_default="untranslated, script, ratio",
    ),
]
Keep = Annotated[
    list[str] | None,
    _scale(metavar="FILTER", help="Turn a filter off: untranslated, script, ratio or all."),
]
Jobs = Annotated[
    int | None, _scale("--jobs", "-j", min=1, help="Processes to use.", show_default="1")
]
Scheduler = Annotated[str | None, _scale(metavar="ADDRESS", help="Run on this Dask cluster.")]
Resume = Annotated[bool, _scale("--resume", help="Carry on a run that was stopped.")]
