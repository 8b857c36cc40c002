"""Brings projected trees closer to a language's own UD treebanks.

Projection gives a word the part of speech of its English link, which is often not its own.
A language's `conventions.toml` chooses among the rules here, and gives them their words.
"""

from cmtrees.generators.dependencies.conventions.tokens import EditableTree
from cmtrees.generators.dependencies.conventions.verbs import mend_verbs
from cmtrees.generators.dependencies.conventions.words import mend_words
from cmtrees.languages.language import Language


def follow_conventions(sentence: EditableTree, language: Language) -> None:
    """Mend a sentence in place, in the language's own script, and leave it one tree."""
    mend_verbs(sentence, language)
    mend_words(sentence, language)
