"""The Matrix Language theory: a frame language, with words and islands of the other in it."""

from cmtrees.generators.projection.paired import TRANSLATION, Token
from cmtrees.generators.safeguards.guards import Guards
from cmtrees.generators.switches import Kind, exchange
from cmtrees.generators.theories.borrowing import borrowed_verbs
from cmtrees.generators.theories.insertions import compounds, insertion, islands
from cmtrees.generators.theories.theory import Theory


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
        self.switches = list(filter(guards.allow_switch, switches))

    def rule_against(self, word: Token) -> str:
        if word.upos == "VERB":
            return "rule 4: a verb switches only bare with a light verb, or inside an island"
        return "rule 1: the order and the grammatical words are the frame's"
