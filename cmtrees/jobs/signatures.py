"""All that a job's output depends on, so that `--resume` never joins two different jobs."""

import hashlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from cmtrees.core.formats.files import PathLike, is_stream
from cmtrees.pipeline.generate import Job

Signature = Mapping[str, str | None]
"""A value under each name that a message may use. That of a pipe is None."""


def sign(
    job: Job,
    *,
    pair: str,
    files: Sequence[PathLike],
    alignments: PathLike | None,
    options: Mapping[str, object],
) -> Signature:
    """Files count by their content, wherever they lie. `options` are those outside the job."""
    models = vars(job.models) | {role: _listing(own) for role, own in job.models.folders().items()}
    values = {
        "the release of cmtrees": version("cmtrees"),
        "--theory": job.theories,
        "--frame": job.frame,
        "-k or --all": job.k,
        "--seed": job.seed,
        "--like or a rate": hashlib.sha256(repr(job.target).encode()).hexdigest(),
        "--romanize": job.romanize,
        "--translate": job.translate,
        **{f"--{role.replace('_', '-')}": name for role, name in models.items()},
        **options,
    }
    return {
        **{f"input file {number}": _digest(path) for number, path in enumerate(files, 1)},
        "--alignments": _digest(alignments) if alignments else "",
        "--pair": _digest(pair) if pair.lower().endswith(".toml") else job.language.code,
        **{name: str(value) for name, value in values.items()},
    }


def _digest(path: PathLike) -> str | None:
    if is_stream(path):
        return None
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _listing(folder: Path) -> list[tuple[str, int, int]]:
    files = [file for file in sorted(folder.iterdir()) if file.is_file()]
    return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
