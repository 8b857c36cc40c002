"""From tokens back to text as people write it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

import regex

from cmtrees.core.dependencies import DependencyTree, written_text
from cmtrees.core.tagsets import split_label

if TYPE_CHECKING:
    from cmtrees.core.pairs import MixedSentence

_JOINS_LEFT = regex.compile(
    r"(?![:;]\))[.,;:!?%)\]}”’»।॥…]+|n['’]t|['’](?:s|m|d|ll|re|ve)", regex.I
)
_JOINS_RIGHT = regex.compile(r"[(\[{„‚“‘«¿¡$£€₹]")
LOW_QUOTES = {"“": "„", "‘": "‚"}
"""Each of these marks opens a quotation, unless the low one has opened it."""
# The scripts that put no space between words, and their wide punctuation.
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\u3001-\u301f\uff01-\uff1f]"
)
_WHITE_SPACE = regex.compile(r"[\s\x1c-\x1f]+")
# Treebanks and typists spell the same marks in several ways; a model sees only one.
_SPELLINGS = {"``": '"', "''": '"', "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_MARKS = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "`": "'", "…": "..."})


def plain_text(sentence: MixedSentence) -> str:
    """The sentence as it would be written: no space before a comma, one capital at the start."""
    if not sentence.english and sentence.style == "plain":
        # Its words stand where those of its one original did.
        text = written_text(sentence.dependencies) if sentence.dependencies else None
        return text if text and text != " ".join(sentence.tokens) else join_tokens(sentence.tokens)
    tags = [split_label(tag)[0] for tag in sentence.tree.tags()]
    tokens = written_tokens(sentence)
    for start, end, form, *_ in reversed(sentence.multiwords):
        if end - start > 1:
            is_recased = tokens[start] != sentence.tokens[start]
            tokens[start:end] = [tokens[start][0] + form[1:] if is_recased else form]
            del tags[start + 1 : end]
    return join_tokens(tokens, tags)


def join_tokens(tokens: Sequence[str], tags: Sequence[str] | None = None) -> str:
    """Undo tokenising. Penn tags tell a hyphen from a dash, and which way a quote faces."""
    text, joined, quote_open = "", True, False
    has_unspaced = _has_unspaced(tokens)
    for token, tag in zip(tokens, tags or ["HYPH" * (t == "-") for t in tokens], strict=True):
        left, right = bool(_JOINS_LEFT.fullmatch(token)), bool(_JOINS_RIGHT.fullmatch(token))
        if token in ('"', "'") and tag != "POS":
            # A parser's tag is needed only where a quote has no partner.
            left = quote_open or (tag == "''" and tokens.count(token) % 2 == 1)
            right = quote_open = not left
        elif token in LOW_QUOTES and text.count(LOW_QUOTES[token]) > text.count(token):
            left, right = True, False
        elif tag in ("HYPH", "POS"):
            left, right = True, tag == "HYPH"
        left = left or (has_unspaced and _is_unspaced(text, token))
        text += token if joined or left else f" {token}"
        joined = right
    return _WHITE_SPACE.sub(" ", text)


def _has_unspaced(tokens: Sequence[str]) -> bool:
    """Asked once a sentence, so that other scripts do not pay for a search at every word."""
    return bool(_UNSPACED.search("".join(tokens)))


def _is_unspaced(before: str, after: str) -> bool:
    """Whether one of two neighbours is in a script that writes no space between them."""
    return bool(_UNSPACED.search(before[-1:] + after[:1]))


def with_spacing(tree: DependencyTree) -> DependencyTree:
    """With `SpaceAfter=No` wherever the script writes no space."""
    if not _has_unspaced(tree.forms()):
        return tree
    words = list(tree.words)
    for place, (word, after) in enumerate(pairwise(tree.words)):
        if _is_unspaced(word.form, after.form) and word.misc_value("SpaceAfter") is None:
            words[place] = replace(word, misc=f"{word.misc}|SpaceAfter=No".removeprefix("_|"))
    return replace(tree, words=tuple(words))


def written_tokens(sentence: MixedSentence) -> list[str]:
    """With a capital at the start, and none that came from the start of the other side."""
    tokens = list(sentence.tokens)
    if not sentence.english or sentence.style != "plain":
        return tokens
    tags = [split_label(tag)[0] for tag in sentence.tree.tags()]
    first = _first_word(sentence.tokens)
    starts = {True: _first_word(sentence.english), False: _first_word(sentence.translation)}
    for index, origin in enumerate(sentence.origins):
        token = tokens[index]
        began_its_side = origin is not None and origin[1] == starts[origin[0] == "en"]
        keeps_capital = tags[index] in ("NNP", "NNPS", "PROPN") or token == "I"
        if began_its_side and index != first and token.istitle() and not keeps_capital:
            tokens[index] = token.lower()
    if tokens[first].islower() and sentence.english[starts[True]][0].isupper():
        is_word = sentence.languages[first] != "other"
        tokens[first] = tokens[first][0].upper() + tokens[first][1:] if is_word else tokens[first]
    return tokens


def _first_word(tokens: tuple[str, ...]) -> int:
    return next((index for index, token in enumerate(tokens) if token[0].isalnum()), 0)


def plain_spelling(word: str) -> str:
    return word if word.isalnum() else _SPELLINGS.get(word) or word.translate(_MARKS)
