"""The preference model's weights for one pair: of each move, and of each whole sentence."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from cmtrees.generators.preference.doubt import doubt
from cmtrees.generators.preference.lattice import Lattice
from cmtrees.generators.preference.model import Preference
from cmtrees.generators.preference.oddness import oddness
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.theories.routes import Leg
from cmtrees.generators.theories.switches import Move, Switch, Turn
from cmtrees.generators.theories.theory import Theory
from cmtrees.generators.words.usage import usage


class Tilt(NamedTuple):
    """A factor on the model's weights, and a bonus for each English word and each switch point.

    `caution` is a factor on what the links leave in doubt, which is no part of a sentence's score.
    """

    sharpness: float = 1.0
    english: float = 0.0
    switches: float = 0.0
    caution: float = 0.0


_Gain = tuple[float, int, int]
"""What a move adds: to the log-weight, to the words said in English, to the switch points."""

_NO_GAIN = (0.0, 0, 0)
_REMEMBERED = 16


class Scales:
    def __init__(self, paired: PairedTree, preference: Preference) -> None:
        self._paired = paired
        self._english, self._words = paired.words
        self._odds = preference.odds(paired)
        self._opening = preference.opening
        self._is_everyday = preference.is_everyday
        self._weighed: dict[tuple[Token, ...], tuple[float, float]] = {}
        self._added_verb = log(usage(paired.languages[TRANSLATION]).light_verb_share)
        self._before = list(accumulate(self._odds.english, initial=0.0))
        self._spoken = list(accumulate([word.has_language for word in self._words], initial=0))
        self._gains: dict[Theory, list[list[tuple[Leg, _Gain]]]] = {}

    def log_probability(self, words: Sequence[Token]) -> float:
        """Of a sentence, whichever theory made it: the model's, less its oddness."""
        return self._weigh(tuple(words))[0]

    def oddness(self, words: Sequence[Token]) -> float:
        return self._weigh(tuple(words))[1]

    def _weigh(self, words: tuple[Token, ...]) -> tuple[float, float]:
        if words not in self._weighed:
            if len(self._weighed) == _REMEMBERED:
                self._weighed.clear()
            odd = oddness(words, self._paired, self._is_everyday)
            self._weighed[words] = self._of_pattern(words) - odd, odd
        return self._weighed[words]

    def _of_pattern(self, words: Sequence[Token]) -> float:
        kept = {word.position for word in words if word.side == TRANSLATION and word.has_language}
        runs = self._runs([w for w in self._words if w.has_language and w.position not in kept])
        weight = sum([self._run(start, end) for start, end in runs])
        weight += self._added_verbs(words)
        first = None
        for word in words:
            if word.has_language and word.side == ENGLISH:
                first = first or word
            elif word.has_language and first:
                weight, first = weight + self._opening(first.lower, word.upos), None
        return weight + (self._opening(first.lower, "") if first else 0) - self._odds.total

    def score(self, words: Sequence[Token]) -> float:
        """The probability to the power 1 / words, so that it runs from 0 to 1 at any length."""
        return round(exp(self.log_probability(words) / max(self._spoken[-1], 1)), 4)

    def _added_verbs(self, words: Sequence[Token]) -> float:
        return self._added_verb * sum([word.position < 0 for word in words])

    def _runs(self, words: Sequence[Token]) -> list[tuple[int, int]]:
        """The stretches that some words of the translation make. Marks do not end one."""
        runs: list[tuple[int, int]] = []
        for word in words:
            start = word.position
            if runs and self._spoken[start] <= self._spoken[runs[-1][1]]:
                start = runs.pop()[0]
            runs.append((start, word.position + 1))
        return runs

    def _run(self, start: int, end: int) -> float:
        odds = self._odds
        return odds.into[start] + self._before[end] - self._before[start] + odds.out[end]

    def lattice(self, theory: Theory, tilt: Tilt) -> Lattice[Leg]:
        if theory not in self._gains:
            self._gains[theory] = self._weigh_routes(theory)
        sharpness, english, switches, caution = tilt
        moves: Sequence[Move] = (*theory.switches, *theory.turns) if caution else ()
        cost: dict[Move | None, float] = {
            move: caution * doubt(move, self._paired) for move in moves
        }
        return [
            [
                (s.target, sharpness * a + english * b + switches * c - cost.get(s.move, 0), s)
                for s, (a, b, c) in steps
            ]
            for steps in self._gains[theory]
        ]

    def _weigh_routes(self, theory: Theory) -> list[list[tuple[Leg, _Gain]]]:
        gains: dict[Move, _Gain] = {one: self._switch(one) for one in theory.switches}
        gains.update({turn: self._turn(turn) for turn in theory.turns})
        # The model knows only where the language changes, so moves that agree in that share it.
        sharing = Counter(map(_place, gains))
        for move, (weight, words, points) in gains.items():
            gains[move] = weight - log(sharing[_place(move)]), words, points
        length = len(self._words)
        whole = self._run(0, length) + self._opening(self._english[0].lower, ""), length, 0

        def gain(step: Leg) -> _Gain:
            if (move := step.move) is None:
                return whole if step.frame == ENGLISH else _NO_GAIN
            if not step.joins:
                return gains[move]
            # The two runs are one, so the changes of language between them never happen.
            weight, words, points = gains[move]
            if move.frame == TRANSLATION:
                place = move.start if isinstance(move, Switch) else move.places[TRANSLATION]
                weight -= self._odds.out[place] + self._odds.into[place]
            return weight, words, points - 2

        return [[(step, gain(step)) for step in steps] for steps in theory.routes]

    def _switch(self, switch: Switch) -> _Gain:
        words, odds = switch.translation, self._odds
        runs = [(words[0].position, words[-1].position + 1)]
        if runs[0][1] - runs[0][0] != len(words):
            runs = self._runs(words)
        weight, points = self._added_verbs(switch.said), 0
        for start, end in runs:
            points += (start > 0) + (end < len(self._words))
            if switch.frame == TRANSLATION:
                weight += self._run(start, end)
            else:
                weight += odds.out[start] + odds.into[end] + self._before[start] - self._before[end]
                weight -= odds.into[0] * (start == 0) + odds.out[-1] * (end == len(self._words))
        if switch.frame == ENGLISH:
            return weight, -len(words), points
        after = self._words[runs[-1][1] : runs[-1][1] + 1]
        upos = after[0].upos if after and after[0].has_language else ""
        return weight + self._opening(switch.english[0].lower, upos), len(words), points

    def _turn(self, turn: Turn) -> _Gain:
        (english, place), length = turn.places, len(self._words)
        rest = self._run(place, length)
        if turn.frame == TRANSLATION:
            return rest + self._opening(self._english[english].lower, ""), length - place, 1
        return self._odds.into[place] + self._odds.out[place] - rest, place - length, 1


def _place(move: Move) -> tuple[object, ...]:
    if isinstance(move, Turn):
        return move.frame, move.places[TRANSLATION]
    return move.frame, move.translation[0], move.translation[-1]
