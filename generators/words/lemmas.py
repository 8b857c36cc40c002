"""English words without their inflection, from LemmInflect's table."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path


def lemma(word: str, upos: str) -> str | None:
    return _table().get(f"{word},{upos.lower()}", "").partition("/")[0] or None


@cache
def _table() -> dict[str, str]:
    # Importing lemminflect imports spaCy, and with it torch, wherever those are installed.
    path = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    rows = gzip.decompress(Path(str(path)).read_bytes()).decode().splitlines()
    return dict(row.rpartition(",")[::2] for row in rows)
