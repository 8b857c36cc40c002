"""Precision, recall and alignment error rate (Och and Ney 2003) of word links."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from cmtrees.core.pairs import Link
from cmtrees.io.formats.links import PossibleLink


@dataclass(frozen=True, slots=True)
class LinkScore:
    """Counts of links, which add up over sentences. The scores are percentages."""

    predicted: int = 0
    sure: int = 0
    sure_found: int = 0
    acceptable: int = 0

    def __add__(self, other: LinkScore) -> LinkScore:
        return LinkScore(
            self.predicted + other.predicted,
            self.sure + other.sure,
            self.sure_found + other.sure_found,
            self.acceptable + other.acceptable,
        )

    @property
    def precision(self) -> float:
        return 100 * self.acceptable / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.sure_found / max(self.sure, 1)

    @property
    def error_rate(self) -> float:
        total = self.predicted + self.sure
        return 100 * (total - self.sure_found - self.acceptable) / max(total, 1)


def score_links(gold: Iterable[Link], predicted: Iterable[Link]) -> LinkScore:
    """Score one pair. A gold `PossibleLink` is no error, whether predicted or not."""
    allowed, found = list(gold), set(predicted)
    sure = {link for link in allowed if not isinstance(link, PossibleLink)}
    return LinkScore(len(found), len(sure), len(found & sure), len(found.intersection(allowed)))
