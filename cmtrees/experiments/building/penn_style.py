"""Brings English treebanks of several makers to one Penn style, for a parser to learn from."""

import random
from collections.abc import Iterable, Iterator

from cmtrees.core.trees import Tree

# GUM has none of these phrases.
_DISSOLVED = {"NML", "TITLE", "HEADING", "CAPTION", "CIT", ""}
_BRACKET_TAGS = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "-LCB-": "-LRB-", "-RCB-": "-RRB-"}


def _is_wh_phrase(node: Tree) -> bool:
    """GUM labels most relative pronouns NP, where the Penn style has WHNP."""
    return node.label == "NP" and node.tags()[0] in ("WDT", "WP", "WP$")


def _restyled(node: Tree) -> tuple[Tree, ...]:
    """What stands for a node in the one style. MASC's CODE and SU words are mark-up."""
    if node.word is not None:
        tag = _BRACKET_TAGS.get(node.label, node.label)
        return () if tag in ("CODE", "SU") else (node._replace(label=tag),)
    children = tuple(new for child in node.children for new in _restyled(child))
    if node.label == "SBAR" and len(children) > 1 and _is_wh_phrase(children[0]):
        children = (children[0]._replace(label="WHNP"), *children[1:])
    return children if node.label in _DISSOLVED or not children else (Tree(node.label, children),)


def _as_in_chat(node: Tree, last: Tree | None) -> tuple[Tree, ...]:
    """In lower case, and without the word `last`."""
    if node.word is not None:
        return () if node is last else (node._replace(word=node.word.lower()),)
    children = tuple(new for child in node.children for new in _as_in_chat(child, last))
    return (Tree(node.label, children),) if children else ()


def in_one_style(trees: Iterable[Tree]) -> Iterator[Tree]:
    """A tenth also lose their capitals and their full stop."""
    draw = random.Random(0)
    for tree in trees:
        for clean in _restyled(tree):
            last = list(clean.subtrees())[-1]
            if draw.random() < 0.1:
                yield from _as_in_chat(clean, last if last.label == "." else None)
            else:
                yield clean
