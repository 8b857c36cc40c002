"""English words without their inflection, from LemmInflect's table."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path


def lemma(word: str, upos: str) -> str | None:
    return _table().get(f"{word},{upos.lower()}", "").partition("/")[0] or None


def analysis(word: str, upos: str) -> tuple[str, str]:
    """The lemma and features of a word of an open class, as far as its form shows them."""
    lower = word.lower()
    base = word if upos in ("PROPN", "X") else lemma(lower, upos) or lower
    if upos in ("NOUN", "PROPN"):
        return base, "Number=Sing" if base.lower() == lower else "Number=Plur"
    if upos == "VERB" and base != lower:
        return base, f"Tense={'Pres' if lower.endswith('ing') else 'Past'}|VerbForm=Part"
    degree = "Pos" if base == lower else "Sup" if lower.endswith("st") else "Cmp"
    return base, {"VERB": "VerbForm=Inf", "ADJ": f"Degree={degree}"}.get(upos, "_")


@cache
def _table() -> dict[str, str]:
    # Importing lemminflect imports spaCy, and with it torch, wherever those are installed.
    path = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    rows = gzip.decompress(Path(str(path)).read_bytes()).decode().splitlines()
    return dict(row.rpartition(",")[::2] for row in rows)
