"""All that a job's output depends on, so that `--resume` never joins two different jobs."""

import hashlib
from collections.abc import Mapping, Set
from importlib.metadata import version
from pathlib import Path

from cmtrees.core.errors import PathLike
from cmtrees.io.files import is_stream
from cmtrees.jobs.inputs import PairInput
from cmtrees.languages import language_files
from cmtrees.neural.hub import PINNED
from cmtrees.pipeline.generate import Job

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
}


def sign(source: PairInput, job: Job, output_format: str) -> Signature:
    """Every setting counts, so a new one cannot be forgotten. Files count by their content."""
    folders = {role: _listing(folder) for role, folder in job.models.folders().items()}
    settings = vars(source) | vars(job) | vars(job.models) | folders | {"format": output_format}
    values = {
        _OPTIONS.get(name, f"--{name.replace('_', '-')}"): _fingerprint(value)
        for name, value in settings.items()
        if name not in ("files", "language", "from_language", "models", "dependencies")
    }
    return {
        "the release of cmtrees": version("cmtrees"),
        "the encoders' revisions": _fingerprint(PINNED),
        **values,
        **{f"input file {number}": _digest(path) for number, path in enumerate(source.files, 1)},
        "--alignments": _digest(source.alignments) if source.alignments else "",
        "--pair": _fingerprint([job.language.code, *map(_digest, language_files(source.pair))]),
    }


def _fingerprint(value: object) -> str:
    # A set's order differs from one process to the next.
    text = str(sorted(value) if isinstance(value, Set) else value)
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def _digest(path: PathLike) -> str | None:
    if is_stream(path):
        return None
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _listing(folder: Path) -> list[tuple[str, int, int]]:
    files = [file for file in sorted(folder.iterdir()) if file.is_file()]
    return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
