"""The English tree as the page's user edits it: indented, and with its faults placed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cmtrees.core.errors import InputError
from cmtrees.core.trees import Tree, unescape_word
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.pipeline.explain import label_fault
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


def read_tree(text: str, parsed: Tree, before: Tree) -> Tree:
    """An edit of the tree `before`. A fault comes with the text and the place to mark in it.

    It must have the words of the parser's tree, `parsed`, and may have any of its labels.
    """
    text = text if "\n" in text.strip() else indented(text)
    pieces = list(_PIECE.finditer(text))
    try:
        tree = parse_tree(text)
    except InputError:
        if not (place := _hollow(pieces) or _stray(pieces) or _bracket(text, pieces, before)):
            raise
    else:
        place = _hollow(pieces) or _odd_label(pieces, tree, parsed)
        if not place and tree.words() == parsed.words():
            return tree
    cause, start, end = place or _other_word(pieces, parsed.words())
    line = text.count("\n", 0, start) + 1
    marked = text[:start], text[start:end], text[end:]
    raise PageError(f"line {line} of the tree: {cause}.", marked=marked)


def _hollow(pieces: _Pieces) -> _Place | None:
    for piece, after in pairwise(pieces):
        if piece["open"] and after["close"]:
            cause = "these brackets lack a tag, a word or a space. Write each word as (TAG word)"
            return cause, piece.start(), after.end()
    return None


def _odd_label(pieces: _Pieces, tree: Tree, parsed: Tree) -> _Place | None:
    own = {(node.label, node.word is None) for node in parsed.subtrees()}
    for node in tree.subtrees():
        if (node.label, node.word is None) not in own and (cause := label_fault(node)):
            written = re.compile(rf"\(\s*{re.escape(node.label)}([-=\s]|$)")
            # The outermost bracket needs no label.
            alike = (one for one in pieces[not node.label :] if written.match(one[0]))
            kind = "open" if node.word is None else "leaf"
            return cause, *next((one for one in alike if one[kind]), pieces[0]).span()
    return None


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
