"""Word links between a sentence and its translation."""

from cmtrees.generators.alignment.aligners import Aligner, align_pairs, load_aligner

__all__ = ["Aligner", "align_pairs", "load_aligner"]
