"""Where the small models lie. Nothing here needs torch."""

import os
from pathlib import Path
from typing import Literal

Size = Literal["small", "large"]

SMALL = "small"
SMALL_FOLDER = Path(__file__).parents[1] / "small"
# Those that the small models and the mixed parsers have learnt.
SHIPPED_LANGUAGES = ("hi", "es")
ENCODER_FILE = "encoder.safetensors"
TOKENIZER_FILE = "tokenizer.json"


def small_folder(name: str | os.PathLike[str]) -> Path:
    return SMALL_FOLDER if name == SMALL else Path(name)


def is_small(name: str | os.PathLike[str] | None) -> bool:
    """The shipped encoder, or a folder that holds one distilled in the same way."""
    return name is not None and (name == SMALL or (Path(name) / ENCODER_FILE).is_file())
