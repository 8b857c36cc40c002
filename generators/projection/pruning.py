"""Choosing between links and brackets, where a phrase's translation is not one stretch,
or would cut across a phrase of the translation's own.

Sets of positions in the translation are bit masks.
"""

from collections import Counter
from itertools import accumulate

from cmtrees.generators.projection.english import Phrase
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.projection.syntax import Syntax, stretch
from cmtrees.generators.projection.units import Unit

Span = tuple[int, int]

# A link between meaningful words goes when it alone breaks this many brackets.
_TOO_COSTLY = 2


def _masks(units: list[Unit], spans: list[Span], length: int) -> list[int]:
    at = [0] * (length + 1)
    for unit in units:
        at[unit.english[0].position + 1] = unit.mask
    before = list(accumulate(at))
    return [before[end] - before[start] for start, end in spans]


def _costliest(units: list[Unit], spans: list[Span], length: int) -> Unit | None:
    linked = sum(unit.mask for unit in units)
    broken = [mask for mask in _masks(units, spans, length) if stretch(mask) & linked != mask]
    if len(broken) < _TOO_COSTLY:
        return None
    unit_at = {word.position: unit for unit in units for word in unit.translation}
    costs: Counter[Unit] = Counter()
    for mask in broken:
        # Only an intruder, or the phrase's own first or last unit, can be the one cause.
        intruders = stretch(mask) & linked & ~mask
        for bits in (intruders, mask & -mask, mask):
            unit = unit_at[bits.bit_length() - 1]
            rest = mask & ~unit.mask
            if stretch(rest) & linked & ~unit.mask == rest:
                costs[unit] += 1
    return next((unit for unit, cost in costs.most_common(1) if cost >= _TOO_COSTLY), None)


def prune(
    units: list[Unit], phrases: list[Phrase], syntax: Syntax | None
) -> tuple[list[Unit], set[Span]]:
    """The units to keep, and the spans of the English phrases that must still dissolve."""
    spans = [(one.start, one.end) for one in phrases if one.end - one.start > 1]
    kept = [unit for unit in units if unit.english[0].role in MEANINGFUL]
    while costliest := _costliest(kept, spans, phrases[0].end):
        kept.remove(costliest)

    def is_broken(mask: int, linked: int) -> bool:
        is_cut = syntax is not None and syntax.is_cut_by(mask, linked)
        return is_cut or stretch(mask) & linked != mask

    linked = sum(unit.mask for unit in kept)
    masks = dict(zip(spans, _masks(kept, spans, phrases[0].end), strict=True))
    broken = {span for span, mask in masks.items() if is_broken(mask, linked)}
    whole = [[*span, mask, stretch(mask)] for span, mask in masks.items() if span not in broken]
    # A function word follows its host with or without a link, so its link is never worth a bracket.
    for unit in units:
        if unit.english[0].role in MEANINGFUL:
            continue
        position, own = unit.english[0].position, unit.mask
        grown = []
        for entry in whole:
            start, end, mask, spanned = entry
            if start <= position < end:
                if is_broken(mask | own, linked | own):
                    break
                grown.append(entry)
            elif spanned & own or (syntax and syntax.is_cut_by(mask, linked | own)):
                break
        else:
            for entry in grown:
                entry[2] |= own
                entry[3] = stretch(entry[2])
            linked |= own
            kept.append(unit)
    return kept, broken
