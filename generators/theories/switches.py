"""The two ways in which a sentence leaves its frame language: for some words, or for good."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, Token


class Kind(Enum):
    WORDS = "content words, for which the frame supplies the grammar"
    VERB = "a borrowed verb, for which a light verb carries the inflection"
    MARKER = "a conjunction, a discourse marker or a tag"
    PHRASE = "a phrase with its own grammatical words"


@dataclass(slots=True, eq=False)
class Switch:
    """`said` stands in the place of the frame's words from `start` to before `end`.

    `sides` holds the English and the translated words that change places, and `head` is the main
    English one. A theory that thinks in choices keeps the bits that this flips in `choice`.
    """

    kind: Kind
    frame: int
    start: int
    end: int
    said: Sequence[Token]
    sides: tuple[Sequence[Token], Sequence[Token]]
    head: Token
    choice: int = 0

    @property
    def english(self) -> Sequence[Token]:
        return self.sides[ENGLISH]

    @property
    def translation(self) -> Sequence[Token]:
        return self.sides[TRANSLATION]


def exchange(
    kind: Kind, frame: int, english: Sequence[Token], translation: Sequence[Token], head: Token
) -> Switch:
    """One stretch in the place of the other, word for word as its own sentence has it."""
    sides = english, translation
    replaced, said = sides[frame], sides[1 - frame]
    return Switch(kind, frame, replaced[0].position, replaced[-1].position + 1, said, sides, head)


@dataclass(slots=True, eq=False)
class Turn:
    """The sentence leaves its `frame` and goes on in the other language.

    `places` holds the position at which it cuts each side, and `gap` the starts and the ends of
    the unlinked words there. The new frame supplies its own words up to the position `resumes`, so
    that no auxiliary or adposition turns up alone.
    """

    frame: int
    places: tuple[int, int]
    gap: tuple[tuple[int, int], tuple[int, int]]
    resumes: int
    opens_clause: bool


Move = Switch | Turn
