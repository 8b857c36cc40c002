"""All that a job's output depends on, so that `--resume` never joins two different jobs."""

import hashlib
from collections.abc import Mapping, Sequence, Set
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cmtrees.core.errors import PathLike
from cmtrees.io.files import is_stream
from cmtrees.languages import language_files
from cmtrees.neural.hub import PINNED

Signature = Mapping[str, str | None]
"""A value under each name that a message may use. That of a pipe is None."""

# Every other setting is known by the option that has its name.
_OPTIONS = {
    "theories": "--theory",
    "k": "-k or --all",
    "target": "--like or a rate",
    "adapted": "the words of --like",
    "safeguards": "--without",
    "monolingual": "--from",
    "filters": "--drop or --keep",
    "size": "--models",
    "normalized": "the command",
}
_TOLD_BY_OTHERS = {
    "files",
    "from_language",
    "models",
    "dependencies",
    "text",
    "output_format",
    "least",
}


def options_of(*jobs: Any) -> dict[str, Any]:
    return {one.name: getattr(job, one.name) for job in jobs for one in fields(job)}


def sign(settings: Mapping[str, Any], files: Sequence[PathLike]) -> Signature:
    """Every setting counts, so a new one cannot be forgotten. Files count by their content."""
    signature: dict[str, str | None] = {
        "the release of cmtrees": version("cmtrees"),
        "the encoders' revisions": _fingerprint(PINNED),
        **{f"input file {number}": _digest(path) for number, path in enumerate(files, 1)},
    }
    for name, value in settings.items():
        option = _OPTIONS.get(name, f"--{name.replace('_', '-')}")
        if name == "alignments" and value:
            signature[option] = _digest(value)
        elif name in ("pair", "language") and value:
            signature[option] = _fingerprint([*map(_digest, language_files(value))] or value)
        elif name == "unrelated":
            # A run that stopped at a slip can be carried on past it.
            signature[option] = _fingerprint(value == "keep")
        elif name not in _TOLD_BY_OTHERS:
            signature[option] = _fingerprint(value)
    return signature


def _fingerprint(value: object) -> str:
    # A set's order differs from one process to the next.
    text = str(sorted(value) if isinstance(value, Set) else value)
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def _digest(path: PathLike) -> str | None:
    if is_stream(path):
        return None
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
