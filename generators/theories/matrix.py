"""The Matrix Language theory: a frame language, with words and islands of the other in it."""

from cmtrees.generators.projection.paired import TRANSLATION, Token
from cmtrees.generators.safeguards.guards import Guards
from cmtrees.generators.theories.borrowing import borrowed_verbs
from cmtrees.generators.theories.inflecting import with_affixes
from cmtrees.generators.theories.insertions import compounds, insertion, islands
from cmtrees.generators.theories.switches import Kind, exchange
from cmtrees.generators.theories.theory import Theory
from cmtrees.languages.language import Role


class MatrixLanguage(Theory):
    name = "matrix"

    def __init__(self, guards: Guards, frame: int) -> None:
        super().__init__(guards)
        self.frames = (frame,)
        switches = [
            *(insertion(Kind.WORDS, frame, one) for one in compounds(self.paired, loose=False)),
            *(exchange(Kind.PHRASE, frame, *one) for one in islands(self.paired)),
            *(borrowed_verbs(self.paired) if frame == TRANSLATION else ()),
        ]
        self.switches = list(with_affixes(filter(guards.allow_switch, switches), self.paired))

    def rule_against(self, word: Token) -> str:
        frame, other = (self.paired.languages[s].name for s in (self.frames[0], 1 - self.frames[0]))
        if word.side in self.frames or word.role is not Role.CONTENT:
            return f"rule 1: the word order and the grammatical words must be the frame's, {frame}"
        if word.is_verb:
            return (
                f"rule 4: a verb from {other} needs a whole phrase in {other} round it, "
                f"unless it is bare and {frame} has a verb such as “do” to carry its ending"
            )
        return f"rule 2: a word from {other} may only replace its translation, in the {frame} order"
