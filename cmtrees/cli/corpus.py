"""`cmtrees corpus`."""

import json
from textwrap import fill, indent
from typing import Annotated

import typer

from cmtrees.cli.options import DataFolder
from cmtrees.cli.paths import READS_PROFILE, fetch_corpus
from cmtrees.io.output import write_text
from cmtrees.pipeline.corpus import catalogue, find_corpus

corpus = typer.Typer(no_args_is_help=True, help="List and fetch public corpora.")

_KEY = (
    "A development set may guide choices, but is never trained on. NC means non-commercial.\n"
    "NAME:PART names a part. Each corpus keeps its own licence: credit its makers."
)

Name = Annotated[str, typer.Argument(help="A corpus, such as ntrex, or a part: en-ewt:train.")]


@corpus.command("list")
def list_corpora(
    as_json: Annotated[bool, typer.Option("--json", help="Print every fact, as JSON.")] = False,
) -> None:
    """List the corpora: what each is, its parts, its makers and its licence."""
    entries = catalogue().values()
    if as_json:
        _print(json.dumps([entry.summary() for entry in entries], indent=2, ensure_ascii=False))
        return
    for entry in entries:
        note = " (a development set)" if entry.development else ""
        _print(f"{entry.name:<19}{entry.kind:<20}{entry.licence}{note}")
        parts = f" Parts: {', '.join(entry.part_names())}." if entry.part_names() else ""
        by_hand = " You fetch it: see `corpus show`." if entry.by_hand else ""
        about = f"{entry.about}{parts} Makers: {entry.makers}.{by_hand}"
        _print(indent(fill(about, 96), "    "))
    _print(f"\n{_KEY}")


@corpus.command()
def show(name: Name) -> None:
    """Give a corpus's makers, licence, parts and source."""
    for fact, value in find_corpus(name)[0].summary().items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        if value:
            text = ", ".join(value) if isinstance(value, list) else value
            _print(f"{fact.replace('_', ' '):<13}{text}")


@corpus.command()
def get(
    name: Name,
    pair: Annotated[
        str | None, READS_PROFILE, typer.Option(help="For parallel text: a pair such as en-hi.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Fetch a corpus, check its hashes, and print the paths of its files."""
    for path in fetch_corpus(name, pair, data):
        _print(path)


def _print(line: object) -> None:
    write_text(None, f"{line}\n")
