"""The Equivalence Constraint.

Its rule 2 and the ties all say "these nodes share a side", so they part the nodes into groups.
Each way of giving a side to every group is a candidate, and only rule 5 is left to check.
"""

from collections.abc import Iterator

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import BOTH, Node, PairedTree, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.safeguards.ties import Reason, Tie, Ties
from cmtrees.generators.safeguards.trust import trust
from cmtrees.generators.theories.groups import find_groups
from cmtrees.generators.theories.theory import Site, Theory, Violation, broken_tie

# How readily bilinguals switch each kind of phrase, and a word alone: nouns and clauses most.
_PHRASE_WEIGHTS = {
    "NP": 3.0, "NML": 1.0, "PP": 1.5, "S": 3.0, "SBAR": 3.0, "SQ": 1.0, "SBARQ": 2.0, "SINV": 1.0,
    "VP": 0.7, "ADJP": 2.0, "ADVP": 0.7, "INTJ": 2.0, "PRN": 1.0, "D": 2.0,
}  # fmt: skip
_WORD_WEIGHTS = {"NOUN": 2.0, "ADJ": 0.6, "ADV": 0.2, "INTJ": 2.0}
_NAME_DISCOUNT = 0.15
_RULE_5 = "rule 5: consecutive words of one language are consecutive in their own sentence"


class EquivalenceConstraint(Theory):
    name = "ec"
    sites_nest = True

    def __init__(self, paired: PairedTree, ties: Ties) -> None:
        super().__init__(paired, ties)
        self.frames = (0, paired.root.mask)
        self._order_ties: list[Tie] = []
        # Children that bear a tag only when their unlinked words are absent.
        self._sometimes_tagged: list[tuple[Node, Node]] = []
        for node in paired.nodes:
            if node.reordered:
                self._tie_children(node)
        self._groups = find_groups(paired, [*ties.ties, *self._order_ties, *ties.followers])
        self.sites = self._find_sites()
        self._ranks = {
            word: rank
            for words in paired.words
            for rank, word in enumerate(word for word in words if word.has_language)
        }

    def _tie_children(self, node: Node) -> None:
        for child in node.children:
            inner = child
            while len(inner.children) == 1:
                inner = inner.children[0]
            if inner.reordered or (not inner.children and inner.has_language()):
                self._order_ties.append(Tie(inner, node, Reason.ORDER))
            elif inner.side != BOTH and inner.head is not None and inner.has_language():
                self._order_ties.append(Tie(inner.head.leaf, node, Reason.ORDER))
            elif sum(other.side == BOTH for other in inner.children) == 1:
                self._sometimes_tagged.append((node, inner))
        if node.head is not None and node.head.is_verb:
            self._order_ties.append(Tie(node.head.leaf, node, Reason.VERB_GROUP))

    def _find_sites(self) -> list[Site]:
        meaningful = sum(
            {w.leaf.bit for words in self.paired.words for w in words if w.role in MEANINGFUL}
        )
        pronouns: dict[Token | None, list[Token]] = {}
        for word in self.paired.words[0]:
            if word.role is Role.PRONOUN:
                pronouns.setdefault(word.governor, []).append(word)
        led: dict[Node, int] = {}
        sites: dict[int, Site] = {}
        for node in self.paired.nodes:
            mask = self._groups.get(node, 0)
            for child in node.children:
                mask |= led[child]
            led[node] = mask
            head = node.head
            if head is None or not mask & head.leaf.bit or mask == self.paired.root.mask:
                continue
            if node.children:
                weight = _PHRASE_WEIGHTS.get(node.label, 0.5) if not node.added else 0
            else:
                weight = _WORD_WEIGHTS.get(head.upos, 0)
            if head.role is not Role.CONTENT or not weight:
                continue
            if head.upos == "PROPN":
                weight *= _NAME_DISCOUNT
            if node.mask & ~mask & meaningful:
                continue  # it would leave some of the phrase's own words behind
            if any(not mask & pronoun.leaf.bit for pronoun in pronouns.get(head, ())):
                continue  # a pronoun seldom differs in language from its verb
            weight *= trust(head, self.paired)
            if mask not in sites or sites[mask].weight < weight:
                sites[mask] = Site(mask, weight, head.upos)
        return list(sites.values())

    def candidate_count(self) -> int:
        return 1 << len(self._groups)

    def candidates(self) -> Iterator[int]:
        masks = list(self._groups.values())
        choice = 0
        # A Gray code: each step flips one group.
        for step in range(1, self.candidate_count()):
            choice ^= masks[(step & -step).bit_length() - 1]
            yield choice

    def complete(self, care: int, value: int) -> int:
        for mask in self._groups.values():
            if value & mask:
                value |= mask & ~care
        return value

    def structure_violation(self, choice: int) -> Violation | None:
        for child, node, reason in self._order_ties:
            if reason is Reason.ORDER and bool(choice & child.bit) != bool(choice & node.bit):
                return self._order_violation(node, child, choice)
        return broken_tie((*self.ties.ties, *self._order_ties), choice)

    def _order_violation(self, node: Node, inner: Node, choice: int) -> Violation:
        child = next((n for n in (inner, *inner.ancestors()) if n.parent is node), inner)
        side = choice & node.bit != 0
        upper, lower = (self.paired.languages[which].tag for which in (side, not side))
        clash = f"{child.label}_{lower} would stand under {node.label}_{upper}"
        return Violation(f"{Reason.ORDER.value} ({clash})", child)

    def violation(self, choice: int, words: list[Token]) -> Violation | None:
        ranks, before = self._ranks, None
        for word in words:
            if word.has_language:
                if before and before.side == word.side and ranks[before] + 1 != ranks[word]:
                    return Violation(f"{_RULE_5} (“{before.form} {word.form}” are not)", word.leaf)
                before = word
        for node, child in self._sometimes_tagged:
            if 0 != choice & node.mask != node.mask:
                side = child.tagged_side(choice)
                if side is not None and side != (choice & node.bit != 0):
                    return self._order_violation(node, child, choice)
        return super().violation(choice, words)
