"""The built-in sample: some model-written everyday pairs for each language."""

import tomllib
from pathlib import Path

from cmtrees.core.errors import CmtreesError

_FOLDER = Path(__file__).parent / "samples"


def sample_path(code: str) -> Path:
    """The TSV file of English sentences and their translations into the language `code`."""
    samples = {path.stem.removeprefix("en-"): path for path in sorted(_FOLDER.glob("*.tsv"))}
    if code not in samples:
        known = ", ".join(f"en-{other}" for other in samples)
        raise CmtreesError(
            f"there is no built-in sample for en-{code}, only for {known}. "
            "Name a file of parallel text."
        )
    return samples[code]


def mixed_example(code: str) -> str:
    """A few lines that mix English with the language `code`, or none."""
    return tomllib.loads((_FOLDER / "mixed.toml").read_text("utf-8")).get(code, "")
