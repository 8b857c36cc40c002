"""What each command reads and writes, so that one check keeps every output off every input.

An option says which it is in its annotation: `Annotated[Path, WRITES, Option(...)]`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, get_type_hints

from cmtrees.cli.console import console
from cmtrees.io.output import Named, is_standard_output, refuse_overwrites
from cmtrees.languages import language_files
from cmtrees.parsers.folders import TRAINING_FILES, model_files
from cmtrees.pipeline.corpus import corpus_files, credit, find_corpus, is_corpus_name


@dataclass(frozen=True)
class Use:
    """`files` gives the files behind one value of the option."""

    writes: bool = False
    files: Callable[[Any], Iterable[Path]] = lambda name: [Path(name)]
    takes_corpora: bool = False


READS = Use()
READS_CORPUS = Use(takes_corpora=True)
"""A file or a corpus's name. The command is given the corpus's files in the place of the name."""
READS_PROFILE = Use(files=language_files)
READS_MODEL = Use(files=model_files)
WRITES = Use(writes=True)
WRITES_MODEL = Use(writes=True, files=lambda folder: [folder / name for name in TRAINING_FILES])
WRITES_RESULTS = Use(writes=True, files=lambda folder: [])
"""An experiment's folder. Only its recipe knows the files, so `Experiment` checks them."""


def fetch_corpus(name: str, pair: str | None, data: Path | None = None) -> list[Path]:
    files = corpus_files(name, pair=pair, data=data, report=console.print)
    console.print(credit(find_corpus(name)[0]))
    return files


def with_corpora(paths: Iterable[Path], pair: str | None = None) -> list[Path]:
    """The same paths, with a corpus's files in the place of its name."""
    return [
        file
        for path in paths
        for file in (fetch_corpus(str(path), pair) if is_corpus_name(path) else [path])
    ]


def uses(command: Callable[..., None]) -> dict[str, Use]:
    return {
        name: note
        for name, hint in get_type_hints(command, include_extras=True).items()
        for note in getattr(hint, "__metadata__", ())
        if isinstance(note, Use)
    }


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """The same command, which first fetches its corpora and checks its outputs."""

    @wraps(command)
    def run(**given: Any) -> None:
        used = {name: use for name, use in uses(command).items() if given[name]}
        for name, use in used.items():
            if use.takes_corpora and isinstance(given[name], list):
                given[name] = with_corpora(given[name], given.get("pair"))
            elif use.takes_corpora:
                given[name] = with_corpora([given[name]])[0]
        outputs = list(_named(used, given, writes=True))
        # Without -o, results go to standard output, unless an option has asked for it instead.
        is_taken = "output" not in given and any(is_standard_output(path) for _, path in outputs)
        if "output" not in used and not is_taken:
            outputs.insert(0, ("", "-"))
        refuse_overwrites(inputs=_named(used, given, writes=False), outputs=outputs)
        command(**given)

    return run


def _named(used: dict[str, Use], given: dict[str, Any], *, writes: bool) -> Iterator[Named]:
    for name, use in used.items():
        if use.writes == writes:
            role = f"--{name.replace('_', '-')}" if writes else ""
            for value in given[name] if isinstance(given[name], list) else [given[name]]:
                yield from ((role, file) for file in use.files(value))
