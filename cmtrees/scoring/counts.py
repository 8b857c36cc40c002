"""Scores are counted for each sentence and summed afterwards, which makes resampling cheap."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass(frozen=True, slots=True)
class Counts:
    """A row of whole numbers. A subclass names them, and gives its scores as properties."""

    sentences: int = 0

    def row(self) -> tuple[int, ...]:
        return tuple([getattr(self, field.name) for field in fields(self)])

    def __add__(self, other: Self) -> Self:
        return self.total([self, other])

    @classmethod
    def total(cls, counts: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*(one.row() for one in counts), strict=True)))
