"""Scores are counted for each sentence and summed afterwards, which makes resampling cheap."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass(frozen=True, slots=True)
class Counts:
    """A row of whole numbers. A subclass names them, and defines its scores over them."""

    sentences: int = 0

    def row(self) -> tuple[int, ...]:
        return tuple([getattr(self, field.name) for field in fields(self)])

    def __add__(self, other: Self) -> Self:
        return self.total([self, other])

    @classmethod
    def total(cls, counts: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*(one.row() for one in counts), strict=True)))


class Percent:
    """A score of some `Counts`: one count as a percentage of another, or of the mean of two.

    With the gold's and the prediction's counts as the two, that is an F1 score.
    """

    def __init__(self, part: str, *wholes: str) -> None:
        self._part, self._wholes = part, wholes

    def __get__(self, counts: Counts | None, kind: type[Counts]) -> float:
        counts = counts or kind()
        whole = sum(getattr(counts, name) for name in self._wholes)
        return percent(len(self._wholes) * getattr(counts, self._part), whole)
