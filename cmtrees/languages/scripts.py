"""Holding a model's guess of a word's language to what the word's letters allow."""

from collections.abc import Sequence

from cmtrees.core.tagsets import join_label, split_label
from cmtrees.core.trees import Tree
from cmtrees.languages.language import Language

_PAST_LATIN = "\u0250"


def starts_in_roman(word: str) -> bool:
    return word[0] < _PAST_LATIN


def possible_language(word: str, guess: str | None, languages: Sequence[Language]) -> str | None:
    """The guess, unless it is a language that cannot write the word; then the first that can.

    A word without a letter has no language. A code that is none of theirs is not judged.
    """
    if not guess or not any(map(str.isalpha, word)):
        return None
    if all(one.can_write(word) for one in languages if one.code == guess):
        return guess
    return next((one.code for one in languages if one.can_write(word)), None)


def with_possible_tags(tree: Tree, languages: Sequence[Language]) -> Tree:
    """The same for a tree's language tags. A phrase needs one word that its language can write."""
    codes, tags = {one.tag: one.code for one in languages}, {one.code: one.tag for one in languages}

    def checked(node: Tree) -> Tree:
        category, tag = split_label(node.label)
        text = " ".join(node.words()) if tag else ""
        if tag and (node.word is not None or any(map(str.isalpha, text))):
            code = possible_language(text, codes.get(tag, tag), languages)
            tag = code and tags.get(code, code)
        return Tree(join_label(category, tag), tuple(map(checked, node.children)), node.word)

    return checked(tree)
