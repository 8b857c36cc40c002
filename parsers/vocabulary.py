"""Numbering the words, characters and labels of a training set."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

UNKNOWN = ""


class Scored(NamedTuple):
    """A sentence's tags or labels: each one, and the log probability of each of the `names`."""

    values: list[Any]
    scores: np.ndarray
    names: Sequence[Any]

    def chosen_scores(self) -> np.ndarray:
        """A value in a row of -inf was given, and is certain."""
        numbers = [
            self.names.index(one) if one in self.names else row.argmin()
            for one, row in zip(self.values, self.scores, strict=True)
        ]
        return np.nan_to_num(self.scores[np.arange(len(numbers)), numbers], neginf=0)


class Vocabulary:
    """Strings numbered in order."""

    def __init__(self, items: Iterable[str] = ()) -> None:
        self.items = list(items)
        self._numbers = {item: number for number, item in enumerate(self.items)}

    @classmethod
    def of_repeated(cls, items: Iterable[str]) -> "Vocabulary":
        """`UNKNOWN`, then what occurs twice or more. The rest teaches the model `UNKNOWN`."""
        return cls([UNKNOWN, *(item for item, count in Counter(items).items() if count > 1)])

    def add(self, item: str) -> int:
        if item not in self._numbers:
            self._numbers[item] = len(self.items)
            self.items.append(item)
        return self._numbers[item]

    def number(self, item: str, default: int = 0) -> int:
        return self._numbers.get(item, default)

    def __len__(self) -> int:
        return len(self.items)
