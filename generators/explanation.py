"""Why a theory allows a mixed sentence, or which rule forbids it and where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from cmtrees.core.trees import Tree
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, Token
from cmtrees.generators.theories.theory import Theory, Violation, describe

_READINGS_KEPT = 8
_NOT_SPELLING = regex.compile(r"[^\p{L}\p{M}\p{N}]")

# Where a reading ends in the sentence's letters, the bits that it settles, and their values.
_Reading = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Explanation:
    """The verdict on one sentence.

    `tree` is the sentence's tree, even a forbidden one, if its words can be read off the pair.
    `rule` is the one that it breaks, `node` describes the place, and `span` is that node's
    (start, end) among the tree's words, if it has any there.
    """

    allowed: bool
    tree: Tree | None = None
    rule: str | None = None
    node: str | None = None
    span: tuple[int, int] | None = None

    def __str__(self) -> str:
        if self.allowed:
            return f"Allowed: {self.tree}"
        return f"Not allowed{f' at {self.node}' if self.node else ''}: {self.rule}."


def _letters(words: Iterable[str]) -> str:
    """Spacing, punctuation and letter case make no other sentence."""
    return _NOT_SPELLING.sub("", "".join(words)).lower()


def _spelled(words: Sequence[Token]) -> str:
    return _letters(word.form for word in words)


class _Reader:
    """Finds the choices that give a string of letters, with no regard to any rule."""

    def __init__(self, theory: Theory, letters: str) -> None:
        self._letters = letters
        self._borrowed = theory.borrowings()
        self._memo: dict[tuple[Node, int], list[_Reading]] = {}
        self.furthest = 0

    def readings(self, node: Node, start: int) -> list[_Reading]:
        if (node, start) not in self._memo:
            read = self._phrase if node.children else self._leaf
            self._memo[node, start] = read(node, start)
        return self._memo[node, start]

    def _leaf(self, leaf: Node, start: int) -> list[_Reading]:
        english, translation = map(_spelled, leaf.words)
        options = [(english, leaf.bit, 0), (translation, leaf.bit, leaf.bit)]
        if english == translation:
            options = [(english, 0, 0)]
        if (words := self._borrowed.get(leaf)) is not None:
            options.append((_spelled(words), leaf.bit if words else 0, 0))
        found = [
            (start + len(text), care, value)
            for text, care, value in options
            if self._letters.startswith(text, start)
        ]
        self.furthest = max([self.furthest, *(end for end, _, _ in found)])
        return found

    def _phrase(self, node: Node, start: int) -> list[_Reading]:
        found: list[_Reading] = []
        for side in (ENGLISH, TRANSLATION) if node.reordered else (ENGLISH,):
            care = node.bit if node.reordered else 0
            partial = [(start, care, care * side)]
            for child in node.orders[side]:
                by_end: dict[int, list[_Reading]] = {}
                for offset, settled, value in partial:
                    for end, more, bits in self.readings(child, offset):
                        by_end.setdefault(end, []).append((end, settled | more, value | bits))
                partial = [one for some in by_end.values() for one in some[:_READINGS_KEPT]]
            found += partial
        return found


def explain_sentence(theory: Theory, sentence: str) -> Explanation:
    paired, letters = theory.paired, _letters([sentence])
    reader = _Reader(theory, letters)
    verdicts = [
        _judge(theory, theory.complete(care, value), letters)
        for end, care, value in reader.readings(paired.root, 0)
        if end == len(letters)
    ]
    if verdicts:
        return next((verdict for verdict in verdicts if verdict.allowed), verdicts[0])
    known = _spelled(paired.words[ENGLISH]) + " " + _spelled(paired.words[TRANSLATION])
    offset = 0
    for word in sentence.split():
        offset += len(_letters([word]))
        if offset > reader.furthest and _letters([word]) not in known:
            return Explanation(False, rule=f"“{word}” is in neither sentence of the pair")
        if offset > reader.furthest:
            rule = (
                "each linked unit appears exactly once, and each phrase keeps the order of one "
                f"language, so “{word}” cannot stand here"
            )
            return Explanation(False, rule=rule)
    return Explanation(False, rule="each linked unit appears exactly once, but some are missing")


def _judge(theory: Theory, choice: int, letters: str) -> Explanation:
    substitutes = theory.substitutes(choice)
    words = theory.paired.read(choice, substitutes)
    tree = theory.paired.mixed_tree(choice, substitutes)
    violation = theory.structure_violation(choice) or theory.violation(choice, words)
    if violation is None and _spelled(words) != letters:
        rule = "rule 4: a borrowed verb is bare and takes a light verb, with negation between them"
        return Explanation(False, rule=rule)
    return Explanation(True, tree) if violation is None else _refusal(violation, tree, words)


def _refusal(violation: Violation, tree: Tree, words: list[Token]) -> Explanation:
    rule, node = violation
    inside = [index for index, word in enumerate(words) if word.leaf.bit & node.mask]
    label = node.label if node.children or node.side == BOTH else "the word"
    span = (inside[0], inside[-1] + 1) if inside else None
    return Explanation(False, tree, rule, f"{label} {describe(node)}", span)
