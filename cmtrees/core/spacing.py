"""From tokens back to text as people write it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import regex

from cmtrees.core.dependencies import DependencyTree, multiword_ranges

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
_WORD = regex.compile(r"[\p{L}\p{N}]")
_WHITE_SPACE = regex.compile(r"[\s\x1c-\x1f]+")
# Treebanks and typists spell the same marks in several ways; a model sees only one.
_SPELLINGS = {"``": '"', "''": '"', "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_MARKS = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "`": "'", "…": "..."})


class Tokens(tuple[str, ...]):
    """Tokens that remember their text's spacing. They equal the plain tuple."""

    joined: tuple[bool, ...]
    """For each token but the last, whether the next followed it with no space."""

    @classmethod
    def spaced(cls, tokens: Sequence[str], joined: Sequence[bool]) -> tuple[str, ...]:
        """A text that was tokenised before we read it has no spacing to remember."""
        if not any(joined) and any(map(_JOINS_LEFT.fullmatch, tokens)):
            return tuple(tokens)
        own = cls(tokens)
        own.joined = tuple(joined)
        return own


def spaced_forms(tree: DependencyTree) -> tuple[str, ...]:
    """A treebank's words, with the spacing that `SpaceAfter` gives them."""
    forms, joined = tree.forms(), [word.misc_value("SpaceAfter") == "No" for word in tree.words]
    for places, columns in multiword_ranges(tree):
        is_cut = columns.partition("\t")[0] == "".join(forms[places.start : places.stop])
        joined[places.start : places.stop] = [is_cut] * len(places)
        joined[places[-1]] = "SpaceAfter=No" in columns
    # Many treebanks do not record spacing at all.
    is_recorded = "SpaceAfter=No" in "".join(word.misc for word in tree.words)
    return Tokens.spaced(forms, joined[:-1]) if is_recorded else forms


def is_spaced_alike(old: Sequence[str], new: Sequence[str], own: int) -> bool:
    """Whether two pairs of neighbours are spaced alike, by the token at `own` in each."""
    if old[own].lower() != new[own].lower():
        return False
    others = old[1 - own], new[1 - own]
    if others[0].lower() == others[1].lower():
        return True
    are_words = all(map(_WORD.search, others)) and not _UNSPACED.search("".join(others))
    return are_words and not _WORD.search(new[own])


def join_tokens(tokens: Sequence[str], tags: Sequence[str] | None = None) -> str:
    """Undo tokenising."""
    joined = tokens.joined if isinstance(tokens, Tokens) else joined_by_rule(tokens, tags)
    return write_tokens(tokens, joined)


def write_tokens(tokens: Sequence[str], joined: Sequence[bool]) -> str:
    gaps = zip(tokens, (True, *joined), strict=False)
    return _WHITE_SPACE.sub(" ", "".join([one if tight else f" {one}" for one, tight in gaps]))


def joined_by_rule(tokens: Sequence[str], tags: Sequence[str] | None) -> list[bool]:
    """Penn tags tell a hyphen from a dash, and which way a quote faces."""
    joined, right, quote_open = list[bool](), True, False
    for token, tag in zip(tokens, tags or ["HYPH" * (t == "-") for t in tokens], strict=True):
        is_held = right
        left, right = bool(_JOINS_LEFT.fullmatch(token)), bool(_JOINS_RIGHT.fullmatch(token))
        if token in ('"', "'") and tag != "POS":
            # A parser's tag is needed only where a quote has no partner.
            left = quote_open or (tag == "''" and tokens.count(token) % 2 == 1)
            right = quote_open = not left
        elif token in LOW_QUOTES:
            before = tokens[: len(joined)]
            left = before.count(LOW_QUOTES[token]) > before.count(token)
            right = not left
        elif tag in ("HYPH", "POS"):
            left, right = True, tag == "HYPH"
        joined.append(is_held or left)
    if _UNSPACED.search("".join(tokens)):
        return [
            j or _is_unspaced(*two) for j, two in zip(joined[1:], pairwise(tokens), strict=True)
        ]
    return joined[1:]


def _is_unspaced(before: str, after: str) -> bool:
    """Whether one of two neighbours is in a script that writes no space between them."""
    return bool(_UNSPACED.search(before[-1:] + after[:1]))


def with_spacing(misc: str, *, joined: bool) -> str:
    """MISC, saying whether the next token follows with no space."""
    items = [one for one in misc.split("|") if one != "_" and not one.startswith("Space")]
    return "|".join(items + ["SpaceAfter=No"] * joined) or "_"


def plain_spelling(word: str) -> str:
    return word if word.isalnum() else _SPELLINGS.get(word) or word.translate(_MARKS)
