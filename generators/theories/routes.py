"""All the ways through a pair as one graph: keep the frame's words, switch some, or turn."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.theories.switches import Move, Switch, Turn


@dataclass(slots=True, eq=False)
class Leg:
    """`joins` marks a move that carries on the run of the switch just before it.

    A step from state 0 chooses the sentence's first `frame`.
    """

    target: int
    words: Sequence[Token]
    move: Move | None = None
    joins: bool = False
    frame: int = TRANSLATION


Routes = list[list[Leg]]
"""The steps from each state. They lead to later states, and the last state is the end."""

_State = tuple[int, int, bool]
"""A side, a position in it, and whether the other side's words have just been switched in."""


def find_routes(
    paired: PairedTree, frames: Sequence[int], switches: Sequence[Switch], turns: Sequence[Turn]
) -> Routes:
    leaving: dict[tuple[int, int], list[tuple[_State, Sequence[Token], Move | None]]] = {}
    stops = [{0, len(words)} for words in paired.words]
    states = {(side, 0, False) for side in frames}
    for switch in switches:
        state = switch.frame, switch.end, True
        leaving.setdefault((switch.frame, switch.start), []).append((state, switch.said, switch))
        stops[switch.frame] |= {switch.start, switch.end}
        states.add(state)
    for turn in turns:
        side, other = turn.frame, 1 - turn.frame
        said = paired.words[other][turn.places[other] : turn.resumes]
        arrival = other, turn.resumes, False
        leaving.setdefault((side, turn.places[side]), []).append((arrival, said, turn))
        stops[side].add(turn.places[side])
        stops[other].add(turn.resumes)
    for side in (ENGLISH, TRANSLATION) if turns else frames:
        ordered = sorted(stops[side])
        states.update([(side, stop, False) for stop in ordered])
        for start, end in pairwise(ordered):
            kept = (side, end, False), paired.words[side][start:end], None
            leaving.setdefault((side, start), []).insert(0, kept)

    # A turn always lands past the last cut of its own gap, so gaps order the two sides' states.
    gap_ends = sorted({turn.gap[1] for turn in turns})
    ends = [[places[side] for places in gap_ends] for side in (ENGLISH, TRANSLATION)]
    order = sorted(states, key=lambda one: (bisect_left(ends[one[0]], one[1]), one))
    number = {state: index for index, state in enumerate(order, 1)}
    finish = [Leg(len(order) + 1, ())]
    routes = [[Leg(number[side, 0, False], (), frame=side) for side in frames]]
    for side, position, switched in order:
        ways = leaving.get((side, position), ())
        steps = [Leg(number[state], said, move, switched) for state, said, move in ways]
        routes.append(steps or finish)
    return [*routes, []]


def count_routes(targets: Sequence[Sequence[int]]) -> int:
    """Of any graph, given the later states that each state leads to."""
    onward = [1] * len(targets)
    for state in range(len(targets) - 2, -1, -1):
        onward[state] = sum([onward[target] for target in targets[state]])
    return onward[0]


def walk(routes: Routes) -> Iterator[list[Leg]]:
    """Every route. The list is reused, so read it before asking for the next."""
    path: list[Leg] = []
    stack = [(0, step) for step in routes[0]]
    while stack:
        depth, step = stack.pop()
        path[depth:] = [step]
        if step.target == len(routes) - 1:
            yield path
        stack += [(depth + 1, following) for following in reversed(routes[step.target])]
