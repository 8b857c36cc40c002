"""Keeping the user's links and tree when the words of a pair are edited."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count
from typing import cast

from cmtrees.core.pairs import SentencePair, link_score, scored_link
from cmtrees.core.trees import Tree


def carried(earlier: SentencePair, found: SentencePair) -> SentencePair:
    """`found`, with the tree and links of `earlier` over the words that both have."""
    english = _moves(earlier.english, found.english)
    translation = _moves(earlier.translation, found.translation)
    if english and earlier.tree:
        found = replace(found, tree=_reworded(earlier.tree, english, cast(Tree, found.tree)))
    if earlier.links is None:
        return found
    aligned = {link: link for link in found.links or ()}
    kept = [
        scored_link(english[link[0]], translation[link[1]], link_score(link))
        for link in earlier.links
        if link[0] in english and link[1] in translation
    ]
    new = [(i, j) for i, j in aligned if i not in english.values() or j not in translation.values()]
    return replace(found, links=tuple(sorted(aligned.get(one, one) for one in (*kept, *new))))


def _moves(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The new place of each word that is kept or respelled. Another sentence keeps none."""
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    blocks = matcher.get_opcodes() if matcher.ratio() >= 0.5 else []
    return {a + n: c + n for _, a, b, c, d in blocks if b - a == d - c for n in range(b - a)}


def _reworded(tree: Tree, moves: dict[int, int], parsed: Tree) -> Tree:
    """A new word has the parser's tag, and joins the least phrase that has both its neighbours."""
    waiting = deque(enumerate(one for one in parsed.subtrees() if one.word is not None))
    places, kept = count(), set(moves.values())

    def new_words() -> list[Tree]:
        words = []
        while waiting and waiting[0][0] not in kept:
            words.append(waiting.popleft()[1])
        return words

    def visit(node: Tree, is_top: bool = False) -> list[Tree]:
        if node.word is not None:
            is_kept = next(places) in moves
            return [Tree(node.label, (), waiting.popleft()[1].word)] if is_kept else []
        if is_top and len(node.children) == 1 and node.children[0].children:
            return [Tree(node.label, tuple(visit(node.children[0], is_top)))]
        children = new_words() if is_top else []
        for number, child in enumerate(node.children, 1):
            children += visit(child)
            children += new_words() if is_top or number < len(node.children) else []
        return [Tree(node.label, tuple(children))] if children else []

    return visit(tree, is_top=True)[0]
