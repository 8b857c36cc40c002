"""Hindi in Roman letters, as people type it."""

from cmtrees.generators.romanization.loans import sounds_like
from cmtrees.generators.romanization.romanizer import romanize

__all__ = ["romanize", "sounds_like"]
