"""Parting a paired tree's nodes into groups that each take one side."""

from collections.abc import Iterable, Iterator

from cmtrees.generators.projection.neighbours import head_leaf
from cmtrees.generators.projection.paired import BOTH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.projection.roles import PAIRED_MARKS
from cmtrees.generators.theories.theory import differ
from cmtrees.languages.language import Role


class _Groups(dict[Node, list[Node]]):
    """Each node's group; the nodes of one group share one list."""

    def join(self, first: Node, second: Node) -> None:
        large, small = self[first], self[second]
        if large is not small:
            if len(large) < len(small):
                large, small = small, large
            large += small
            for node in small:
                self[node] = large


def find_groups(paired: PairedTree, joined: Iterable[tuple[Node, Node]]) -> dict[Node, int]:
    """Each group's mask, under its leader: the node that is nearest to the main word."""
    groups = _Groups({node: [node] for node in paired.nodes})
    for first, second in (*joined, *_punctuation(paired)):
        groups.join(first, second)
    for node in paired.nodes:
        # Where both orders are the same, the bit of a phrase only follows that of its head.
        if node.children and not node.reordered and node.head is not None:
            groups.join(node, node.head.leaf)
            for child in node.children if node.side != BOTH else ():
                groups.join(node, child)

    choosing = [(n, n.head) for n in paired.nodes if n.head and (n.reordered or not n.children)]
    choosing.sort(key=lambda entry: _depth(entry[1]))
    showing = {id(groups[n]) for n, _ in choosing if n.side == BOTH and _shows(n, groups[n])}
    first_of_group: dict[int, tuple[Node, Token]] = {}
    for node, head in choosing:
        first_of_group.setdefault(id(groups[node]), (node, head))
    leaders = []
    for group, (node, head) in first_of_group.items():
        if group in showing or head.governor is None:
            leaders.append(node)
        else:
            groups.join(node, head.governor.leaf)  # switching it would change nothing visible

    # A word of the translation that nothing binds goes with the phrase that it stands in.
    led = {id(groups[leader]) for leader in leaders}
    for word in paired.words[TRANSLATION]:
        if id(groups[word.leaf]) not in led and word.leaf.parent is not None:
            groups.join(head_leaf(word.leaf.parent), word.leaf)
            led = {id(groups[leader]) for leader in leaders}
    masks = {leader: sum([node.bit for node in groups[leader]]) for leader in leaders}
    # Whatever is tied to no English word at all goes with the main word.
    masks[leaders[0]] |= paired.root.mask & ~sum(masks.values())
    return masks


def _punctuation(paired: PairedTree) -> Iterator[tuple[Node, Node]]:
    """A mark follows its phrase. Quotes and brackets follow the main word, to stay balanced."""
    for words in paired.words:
        for word in words:
            leaf, parent = word.leaf, word.leaf.parent
            if word.role is not Role.PUNCTUATION or (leaf.side == BOTH and leaf.head is not word):
                continue
            if word.form in PAIRED_MARKS:
                yield leaf, head_leaf(paired.root)
            elif parent is not None:
                yield leaf, parent if parent.reordered else head_leaf(parent)


def _shows(node: Node, group: list[Node]) -> bool:
    """Whether a node makes its group worth switching: a leaf that reads differently, or a phrase
    whose order is tied to no word."""
    if not node.children:
        return differ(*node.words)
    return not any(not other.children and other.has_language() for other in group)


def _depth(word: Token) -> int:
    return 1 + _depth(word.governor) if word.governor else 0
