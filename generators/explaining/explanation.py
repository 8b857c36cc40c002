"""What a theory, the safeguards and the preference model each say of one mixed sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from cmtrees.core.trees import Tree
from cmtrees.generators.explaining.faults import Blame, Blamer, lost_or_doubled, unknown_words
from cmtrees.generators.explaining.matching import (
    ChoiceReader,
    Letters,
    find_sentences,
    letters_of,
)
from cmtrees.generators.explaining.respelling import TypedSentence
from cmtrees.generators.projection.paired import Token
from cmtrees.generators.projection.trees import TreeReader
from cmtrees.generators.safeguards.guards import SAFEGUARDS
from cmtrees.generators.theories.choosing import make_theories
from cmtrees.generators.theories.equivalence import EquivalenceConstraint
from cmtrees.generators.theories.theory import BOTH_MUST_SHOW, Theory

_READINGS_SCORED = 16

Score = Callable[[Sequence[Token]], float]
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

    A sentence that is not `readable` is no mix of this pair, so the theory has no verdict on it,
    and `rule` says what is wrong with the input. `missing` holds the words that a sentence lacks.
    """

    allowed: bool
    tree: Tree | None = None
    rule: str | None = None
    node: str | None = None
    span: tuple[int, int] | None = None
    safeguard: str | None = None
    score: float | None = None
    missing: tuple[str, ...] = ()
    readable: bool = True

    def read_as(self, sentence: str) -> str | None:
        """The sentence in the pair's spelling, if it was typed in another."""
        own = " ".join(self.tree.words()) if self.tree else sentence
        return own if letters_of(own) != letters_of(sentence) else None

    def __str__(self) -> str:
        if not self.readable:
            return f"The sentence is not a mix of this pair: {self.rule}."
        if self.allowed:
            lines = [f"Allowed: {self.tree}"]
        else:
            lines = [f"Not allowed{f' at {self.node}' if self.node else ''}: {self.rule}."]
        if self.safeguard:
            says = SAFEGUARDS[self.safeguard].says
            lines.append(f"But the safeguard {self.safeguard} holds it back. {says}")
        return "\n".join(lines)


def derive(theory: Theory, sentence: str) -> list[Token] | None:
    """The sentence's words, if the generator could write it under this theory and its guards."""
    return next(find_sentences(theory, Letters(letters_of(sentence))), None)


def explain_sentence(
    theory_with: TheoryWith, safeguards: Sequence[str], sentence: str, score: Score
) -> Explanation:
    guarded = theory_with(safeguards)
    paired = guarded.paired
    if words := derive(guarded, sentence):
        return Explanation(True, TreeReader(paired).tree(words), score=score(words))

    theory = theory_with(())
    (freest,) = make_theories(paired, ["natural"], None, ())
    said = (word for one in (theory, freest) for move in one.switches for word in move.said)
    typed = TypedSentence(sentence, paired, dict.fromkeys(said))

    def read(under: Theory) -> list[Token] | None:
        found = islice(find_sentences(under, typed.letters), _READINGS_SCORED)
        return max(found, key=score, default=None)

    refuser = None
    if (words := read(guarded)) is None:
        if (words := read(theory)) is None:
            return _refusal(theory, freest, typed, score)
        # Each way of deriving it may fall to another safeguard, so they are added one by one.
        tries = ((name, safeguards[:count]) for count, name in enumerate(safeguards, 1))
        refuser = next(name for name, some in tries if not read(theory_with(some)))
    return Explanation(True, TreeReader(paired).tree(words), safeguard=refuser, score=score(words))


def _refusal(theory: Theory, freest: Theory, typed: TypedSentence, score: Score) -> Explanation:
    paired, reader = theory.paired, ChoiceReader(theory.paired, typed.letters)
    readings = reader.whole_readings() if typed.words else []
    blame = None
    if readings and isinstance(theory, EquivalenceConstraint):
        words = paired.read(choice := next(reader.choices(theory)))
        blame = Blamer(typed, words).for_choice(theory, choice)
    elif readings:
        words = paired.read(readings[0][1])
    elif not (words := next(find_sentences(freest, typed.letters), [])):
        if fault := unknown_words(typed, paired) or lost_or_doubled(typed, paired):
            return Explanation(False, readable=False, **fault._asdict())
        return Explanation(False, **Blamer(typed, []).for_change(theory, freest)._asdict())
    if blame is None and not theory.is_mixed(words):
        blame = Blame(BOTH_MUST_SHOW)
    blame = blame or Blamer(typed, words).for_change(theory, freest)
    return Explanation(False, TreeReader(paired).tree(words), score=score(words), **blame._asdict())
