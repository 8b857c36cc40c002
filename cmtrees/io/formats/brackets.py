"""Bracketed trees, on one line or several. `str(tree)` writes one."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from unicodedata import normalize

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.core.tagsets import join_label, split_label
from cmtrees.core.trees import ROOT, Tree, unescape_word
from cmtrees.io.files import Line, Record, read_lines

TREE_SUFFIXES = frozenset({".ptb", ".mrg", ".tree", ".trees"})
# Stricter than a tree need be, as a line of text may well be "(Loud applause)".
TREE_START = re.compile(r"\s*\(\s*+[\w$+-]*+\s*+\(\s*+[^\sa-z()][^\s()]*+[\s(]")

# A whole preterminal, an opening bracket with its label, a closing bracket, or stray text.
_PIECE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|(\()\s*([^\s()]*)|(\))|([^\s()]+)", re.A)
_FIRST_LABEL = re.compile(r"^\s*\(\s*([^\s()]*)")
# Up to the language tag, if there is one: NP-SBJ_h becomes NP_h.
_FUNCTION_TAGS = re.compile(r"(?<=[^-=])[-=](?:(?!_[a-z]+$).)+")
_LEAF_OF_WORDS = re.compile(r"\(([^\s()]+) ([^\s()]+(?: +[^\s()]+)+) *\)")
_BRACKET_CURE = "Balance the brackets, and write those inside words as -LRB- and -RRB-"


def parse_tree(text: str, *, clean: bool = True, path: PathLike = "tree", line: int = 1) -> Tree:
    """Read one tree; `path` and `line` only serve the error message.

    `clean` removes traces, empty nodes and function tags, and puts `ROOT` on top.
    """
    fault = partial(InputError, path, line, reason="malformed tree")
    labels: list[str] = []
    siblings: list[list[Tree]] = [[]]
    for tag, word, opening, label, closing, stray in _PIECE.findall(_unescaped(text)):
        if tag:
            if not (clean and tag == "-NONE-"):
                siblings[-1].append(Tree(_label(tag, clean), (), unescape_word(word)))
        elif opening:
            if len(labels) >= MAX_TREE_DEPTH:
                cause = f"the tree is deeper than the limit of {MAX_TREE_DEPTH} levels"
                raise fault(cause, "Split the sentence or flatten its tree")
            labels.append(label)
            siblings.append([])
        elif closing and labels:
            children, label = tuple(siblings.pop()), labels.pop()
            if children or not clean:
                siblings[-1].append(Tree(_label(label, clean), children))
        elif closing:
            raise fault("the tree has a ')' too many", _BRACKET_CURE)
        # An editor may have indented the tree with no-break spaces.
        elif not stray.isspace():
            cause = f"{stray[:40]!r} is not the only word under a tag"
            raise fault(cause, "Write a tree as (S (TAG word) (TAG word))")
    if labels:
        raise fault(f"the tree lacks {len(labels)} ')'", _BRACKET_CURE)
    if not siblings[0]:
        raise fault("the tree has no words", "Remove it or give it words")
    if len(siblings[0]) > 1:
        raise fault("the tree closes before its last word", _BRACKET_CURE)
    tree = siblings[0][0]
    if not clean:
        return tree
    is_root = tree.word is None and tree.label in ("", "TOP", "S1", ROOT)
    return Tree(ROOT, tree.children if is_root else (tree,))


def _unescaped(text: str) -> str:
    """NLTK writes the word `:)` as `:\\)`, but in `(NN \\)` the backslash is the word."""
    if "\\" not in text:
        return text
    text = text.replace("\\(", "-LRB-")
    readings = text, re.sub(r"(?<=\S)\\\)", "-RRB-", text), text.replace("\\)", "-RRB-")
    return next((one for one in readings if one.count("(") == one.count(")")), text)


def tree_spells(tree: str, text: str) -> bool:
    """Whether a tree's words have the letters and digits of the text."""
    try:
        words = "".join(parse_tree(tree).words())
    except InputError:
        return False
    own, other = (re.sub(r"-[LR][RSC]B-|[\W_]", "", normalize("NFC", x)) for x in (words, text))
    return own == other


def _label(label: str, clean: bool) -> str:
    if clean and not label.isalpha() and label[:1] != "-":
        label = _FUNCTION_TAGS.sub("", label)
    return sys.intern(label)


def generator_trees(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with what CodeMixed-Text-Generator writes turned into ordinary trees."""
    for number, line in lines:
        if line.startswith("[TREE]"):
            yield number, _LEAF_OF_WORDS.sub(_leaves, line.removeprefix("[TREE]").strip())
        elif not line.startswith("[CM]"):
            yield number, line


def _leaves(leaf: re.Match[str]) -> str:
    """`(VBZ+DT_e reads the)` is two leaves."""
    (category, language), words = split_label(leaf[1]), leaf[2].split()
    tags = category.split("+")
    tags = tags if len(tags) == len(words) else [category] * len(words)
    return " ".join(f"({join_label(t, language)} {w})" for t, w in zip(tags, words, strict=True))


def split_trees(lines: Iterable[Line], path: PathLike, *, blanks: bool = False) -> Iterator[Line]:
    """The text of each tree with its first line. An unclosed tree does not swallow the next.

    With `blanks`, a blank line between trees gives an empty text.
    """
    held, depth, one_a_line = Record(path), 0, False
    label = _FIRST_LABEL.findall

    def close() -> Iterator[Line]:
        nonlocal held, depth
        if held:
            yield held[0][0], " ".join(held.texts())
        held, depth = Record(path), 0

    for number, line in lines:
        if not line.strip() or (not held and line.startswith(("#", "*"))):
            if blanks and not line.strip() and (one_a_line or not held):
                yield from close()
                yield number, ""
            continue
        if held and line[0] == "(" and (one_a_line or label(line) == label(held[0][1])):
            yield from close()
        held.add(number, line)
        depth += line.count("(") - line.count(")")
        if "\\" in line:
            depth += len(re.findall(r"\S\\\)(?=\S*\))", line)) - line.count("\\(")
        if depth <= 0:
            one_a_line = len(held) == 1 and line[0] == "("
            yield from close()
    yield from close()


def read_trees(path: PathLike, *, clean: bool = True) -> Iterator[Tree]:
    """The trees of a file. The first malformed one raises `InputError`."""
    for line, text in split_trees(generator_trees(read_lines(path)), path):
        yield parse_tree(text, clean=clean, path=path, line=line)
