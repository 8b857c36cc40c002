"""`cmtrees corpus`, and the two functions by which other commands take a corpus by name."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from cmtrees.cli.console import console
from cmtrees.pipeline.corpus import catalogue, corpus_files, credit, find_corpus, is_corpus_name

corpus = typer.Typer(no_args_is_help=True, help="List and fetch public corpora.")

Name = Annotated[str, typer.Argument(help="A corpus, such as ntrex, or a part: en-ewt:train.")]
DataFolder = Annotated[
    Path | None,
    typer.Option(help="A folder that stands in for the downloads.", envvar="CMTREES_DATA"),
]


def with_corpora(paths: Iterable[Path] | None, pair: str | None = None) -> list[Path]:
    """The same paths, with a corpus's files in the place of its name."""
    return [
        file
        for path in paths or ()
        for file in (_fetched(str(path), pair) if is_corpus_name(path) else [path])
    ]


def file_or_corpus(path: Path) -> Path:
    return with_corpora([path])[0]


def _fetched(name: str, pair: str | None, data: Path | None = None) -> list[Path]:
    files = corpus_files(name, pair=pair, data=data, report=console.print)
    console.print(credit(find_corpus(name)[0]))
    return files


@corpus.command("list")
def list_corpora(
    as_json: Annotated[bool, typer.Option("--json", help="Print every fact, as JSON.")] = False,
) -> None:
    """List the corpora with their licences."""
    entries = catalogue().values()
    if as_json:
        print(json.dumps([entry.summary() for entry in entries], indent=2, ensure_ascii=False))
        return
    for entry in entries:
        note = " (a development set)" if entry.development else ""
        print(f"{entry.name:<19}{entry.kind:<20}{entry.licence}{note}")


@corpus.command()
def show(name: Name) -> None:
    """Give a corpus's makers, licence, parts and source."""
    for fact, value in find_corpus(name)[0].summary().items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        if value:
            text = ", ".join(value) if isinstance(value, list) else value
            print(f"{fact.replace('_', ' '):<13}{text}")


@corpus.command()
def get(
    name: Name,
    pair: Annotated[str | None, typer.Option(help="For parallel text: en-hi or en-es.")] = None,
    data: DataFolder = None,
) -> None:
    """Fetch a corpus, check its hashes, and print the paths of its files."""
    for path in _fetched(name, pair, data):
        print(path)
