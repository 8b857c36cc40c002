"""The English tree as the page's user edits it: indented, and with its faults placed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from cmtrees.core.errors import InputError
from cmtrees.core.trees import Tree, unescape_word
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.server.fields import PageError

# A word with its tag, the start of a phrase, the end of one, or stray text.
_PIECE = re.compile(
    r"(?P<leaf>\(\s*[^\s()]+\s+(?P<word>[^\s()]+)\s*\))|(?P<open>\(\s*[^\s()]*)"
    r"|(?P<close>\))|(?P<stray>[^\s()]+)"
)
_DEEPEST_INDENT = 40
_MOST_REPAIRS = 600

_Pieces = Sequence[re.Match[str]]
_Place = tuple[str, int, int]
"""What is wrong, and the start and end of the text to mark."""


def indented(text: str) -> str:
    """A line for each phrase. The brackets need not balance."""
    parts, depth, before = [], 0, None
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        if before and kind != "close":
            starts_line = kind == "open" or before == "close"
            parts.append("\n" + "  " * min(depth, _DEEPEST_INDENT) if starts_line else " ")
        parts.append(piece[0])
        depth, before = depth + (kind == "open") - (kind == "close"), kind
    return "".join(parts)


def check_tree(text: str, before: Tree) -> None:
    """Refuse a faulty edit of the tree `before`, with the text and the place to mark in it."""
    text = text if "\n" in text.strip() else indented(text)
    pieces = list(_PIECE.finditer(text))
    place: _Place | None
    try:
        if parse_tree(text).words() == before.words():
            return
        place = _other_word(pieces, before.words())
    except InputError:
        place = _stray(pieces) or _bracket(text, pieces, before)
    if place:
        cause, start, end = place
        line = text.count("\n", 0, start) + 1
        marked = text[:start], text[start:end], text[end:]
        raise PageError(f"line {line} of the tree: {cause}.", marked=marked)


def _other_word(pieces: _Pieces, words: Sequence[str]) -> _Place:
    leaves = [piece for piece in pieces if piece["leaf"]]
    cause = "the tree's words differ from the sentence's"
    for leaf, word in zip(leaves, [*words, None], strict=False):
        if unescape_word(leaf["word"]) != word:
            cure = f"“{word}” belongs here" if word else "The sentence has ended here"
            return f"{cause}. {cure}", *leaf.span("word")
    return f"{cause}. Keep them all, in their order", *leaves[-1].span("word")


def _stray(pieces: _Pieces) -> _Place | None:
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if piece["stray"]:
            # In "(DT a (NN paper)" the tag has begun; in "NP (DT a))" nothing has.
            cause = f"“{piece[0][:40]}” lacks a bracket beside it. Write each word as (TAG word)"
            return cause, (before if before and before["open"] else piece).start(), piece.end()
    return None


def _bracket(text: str, pieces: _Pieces, before: Tree) -> _Place | None:
    """Of all the places where one ")" could come or go, the one that changes the tree least."""
    lack = text.count("(") - text.count(")")
    if lack > 0:
        ends = [piece for piece in pieces if not piece["open"]]
        repairs = [(text[: one.end()], ")" + text[one.end() :] + ")" * (lack - 1)) for one in ends]
        cause = f"it lacks {lack} ')'. The likeliest place is after the mark"
    else:
        ends = [piece for piece in pieces if piece["close"]]
        # Brackets at the start make up for the others that are too many.
        spare = "(X " * (-lack - 1)
        repairs = [(spare + text[: one.start()], text[one.end() :]) for one in ends]
        cause = "it has a ')' too many, or closes too early. The likeliest one is marked"
    known = Counter(before.spans())

    def kept() -> Iterator[tuple[int, int]]:
        for number, halves in enumerate(repairs[:_MOST_REPAIRS]):
            try:
                spans = Counter(parse_tree("".join(halves) + ")" * (lack == 0)).spans())
            except InputError:
                continue
            yield -(spans & known).total(), number

    best = min(kept(), default=None)
    return (cause, *ends[best[1]].span()) if best else None
