"""The least change that would turn a typed sentence into one of a theory's."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from cmtrees.generators.explaining.respelling import TypedSentence
from cmtrees.generators.projection.paired import Token
from cmtrees.generators.theories.routes import Leg, Routes

# Of changes that are equally small, the best leaves the fewest switches, and then the one that
# spares the sentence's main language.
_WORD, _SWITCH, _MAIN_LANGUAGE = 10_000, 10, 1
# At each place on a route. It keeps the time for a jumbled sentence in step with its length.
_WAYS_KEPT = 8


class Change(NamedTuple):
    """`said` in the place of the typed words from `start` to before `end`. Either may be empty."""

    start: int
    end: int
    said: tuple[Token, ...] = ()


def least_changes(routes: Routes, typed: TypedSentence) -> tuple[Change, ...]:
    """The changes, in order, of the route that is fewest words away. It need not be a mix."""
    length, sides = len(typed.words), [{one.side for one in w.words} for w in typed.words]
    main = max((0, 1), key=Counter(side for some in sides for side in some).__getitem__)
    prices = [_WORD + _MAIN_LANGUAGE * (main in some) for some in sides]
    starts = [*(word.start for word in typed.words), len(typed.letters.text)]
    numbers = {start: number for number, start in enumerate(starts)}
    seen: dict[object, set[int]] = defaultdict(set)
    queue: list[tuple[int, int, Leg, int, int, tuple[Change, ...]]] = [(0, 0, Leg(0, ()), 0, 0, ())]
    order = count(1)

    def offer(price: int, leg: Leg, done: int, to: int, said: tuple[Token, ...] | None) -> None:
        made = changes if said is None else _with(changes, Change(at, to, said))
        heappush(queue, (cost + price, next(order), leg, done, to, made))

    while True:
        cost, _, leg, done, at, changes = heappop(queue)
        has_arrived = done == len(leg.words)
        is_over = has_arrived and not routes[leg.target]
        if is_over and at == length:
            return changes
        ways = seen[leg.target if has_arrived else (id(leg), done)]
        if at in ways or (len(ways) == _WAYS_KEPT and not is_over):
            continue
        ways.add(at)
        if at < length:
            offer(prices[at], leg, done, at + 1, ())
        if has_arrived:
            for following in routes[leg.target]:
                offer(_SWITCH * bool(following.move), following, 0, at, None)
            continue
        word = leg.words[done]
        end, fits = typed.letters.after([word], starts[at])
        if fits and end in numbers:
            offer(0, leg, done + 1, numbers[end], None)
        else:
            offer(_WORD, leg, done + 1, at, (word,))
            if at < length:
                offer(prices[at], leg, done + 1, at + 1, (word,))


def _with(changes: tuple[Change, ...], new: Change) -> tuple[Change, ...]:
    """Changes that touch are one."""
    if changes and (last := changes[-1]).end == new.start:
        return *changes[:-1], Change(last.start, new.end, last.said + new.said)
    return *changes, new
