"""Trees as labelled spans, and back. A chain of only children is one span with one label."""

from collections.abc import Iterable, Sequence

from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.core.trees import ROOT, Tree


def tree_to_spans(tree: Tree) -> list[tuple[int, int, str]]:
    """`(start, end, "S VP")` for each span under the root, parents first, left to right."""
    spans = tree.spans()
    if spans and tree.label == ROOT:
        spans.pop()
    chains: dict[tuple[int, int], str] = {}
    for start, end, label in spans:
        below = chains.get((start, -end))
        chains[start, -end] = f"{label} {below}" if below else label
    return [(start, -end, chain) for (start, end), chain in sorted(chains.items())]


def spans_to_tree(
    words: Sequence[str], tags: Sequence[str], spans: Iterable[tuple[int, int, str]]
) -> Tree:
    """The reverse of `tree_to_spans`. Phrases past the limit on depth are left out."""
    opening: list[list[tuple[int, str]]] = [[] for _ in words]
    for start, end, chain in spans:
        opening[start] += [(end, label) for label in chain.split()]
    top: list[Tree] = []
    stack = [(len(words) + 1, ROOT, top)]
    for position, (word, tag) in enumerate(zip(words, tags, strict=True)):
        room = MAX_TREE_DEPTH - 1 - len(stack)
        stack += [(end, label, []) for end, label in opening[position][:room]]
        stack[-1][2].append(Tree(tag, (), word))
        while stack[-1][0] == position + 1:
            _, label, children = stack.pop()
            stack[-1][2].append(Tree(label, tuple(children)))
    return Tree(ROOT, tuple(top))
