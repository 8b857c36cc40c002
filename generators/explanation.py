"""What a theory, the safeguards and the preference model each say of one mixed sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cmtrees.core.trees import Tree
from cmtrees.generators.matching import ChoiceReader, find_route, letters_of, spelled
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards.guards import SAFEGUARDS
from cmtrees.generators.theories.equivalence import EquivalenceConstraint
from cmtrees.generators.theories.theory import BOTH_MUST_SHOW, Theory, Violation, describe

TheoryWith = Callable[[Sequence[str]], Theory]
"""One theory over one pair, under the named safeguards."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """The verdict on one sentence.

    `allowed` is the theory's verdict alone. `tree` is the sentence's tree, even a forbidden one,
    if its words can be read off the pair. `rule` is the one that it breaks, `node` describes the
    place, and `span` is that node's (start, end) among the tree's words, if it has any there.
    `safeguard` names one that keeps the generator from writing an allowed sentence, and `score`
    is how likely people are to mix so, from 0 to 1.
    """

    allowed: bool
    tree: Tree | None = None
    rule: str | None = None
    node: str | None = None
    span: tuple[int, int] | None = None
    safeguard: str | None = None
    score: float | None = None

    def __str__(self) -> str:
        if not self.allowed:
            return f"Not allowed{f' at {self.node}' if self.node else ''}: {self.rule}."
        if self.safeguard is None:
            return f"Allowed: {self.tree}"
        says = SAFEGUARDS[self.safeguard].says
        return f"Allowed: {self.tree}\nBut the safeguard {self.safeguard} holds it back. {says}"


def derive(theory: Theory, sentence: str) -> list[Token] | None:
    """The sentence's words, if the generator could write it under this theory and its guards."""
    letters = letters_of(sentence)
    if isinstance(theory, EquivalenceConstraint):
        readings = ChoiceReader(theory.paired, letters).whole_readings()
        choices = (theory.complete(*reading) for reading in readings)
        sound = (one for one in choices if theory.keeps_ties(one) and not theory.violation(one))
        return next(filter(None, map(theory.words, sound)), None)
    return find_route(theory, letters)[0]


def explain_sentence(
    theory_with: TheoryWith,
    safeguards: Sequence[str],
    sentence: str,
    score: Callable[[Sequence[Token]], float],
) -> Explanation:
    theory = theory_with(safeguards)
    refuser = None
    if (words := derive(theory, sentence)) is None:
        theory = theory_with(())
        if (words := derive(theory, sentence)) is None:
            return _refusal(theory, sentence, score)
        # Each way of deriving it may fall to another safeguard, so they are added one by one.
        tries = ((name, safeguards[:count]) for count, name in enumerate(safeguards, 1))
        refuser = next(name for name, some in tries if not derive(theory_with(some), sentence))
    return Explanation(True, theory.paired.mixed_tree(words), safeguard=refuser, score=score(words))


def _refusal(
    theory: Theory, sentence: str, score: Callable[[Sequence[Token]], float]
) -> Explanation:
    paired, letters = theory.paired, letters_of(sentence)
    reader = ChoiceReader(paired, letters)
    if (reading := next(iter(reader.whole_readings()), None)) is None:
        return Explanation(False, rule=_why_unreadable(paired, sentence, reader.furthest))
    if isinstance(theory, EquivalenceConstraint):
        choice = theory.complete(*reading)
        words, violation = paired.read(choice), theory.violation(choice)
    else:
        words = paired.read(reading[1])
        violation = _first_stray(theory, words, find_route(theory, letters)[1])
    rule, node = violation or Violation(BOTH_MUST_SHOW, paired.root)
    inside = [index for index, word in enumerate(words) if word.leaf.bit & node.mask]
    span = (inside[0], inside[-1] + 1) if inside else None
    tree = paired.mixed_tree(words)
    return Explanation(False, tree, rule, describe(node), span, score=score(words))


def _first_stray(theory: Theory, words: Sequence[Token], reached: int) -> Violation | None:
    """The word at which every route parts from the sentence, after `reached` letters."""
    if theory.is_mixed(words):
        for word in words:
            reached -= len(spelled([word]))
            if reached < 0 or word is words[-1]:
                return Violation(theory.rule_against(word), word.leaf)
    return None


def _why_unreadable(paired: PairedTree, sentence: str, furthest: int) -> str:
    known = spelled(paired.words[ENGLISH]) + " " + spelled(paired.words[TRANSLATION])
    offset = 0
    for word in sentence.split():
        offset += len(letters_of(word))
        if offset > furthest and letters_of(word) not in known:
            return f"“{word}” is in neither sentence of the pair"
        if offset > furthest:
            return (
                "each linked unit appears exactly once, and each phrase keeps the order of one "
                f"language, so “{word}” cannot stand here"
            )
    return "each linked unit appears exactly once, but some are missing"
