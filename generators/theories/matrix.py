"""The Matrix Language theory: a frame language, with words and islands of the other in it."""

from collections.abc import Iterator
from itertools import product
from math import prod

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import (
    BOTH,
    ENGLISH,
    TRANSLATION,
    Node,
    PairedTree,
    Substitutes,
    Token,
)
from cmtrees.generators.safeguards.english_ties import is_finite
from cmtrees.generators.safeguards.ties import Reason, Ties
from cmtrees.generators.safeguards.trust import trust
from cmtrees.generators.theories.borrowing import borrow_verb
from cmtrees.generators.theories.theory import Site, Theory, Violation, broken_tie, differs

# Single nouns are by far the commonest switch in real text.
_WORD_WEIGHTS = {"NOUN": 4.0, "VERB": 3.0, "ADJ": 2.0, "ADV": 0.5, "PROPN": 0.5, "INTJ": 2.0}
_ISLAND_WEIGHTS = {
    "NP": 0.7, "NML": 3.0, "PP": 0.3, "ADJP": 1.5, "ADVP": 0.5, "S": 1.0, "SBAR": 1.0, "SQ": 0.5,
    "SBARQ": 1.0, "SINV": 0.5, "INTJ": 1.0, "D": 1.0,
}  # fmt: skip
_OTHER_KINDS = {"NOUN": ("ADV", "NUM"), "ADV": ("NUM",)}
_BARE_NOUN_PHRASE_WEIGHT = 3.0
# A modifier on the wrong side of its noun ("un coche red") is allowed, but rare.
_MOVED_MODIFIER_DISCOUNT = 0.02
# The frame supplies function words, so their ties do not hold a single word back.
_FRAME_SUPPLIED = (Reason.DEMAND, Reason.VERB_GROUP)
_RULE_1 = "rule 1: the order and the grammatical words are the frame's"
_RULE_4 = "rule 4: a verb switches only bare with a light verb, or inside an island"


class MatrixLanguage(Theory):
    name = "matrix"
    sites_nest = False

    def __init__(self, paired: PairedTree, ties: Ties, frame: int) -> None:
        super().__init__(paired, ties)
        self.frame = frame
        self.frames = (paired.root.mask if frame == TRANSLATION else 0,)
        self._borrowed: dict[Node, Substitutes] = {}
        self._tied: dict[Node, int] = {}
        self._held: dict[Node, int] = {}
        for first, second, reason in ties.ties:
            is_gone = reason is Reason.CONTRACTION and frame == TRANSLATION
            for one, other in ((first, second), (second, first)):
                self._tied[one] = self._tied.get(one, 0) | other.bit
                if reason not in _FRAME_SUPPLIED and not is_gone:
                    self._held[one] = self._held.get(one, 0) | other.bit
        self._site_at = self._find_sites()
        self.sites = list(self._site_at.values())

    def _find_sites(self) -> dict[Node, Site]:
        sites: dict[Node, Site] = {}
        tied: dict[Node, int] = {}
        for node in self.paired.nodes:
            tied[node] = self._tied.get(node, 0)
            for child in node.children:
                tied[node] |= tied[child]
            head = node.head
            if node.side != BOTH or head is None or head.role is not Role.CONTENT:
                continue
            mask = node.mask & ~self.ties.paired_marks
            if not node.children:
                weight = self._word_weight(node, head)
            else:
                weight = 0 if tied[node] & ~mask else self._island_weight(node, head)
            if weight:
                sites[node] = Site(mask, weight * trust(head, self.paired), head.upos)
        return sites

    def _word_weight(self, leaf: Node, head: Token) -> float:
        if leaf in self._held or not differs(leaf):
            return 0
        if any(words[0].role is not Role.CONTENT for words in leaf.words):
            return 0
        if head.upos == "VERB":
            borrowed = borrow_verb(leaf, self.paired) if self.frame == TRANSLATION else None
            if borrowed is None:
                return 0
            self._borrowed[leaf] = borrowed
        elif not self._same_kind(leaf, head):
            return 0
        is_modifier = head.phrase == head.tag and not head.is_verb
        moved = is_modifier and not self._can_stay_in_place(leaf, head.governor)
        return _WORD_WEIGHTS.get(head.upos, 0) * (_MOVED_MODIFIER_DISCOUNT if moved else 1)

    def _same_kind(self, leaf: Node, head: Token) -> bool:
        """Whether the two sides fill the same slot, as a noun translated by a verb does not."""
        language = self.paired.languages[TRANSLATION]
        return head.tag != "WRB" and not any(
            word.upos in _OTHER_KINDS.get(head.upos, ())
            or word.is_verb
            or language.content_words.get(word.lower) == "VERB"
            for word in leaf.words[TRANSLATION]
        )

    def _island_weight(self, node: Node, head: Token) -> float:
        weight = _ISLAND_WEIGHTS.get(node.label, 0)
        english = node.words[ENGLISH]
        if not weight or node.added or head.governor is None:
            return 0
        if len(english) == len(head.leaf.words[ENGLISH]) and not head.is_verb:
            return 0  # the word has its own site, which keeps the frame's determiner
        if head.is_verb and not is_finite(head):
            return 0
        has_a_side = node.label in ("PP", "SBAR") or english[-1].tag == "POS"
        if has_a_side and not self._can_stay_in_place(node, head.governor):
            return 0
        if head.upos == "PROPN":
            return _WORD_WEIGHTS["PROPN"]
        if node.label == "NP" and all(word.role is Role.CONTENT for word in english):
            return _BARE_NOUN_PHRASE_WEIGHT
        return weight

    def _can_stay_in_place(self, node: Node, governor: Token | None) -> bool:
        """An island stands where the frame has it: "of the plan" cannot go before its noun."""
        if governor is None or governor.leaf.side != BOTH:
            return False
        english, translation = (
            node.words[side][0].position < governor.leaf.words[side][0].position
            for side in (ENGLISH, TRANSLATION)
        )
        return english == translation

    def substitutes(self, choice: int) -> Substitutes:
        merged: dict[Node, list[Token]] = {}
        for leaf, words in self._borrowed.items():
            if not choice & leaf.bit and leaf.parent is not None and choice & leaf.parent.bit:
                merged.update({node: list(spoken) for node, spoken in words.items()})
        return merged

    def _count(self, node: Node) -> int:
        return prod(map(self._count, node.children)) + (node in self._site_at)

    def candidate_count(self) -> int:
        return self._count(self.paired.root)

    def _flips(self, node: Node) -> Iterator[int]:
        for masks in product(*[list(self._flips(child)) for child in node.children]):
            yield sum(masks)
        if node in self._site_at:
            yield self._site_at[node].mask

    def candidates(self) -> Iterator[int]:
        return (self.frames[0] ^ flips for flips in self._flips(self.paired.root) if flips)

    def borrowings(self) -> Substitutes:
        return {leaf: words for one in self._borrowed.values() for leaf, words in one.items()}

    def complete(self, care: int, value: int) -> int:
        flips = (value ^ self.frames[0]) & care
        for site in self.sites:
            if 0 != flips & site.mask & care == site.mask & care:
                flips |= site.mask
        return self.frames[0] ^ flips

    def structure_violation(self, choice: int) -> Violation | None:
        flips = (choice ^ self.frames[0]) & ~self.ties.paired_marks
        stack = [self.paired.root]
        while stack:
            node = stack.pop()
            site = self._site_at.get(node)
            if site is not None and flips & site.mask == site.mask:
                continue
            if flips & node.bit:
                held = [tie for tie in self.ties.ties if tie.reason not in _FRAME_SUPPLIED]
                is_verb = not node.children and node.head is not None and node.head.upos == "VERB"
                return broken_tie(held, choice) or Violation(_RULE_4 if is_verb else _RULE_1, node)
            stack += reversed(node.children)
        return None
