"""Another script in Roman letters, as people type it."""

from cmtrees.generators.romanization.romanizer import (
    load_romanizer,
    romanize,
    romanize_sentence,
    sounds_like,
)

__all__ = ["load_romanizer", "romanize", "romanize_sentence", "sounds_like"]
