"""Making a dependency tree projective (Nivre and Nilsson 2005), within the limits on trees."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS, MAX_TREE_DEPTH
from cmtrees.core.tagsets import PENN_TO_UPOS, to_upos
from cmtrees.core.trees import Tree


def projective(sentence: DependencyTree) -> DependencyTree:
    """The words with lifted arcs and Universal tags. Raises `CmtreesError` if it is no tree."""
    if len(sentence.words) > MAX_SENTENCE_WORDS:
        raise CmtreesError(f"it is longer than the limit of {MAX_SENTENCE_WORDS:,} words")
    if fault := tree_fault(sentence.heads()):
        raise CmtreesError(fault)
    words = list(sentence.words)
    for place, head in enumerate(lift_arcs([word.head or 0 for word in words])):
        word = words[place]
        # CoNLL-X files often have Penn tags, in either of their two columns.
        upos = to_upos(word.xpos) if word.upos == "_" else PENN_TO_UPOS.get(word.upos, word.upos)
        if (head, upos) != (word.head, word.upos):
            words[place] = replace(word, head=head, upos=upos)
    return DependencyTree(tuple(words))


def check_depth(tree: Tree) -> Tree:
    """The tree itself, if other code may recurse over it."""
    level = [tree]
    for _ in range(MAX_TREE_DEPTH + 1):
        if not (level := [child for node in level for child in node.children]):
            return tree
    raise CmtreesError(f"its tree is deeper than the limit of {MAX_TREE_DEPTH} levels")


def lift_arcs(heads: Sequence[int]) -> list[int]:
    """Lift the shortest non-projective arc to its head's head, until none is left.

    The heads are 1-based and form one tree. Of two arcs of one length, the left word's goes first.
    """
    head_of = [0, *heads]
    dependents: list[set[int]] = [set() for _ in head_of]
    for word, head in enumerate(heads, 1):
        dependents[head].add(word)
    top_down = [0]
    for word in top_down:
        top_down.extend(dependents[word])
    # Each word's subtree as a set of bits, so that testing an arc is one operation.
    subtree = [1 << word for word in range(len(head_of))]
    for word in reversed(top_down):
        subtree[head_of[word]] |= subtree[word]
    queue: list[tuple[int, int]] = []

    def check(word: int) -> None:
        left, right = sorted((word, head_of[word]))
        if ((1 << right) - (1 << left)) & ~subtree[head_of[word]]:
            dependents[head_of[word]].discard(word)  # It is queued, and needs no second check.
            heapq.heappush(queue, (right - left, word))

    for word in top_down[1:]:
        check(word)
    while queue:
        _, word = heapq.heappop(queue)
        old_head = head_of[word]
        head_of[word] = head_of[old_head]
        subtree[old_head] &= ~subtree[word]
        dependents[head_of[word]].add(word)
        # Only the old head has lost words, so only its arcs can have become non-projective.
        for changed in (word, *dependents[old_head]):
            check(changed)
    return head_of[1:]
