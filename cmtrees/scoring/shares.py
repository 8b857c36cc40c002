"""A share of items that come in groups, such as arcs in sentences, and its interval."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(slots=True)
class Share:
    """Running sums, so that memory does not grow with the corpus."""

    part: int = 0
    whole: int = 0
    _part_squares: int = 0
    _products: int = 0
    _whole_squares: int = 0

    def add(self, part: int, whole: int) -> None:
        """One group, of whose `whole` items `part` count."""
        self.part += part
        self.whole += whole
        self._part_squares += part * part
        self._products += part * whole
        self._whole_squares += whole * whole

    @property
    def percent(self) -> float | None:
        return 100 * self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's at 95%, widened as far as the items of a group go together.

        Unlike a bootstrap's, it does not shrink to a point when all of a few items agree.
        """
        if not self.whole:
            return None
        share = self.part / self.whole
        if 0 < share < 1:
            scatter = self._part_squares - share * (
                2 * self._products - share * self._whole_squares
            )
            design_effect = max(1, scatter / (self.whole * share * (1 - share)))
        else:  # Nothing shows how far they go together, so take it that they do wholly.
            design_effect = self._whole_squares / self.whole
        pull = _Z * _Z * design_effect / self.whole
        middle = (share + pull / 2) / (1 + pull)
        reach = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
        low = 100 * (middle - reach) if self.part else 0.0
        return low, 100 * (middle + reach) if self.part < self.whole else 100.0
