"""Bracketed trees, on one line or several. `str(tree)` writes one."""

import re
import sys
from collections.abc import Iterable, Iterator

from cmtrees.core.errors import InputError
from cmtrees.core.formats.files import PathLike, read_lines
from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.core.trees import ROOT, Tree, unescape_word

TREE_SUFFIXES = frozenset({".ptb", ".mrg", ".tree", ".trees"})

# A whole preterminal, an opening bracket with its label, a closing bracket, or stray text.
_PIECE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|(\()\s*([^\s()]*)|(\))|([^\s()]+)", re.A)
_FIRST_LABEL = re.compile(r"\s*\(\s*([^\s()]*)")
# Up to the language tag, if there is one: NP-SBJ_h becomes NP_h.
_FUNCTION_TAGS = re.compile(r"(?<=[^-=])[-=](?:(?!_[a-z]+$).)+")
_BRACKET_CURE = "Balance the brackets, and write those inside words as -LRB- and -RRB-"


def parse_tree(text: str, *, clean: bool = True, path: PathLike = "tree", line: int = 1) -> Tree:
    """Read one tree; `path` and `line` only serve the error message.

    `clean` removes traces, empty nodes and function tags, and puts `ROOT` on top.
    """
    labels: list[str] = []
    siblings: list[list[Tree]] = [[]]
    for tag, word, opening, label, closing, stray in _PIECE.findall(text):
        if tag:
            if not (clean and tag == "-NONE-"):
                siblings[-1].append(Tree(_label(tag, clean), (), unescape_word(word)))
        elif opening:
            if len(labels) >= MAX_TREE_DEPTH:
                cause = f"the tree is deeper than the limit of {MAX_TREE_DEPTH} levels"
                raise InputError(path, line, cause, "Split the sentence or flatten its tree")
            labels.append(label)
            siblings.append([])
        elif closing and labels:
            children, label = tuple(siblings.pop()), labels.pop()
            if children or not clean:
                siblings[-1].append(Tree(_label(label, clean), children))
        elif closing:
            raise InputError(path, line, "the tree has a ')' too many", _BRACKET_CURE)
        else:
            cause = f"{stray[:40]!r} is not the only word under a tag"
            raise InputError(path, line, cause, "Write a tree as (S (TAG word) (TAG word))")
    if labels:
        raise InputError(path, line, f"the tree lacks {len(labels)} ')'", _BRACKET_CURE)
    if not siblings[0]:
        raise InputError(path, line, "the tree has no words", "Remove it or give it words")
    if len(siblings[0]) > 1:
        raise InputError(path, line, "the tree closes before its last word", _BRACKET_CURE)
    tree = siblings[0][0]
    if not clean:
        return tree
    is_root = tree.word is None and tree.label in ("", "TOP", "S1", ROOT)
    return Tree(ROOT, tree.children if is_root else (tree,))


def _label(label: str, clean: bool) -> str:
    if clean and not label.isalpha() and label[:1] != "-":
        label = _FUNCTION_TAGS.sub("", label)
    return sys.intern(label)


def split_trees(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The text of each tree with its first line. An unclosed tree does not swallow the next."""
    held: list[str] = []
    start = depth = 0
    one_a_line = False
    for number, line in lines:
        if not line.strip() or (not held and line.startswith(("#", "*"))):
            continue
        if held and line[0] == "(" and (one_a_line or _first_label(line) == _first_label(held[0])):
            yield start, " ".join(held)
            held = []
        if not held:
            start, depth = number, 0
        held.append(line)
        depth += line.count("(") - line.count(")")
        if depth <= 0:
            yield start, " ".join(held)
            one_a_line = len(held) == 1 and line[0] == "("
            held = []
    if held:
        yield start, " ".join(held)


def _first_label(line: str) -> str | None:
    match = _FIRST_LABEL.match(line)
    return match[1] if match else None


def read_trees(path: PathLike, *, clean: bool = True) -> Iterator[Tree]:
    """The trees of a file. The first malformed one raises `InputError`."""
    for line, text in split_trees(read_lines(path)):
        yield parse_tree(text, clean=clean, path=path, line=line)
