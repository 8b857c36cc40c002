"""From each word's scores for heads to a head for each word: PaT's three ways with cycles.

`scores[word - 1, head]` is a log probability, with head 0 for the root. Nothing here recurses.
"""

import numpy as np

from cmtrees.core.errors import CmtreesError
from cmtrees.neural.compiling import compiled
from cmtrees.parsers.settings import Cycles


def choose_heads(scores: np.ndarray, cycles: Cycles = "cle") -> list[int]:
    """`none` may leave cycles, and it and `greedy` several roots. `cle` gives the best tree."""
    length = len(scores)
    arcs = np.full((length + 1, length + 1), -np.inf)
    arcs[1:] = scores
    allowed = np.isfinite(arcs)
    lowest, highest = arcs[allowed].min(initial=0), arcs[allowed].max(initial=0)
    # Worse than any loss among allowed arcs, so a forbidden arc serves only where it must.
    penalty = (highest - lowest + 1) * length
    arcs[~allowed] = lowest - penalty
    np.fill_diagonal(arcs, -np.inf)
    if cycles == "none":
        return arcs[1:].argmax(1).tolist()
    if cycles == "greedy":
        return _greedy(arcs)
    if cycles != "cle":
        raise CmtreesError(f"unknown way with cycles {cycles!r}. Choose none, greedy or cle.")
    # Every tree has a root, so this only rules out a second one.
    arcs[:, 0] -= 3 * penalty
    return _chu_liu_edmonds(arcs)[1:].tolist()


def _greedy(arcs: np.ndarray) -> list[int]:
    """Take arcs from the most confident down, but none that closes a cycle."""
    size = len(arcs)
    heads = [-1] * size
    # The topmost word that each word hangs from so far.
    tops = np.arange(size)
    waiting = arcs.copy()
    waiting[0] = -np.inf
    best = waiting.max(1)
    while (word := int(best.argmax())) != 0:
        head = int(waiting[word].argmax())
        if tops[head] == word:
            waiting[word, tops == word] = -np.inf
            best[word] = waiting[word].max()
        else:
            heads[word], best[word] = head, -np.inf
            tops[tops == word] = tops[head]
    return heads[1:]


@compiled()
def _chu_liu_edmonds(arcs: np.ndarray) -> np.ndarray:
    """The best arborescence from node 0 in quadratic time, by Tarjan's path growing.

    A contracted cycle is a new node, with a row of scores for the original heads outside it.
    """
    size = len(arcs)
    scores = np.full((2 * size, size), -np.inf)
    scores[:size] = arcs
    entered_at = np.zeros((2 * size, size), dtype=np.int32)
    for word in range(size):
        entered_at[word] = word
    outermost = np.arange(size)
    contracted_into = np.full(2 * size, -1)
    chosen = np.zeros(2 * size, dtype=np.int64)
    reached_from = np.zeros(2 * size, dtype=np.int64)
    nodes = size
    for start in range(1, size):
        node = start
        while node != 0 and reached_from[node] == 0:
            reached_from[node] = start
            chosen[node] = scores[node].argmax()
            node = outermost[chosen[node]]
            if reached_from[node] != start:
                continue
            cycle, nodes = nodes, nodes + 1
            while contracted_into[node] < 0:
                contracted_into[node] = cycle
                for head in range(size):
                    gain = scores[node, head] - scores[node, chosen[node]]
                    if gain > scores[cycle, head]:
                        scores[cycle, head], entered_at[cycle, head] = gain, entered_at[node, head]
                node = outermost[chosen[node]]
            for word in range(size):
                if contracted_into[outermost[word]] == cycle:
                    outermost[word], scores[cycle, word] = cycle, -np.inf
            node = cycle
    # From the last cycle back, the arc into a node replaces those of the nodes that it enters.
    heads = np.zeros(size, dtype=np.int64)
    replaced = np.zeros(nodes, dtype=np.bool_)
    for node in range(nodes - 1, 0, -1):
        if not replaced[node]:
            inner = np.int64(entered_at[node, chosen[node]])
            heads[inner] = chosen[node]
            while inner != node:
                replaced[inner] = True
                inner = contracted_into[inner]
    return heads
