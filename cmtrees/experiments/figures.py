"""A cell's figure, from the results of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import stdev
from typing import Any

import numpy as np

from cmtrees.experiments.parsing import ATTACHMENTS, BRACKETS, stored_counts
from cmtrees.experiments.recipe import ONE_BRACKET, Cell
from cmtrees.experiments.steps import Step, Store
from cmtrees.scoring.attachment import AttachmentCounts
from cmtrees.scoring.brackets import BracketCounts
from cmtrees.scoring.counts import Counts
from cmtrees.scoring.resampling import confidence_intervals, paired_test

Figure = dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Attachments(AttachmentCounts):
    @property
    def error_rate(self) -> float:
        return 100 - self.uas_without_punctuation


def figure(cell: Cell, steps: Sequence[Step], store: Store) -> Figure:
    """A statistic's `sd` is over its trees, and a score's over its seeds."""
    if cell.is_statistic:
        found = (store.notes(steps[0]) or {})[cell.measure]
        is_spread = isinstance(found, dict)
        return {"value": found["mean"], "sd": found["sd"]} if is_spread else {"value": found}
    measure = "one_bracket_f1" if cell.parser == ONE_BRACKET else cell.measure
    by_seed = [_pooled(cell, [step], store) for step in steps]
    totals: list[Any] = [counts[0].total(counts) for counts in by_seed]
    values = [getattr(total, measure) for total in totals]
    if measure == "words_without_punctuation":
        return {"value": values[0]}
    if cell.distance and not totals[0].words_without_punctuation:
        return {"missing": "no such word"}
    return {
        "value": getattr(totals[0].total(totals), measure),
        "interval": confidence_intervals(_pooled(cell, steps, store), [measure])[measure],
        "sd": stdev(values) if len(values) > 1 else None,
        "seeds": values,
    }


def difference(cell: Cell, first: Sequence[Step], second: Sequence[Step], store: Store) -> Figure:
    """The first system's score less the second's, with a paired bootstrap interval."""
    counts = _pooled(cell, first, store), _pooled(cell, second, store)
    test = paired_test(*counts, [cell.measure])[cell.measure]
    return {"value": test.difference, "interval": test.interval}


def _pooled(cell: Cell, steps: Sequence[Step], store: Store) -> list[Counts]:
    """Each sentence's counts, summed over the seeds, so that a resample draws whole sentences."""
    kind: type[Counts] = _Attachments if cell.is_attachment else BracketCounts
    name = cell.distance or (ATTACHMENTS if cell.is_attachment else BRACKETS)
    rows = np.sum([stored_counts(store.folder(step), name) for step in steps], axis=0)
    return [kind(*row) for row in rows.tolist()]
