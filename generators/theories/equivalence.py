"""The Equivalence Constraint.

Its rule 2 and the safeguards' ties all say "these nodes share a side", so they part the nodes into
groups. Each way of giving a side to every group is a candidate, and only rule 5 is left to check.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.safeguards.guards import Guards
from cmtrees.generators.theories.groups import find_groups
from cmtrees.generators.theories.insertions import with_adposition
from cmtrees.generators.theories.routes import Leg
from cmtrees.generators.theories.switches import Kind, Switch, exchange
from cmtrees.generators.theories.theory import BOTH_MUST_SHOW, Theory, Violation
from cmtrees.languages.language import Role

_RULE_2 = (
    "rule 2: a phrase that the two languages order differently takes the order of one, "
    "and its parts must be in that language"
)
_RULE_5 = "rule 5: two words of one language may be neighbours only if they are in their sentence"


class EquivalenceConstraint(Theory):
    name = "ec"
    frames = (TRANSLATION, ENGLISH)

    def __init__(self, guards: Guards) -> None:
        super().__init__(guards)
        self._ordered: list[tuple[Node, Node]] = []
        # Children that bear a tag only when their unlinked words are absent.
        self._sometimes_tagged: list[tuple[Node, Node]] = []
        for node in self.paired.nodes:
            if node.reordered:
                self._tie_children(node)
        self._tied = [(first.leaf, second.leaf) for first, second in guards.ties]
        self._groups = find_groups(self.paired, [*self._tied, *self._ordered])
        self._ranks = {
            word: rank
            for words in self.paired.words
            for rank, word in enumerate(word for word in words if word.has_language)
        }
        # A choice is refused when `choice & mask == value`.
        self._bans = [(a.leaf.bit | b.leaf.bit, a.leaf.bit) for a, b in guards.needs]
        self._bans = [(mask, value) for mask, value in self._bans if mask != value]
        for word, others in guards.not_alone:
            if not (rest := sum({other.leaf.bit for other in others})) & word.leaf.bit:
                self._bans += [(rest | word.leaf.bit, value) for value in (rest, word.leaf.bit)]
        self._safe_alone: dict[Token, bool] = {}

    def _tie_children(self, node: Node) -> None:
        for child in node.children:
            inner = child
            while len(inner.children) == 1:
                inner = inner.children[0]
            if inner.reordered or (not inner.children and inner.has_language()):
                self._ordered.append((inner, node))
            elif inner.side != BOTH and inner.head is not None and inner.has_language():
                self._ordered.append((inner.head.leaf, node))
            elif sum(other.side == BOTH for other in inner.children) == 1:
                self._sometimes_tagged.append((inner, node))
        # A verb phrase is in its verb's order, however deep the verb lies.
        if node.head is not None and node.head.is_verb:
            self._ordered.append((node.head.leaf, node))

    @cached_property
    def switches(self) -> list[Switch]:  # type: ignore[override]
        """Words and whole phrases, each with all that is tied to it. Other choices are rare."""
        words = self.paired.words
        meaningful = sum({w.leaf.bit for side in words for w in side if w.role in MEANINGFUL})
        led: dict[Node, int] = {}
        heads: dict[int, Token] = {}
        for node in self.paired.nodes:
            mask = self._groups.get(node, 0)
            for child in node.children:
                mask |= led[child]
            led[node], head = mask, node.head
            if head is None or not mask & head.leaf.bit or mask == self.paired.root.mask:
                continue
            if head.role is Role.CONTENT and not node.mask & ~mask & meaningful:
                heads[mask] = head
        switches = []
        for mask, head in heads.items():
            english, translation = ([w for w in side if w.leaf.bit & mask] for side in words)
            for frame in self.frames if english and translation else ():
                if not self._is_banned(self._whole(frame) ^ mask):
                    switches.append(exchange(Kind.PHRASE, frame, english, translation, head))
                    switches[-1].choice = mask
        return switches

    def _whole(self, side: int) -> int:
        return self.paired.root.mask if side == TRANSLATION else 0

    def speak(self, route: Sequence[Leg]) -> list[Token] | None:
        flips = 0
        for step in route:
            flips |= step.move.choice if isinstance(step.move, Switch) else 0
        return self.words(self._whole(route[0].frame) ^ flips)

    def candidate_count(self) -> int:
        return 1 << len(self._groups)

    def candidates(self) -> Iterator[list[Token] | None]:
        masks = list(self._groups.values())
        choice = 0
        # A Gray code: each step flips one group.
        for step in range(1, self.candidate_count()):
            choice ^= masks[(step & -step).bit_length() - 1]
            yield self.words(choice)

    def words(self, choice: int) -> list[Token] | None:
        """The sentence of a choice that gives each group one side, unless it is refused."""
        if self._is_banned(choice):
            return None
        words = self.paired.read(choice)
        is_sound = not self._gap(words) and self.is_mixed(words) and self.guards.allow_seams(words)
        is_sound = is_sound and self._lone_words_are_safe(words)
        return words if is_sound and self.guards.keep_spans(words) else None

    def complete(self, care: int, value: int) -> int:
        """A choice whose `care` bits are `value`, and whose other bits follow their groups."""
        for mask in self._groups.values():
            if value & mask:
                value |= mask & ~care
        return value

    def keeps_ties(self, choice: int) -> bool:
        return all(bool(choice & a.bit) == bool(choice & b.bit) for a, b in self._tied)

    def violation(self, choice: int) -> Violation | None:
        """The rule of the theory that any choice breaks, whatever the safeguards say."""
        clashes = ((a, b) for a, b in self._ordered if bool(choice & a.bit) != bool(choice & b.bit))
        if clash := next(clashes, None) or self._tag_clash(choice):
            inner, node = clash
            child = inner.path[len(node.path)]
            side = choice & node.bit != 0
            upper, lower = (self.paired.languages[which] for which in (side, not side))
            detail = (
                f"this part is {lower.name} in a phrase with {upper.name} order: "
                f"{child.label}_{lower.tag} would stand under {node.label}_{upper.tag}"
            )
            return Violation(_RULE_2, child, detail)
        words = self.paired.read(choice)
        if gap := self._gap(words):
            return Violation(_RULE_5, gap[1].leaf, seam=gap)
        if self.is_mixed(words):
            return None
        return Violation(f"rule 6: {BOTH_MUST_SHOW}", self.paired.root)

    def rule_against(self, word: Token) -> str:
        if word not in self._ranks and word.has_language:
            return "every word must keep the form that it has in its own sentence"
        return "rule 2: each phrase must follow the word order of one of the two sentences"

    def _is_banned(self, choice: int) -> bool:
        for mask, value in self._bans:
            if choice & mask == value:
                return True
        return self._tag_clash(choice) is not None

    def _tag_clash(self, choice: int) -> tuple[Node, Node] | None:
        for child, node in self._sometimes_tagged:
            if 0 != choice & node.mask != node.mask:
                side = child.tagged_side(choice)
                if side is not None and side != (choice & node.bit != 0):
                    return child, node
        return None

    def _gap(self, words: Sequence[Token]) -> tuple[Token, Token] | None:
        ranks, before = self._ranks, None
        for word in words:
            if word.has_language:
                if before and before.side == word.side and ranks[before] + 1 != ranks[word]:
                    return before, word
                before = word
        return None

    def _lone_words_are_safe(self, words: Sequence[Token]) -> bool:
        for side, run in groupby([w for w in words if w.has_language], attrgetter("side")):
            first, *rest = run
            leaf, head = first.leaf, first.leaf.head
            if (rest and rest[-1].leaf is not leaf) or leaf.side != BOTH or head is None:
                continue
            if first not in self._safe_alone:
                is_word = head.role is Role.CONTENT and not head.is_verb
                english, own = leaf.words
                # The adposition that makes a modifier of a noun comes and goes with it.
                own = (head.upos in ("ADJ", "ADV", "INTJ") and with_adposition(own)) or own
                switch = exchange(Kind.WORDS, 1 - side, english, own, head)
                self._safe_alone[first] = not is_word or self.guards.allow_words(switch)
            if not self._safe_alone[first]:
                return False
        return True
