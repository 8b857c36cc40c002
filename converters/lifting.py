"""Making a dependency tree projective (Nivre and Nilsson 2005)."""

import heapq
from collections.abc import Sequence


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
