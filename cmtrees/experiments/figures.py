"""A cell's figure, from the results of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import stdev
from typing import Any

import numpy as np

from cmtrees.experiments.judging import Marks, sentences_to_judge
from cmtrees.experiments.naturalness import Share, stored_shares
from cmtrees.experiments.parsing import ATTACHMENTS, BRACKETS, CONVERTED, PHRASES, stored_counts
from cmtrees.experiments.recipe import ONE_BRACKET, Cell
from cmtrees.experiments.steps import Step, Store
from cmtrees.scoring.attachment import AttachmentCounts
from cmtrees.scoring.brackets import BracketCounts
from cmtrees.scoring.counts import Counts, percent
from cmtrees.scoring.phrases import PhraseCounts
from cmtrees.scoring.resampling import confidence_intervals, paired_test

Figure = dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Shares(Counts):
    part: int = 0
    whole: int = 0

    @property
    def share(self) -> float:
        return percent(self.part, self.whole)


def mixing_figure(cell: Cell, folder: Path, marks: Marks) -> Figure:
    if cell.is_judged:
        sentences = sentences_to_judge(cell, folder)
        if unmarked := sum(one.id not in marks for one in sentences):
            return {"missing": f"{unmarked} to judge"}
        shares: list[Share] = [(marks[one.id][cell.measure], 1) for one in sentences]
    else:
        shares = stored_shares(folder, cell.measure)
    counts = [_Shares(1, *share) for share in shares]
    if not (total := _Shares.total(counts)).whole:
        return {"missing": "none"}
    if cell.safeguard:
        return {"value": total.share, "part": total.part, "whole": total.whole}
    return {"value": total.share, "interval": confidence_intervals(counts, ["share"])["share"]}


def figure(cell: Cell, steps: Sequence[Step], store: Store) -> Figure:
    """A statistic's `sd` is over its trees, and a score's over its seeds."""
    if cell.is_statistic or cell.is_of_preference:
        found = (store.notes(steps[0]) or {})[cell.measure]
        is_spread = isinstance(found, dict)
        return {"value": found["mean"], "sd": found["sd"]} if is_spread else {"value": found}
    measure = "one_bracket_f1" if cell.parser == ONE_BRACKET else _score_name(cell)
    by_seed = [_pooled(cell, [step], store) for step in steps]
    totals: list[Any] = [counts[0].total(counts) for counts in by_seed]
    values = [getattr(total, measure) for total in totals]
    if measure in ("words_without_punctuation", "words_conll_x"):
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
    test = paired_test(*counts, [_score_name(cell)])[_score_name(cell)]
    return {"value": test.difference, "interval": test.interval}


def _score_name(cell: Cell) -> str:
    return "f1_without_language" if cell.measure == "converted_f1" else cell.measure


def _pooled(cell: Cell, steps: Sequence[Step], store: Store) -> list[Counts]:
    """Each sentence's counts, summed over the seeds, so that a resample draws whole sentences."""
    kind: type[Counts]
    if cell.is_attachment:
        kind, name = AttachmentCounts, cell.distance or ATTACHMENTS
    elif cell.measure == "converted_f1":
        kind, name = BracketCounts, CONVERTED
    else:
        kind, name = (PhraseCounts, PHRASES) if cell.is_of_phrases else (BracketCounts, BRACKETS)
    rows = np.sum([stored_counts(store.folder(step), name) for step in steps], axis=0)
    return [kind(*row) for row in rows.tolist()]
