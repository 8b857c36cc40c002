"""Precision, recall and alignment error rate (Och and Ney 2003) of word links."""

from collections.abc import Iterable
from dataclasses import dataclass

from cmtrees.core.pairs import Link
from cmtrees.io.formats.links import PossibleLink
from cmtrees.scoring.counts import Counts, Percent, percent


@dataclass(frozen=True, slots=True)
class LinkScore(Counts):
    """Counts of links, which add up over sentences. The scores are percentages."""

    predicted: int = 0
    sure: int = 0
    sure_found: int = 0
    acceptable: int = 0

    precision = Percent("acceptable", "predicted")
    recall = Percent("sure_found", "sure")

    @property
    def error_rate(self) -> float:
        total = self.predicted + self.sure
        return percent(total - self.sure_found - self.acceptable, total)


def score_links(gold: Iterable[Link], predicted: Iterable[Link]) -> LinkScore:
    """Score one pair. A gold `PossibleLink` is no error, whether predicted or not."""
    allowed, found = list(gold), set(predicted)
    sure = {link for link in allowed if not isinstance(link, PossibleLink)}
    return LinkScore(1, len(found), len(sure), len(found & sure), len(found.intersection(allowed)))
