"""Brings projected trees closer to a language's own UD treebanks.

Projection gives a word the part of speech of its English link, which is often not its own.
A language without rules here keeps its trees as projected.
"""

from cmtrees.generators.dependencies.conventions.hindi import mend_hindi
from cmtrees.generators.dependencies.conventions.spanish import mend_spanish

CONVENTIONS = {"hi": mend_hindi, "es": mend_spanish}
"""By language code. Each mends a sentence in place, in its own script, and leaves it one tree."""
