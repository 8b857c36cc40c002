"""The options of `cmtrees parse`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from cmtrees.cli.paths import READS_CORPUS, READS_MODEL, READS_PROFILE, WRITES
from cmtrees.parsers.settings import Cycles

File = Annotated[
    Path, READS_CORPUS, Argument(help="Text, a table, a word a line, a transcript or trees.")
]
Pair = Annotated[
    str | None,
    READS_PROFILE,
    Option(help="The text mixes these two, in either script: en-hi, en-es, tr-de and so on."),
]
Model = Annotated[
    str | None,
    READS_MODEL,
    Option(
        help="A folder from `train`, english-span, english-pat, mixed-span, mixed-pat, "
        "stanza or benepar. By default, the shipped model for the pair and the format."
    ),
]
Format = Annotated[
    Literal["trees", "flat", "conllu", "tagged", "conll", "jsonl", "table"] | None,
    Option("--format", case_sensitive=False, help="By default, the model's own."),
]
InputFormat = Annotated[
    Literal["text", "table", "words", "trees", "conllu"] | None,
    Option(case_sensitive=False, help="By default, told from the name and first lines."),
]
TokenizerLanguage = Annotated[
    str | None,
    READS_PROFILE,
    Option(help="Whose tokeniser splits unmixed text: a code (en), a folder or a .toml profile."),
]
CycleCure = Annotated[
    Cycles, Option(case_sensitive=False, help="PaT's way with cycles; cle always gives a tree.")
]
PredictUpos = Annotated[bool, Option("--predict-upos", help="Ignore and replace the input's UPOS.")]
PredictLanguages = Annotated[
    bool, Option("--predict-languages", help="Ignore and replace the input's word languages.")
]
Confidence = Annotated[
    Path | None, WRITES, Option(help="Write each parse's confidence here, a line a sentence.")
]
SplitSentences = Annotated[
    bool, Option("--split-sentences", help="Cut each post of raw text into its sentences.")
]
Normalize = Annotated[
    bool, Option("--norm", help="Add each word's standard spelling, as `normalize` gives it.")
]
