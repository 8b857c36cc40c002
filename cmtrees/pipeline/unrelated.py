"""Pairs whose sides are not translations of each other, and files that have slipped."""

from collections.abc import Sequence
from typing import Literal, get_args

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair, Skipped, UnrelatedLinks
from cmtrees.languages.language import Language

Unrelated = Literal["stop", "skip", "keep"]
"""What to do with such pairs. "stop" skips each, and stops at a run of them."""

_RUN, _UNRELATED_IN_A_RUN = 16, 12


def without_unrelated(
    batch: Sequence[SentencePair | Skipped], language: Language, action: Unrelated
) -> list[SentencePair | Skipped]:
    """An aligned batch, with a `Skipped` for each pair that its aligner found unrelated.

    Only the batch counts, so that every worker, and a resumed run, stops at the same place.
    """
    if action not in get_args(Unrelated):
        raise CmtreesError(f"unrelated is {action!r}. Choose {', '.join(get_args(Unrelated))}.")
    # The links of a romanised translation are weak, however close it is.
    pairs = [
        item
        for item in batch
        if isinstance(item, SentencePair) and language.is_in_script("".join(item.translation))
    ]
    if action == "stop":
        _check_runs(pairs)
    unrelated = {id(pair) for pair in pairs if action != "keep" and _is_unrelated(pair)}
    return [_skipped(item) if id(item) in unrelated else item for item in batch]


def _is_unrelated(pair: SentencePair) -> bool:
    return isinstance(pair.links, UnrelatedLinks)


def _skipped(pair: SentencePair | Skipped) -> Skipped:
    detail = (
        f"the sides of pair {pair.line} do not look like translations of each other. "
        "If they are, add --unrelated keep."
    )
    return Skipped(pair.line, "unrelated sides", detail, True, pair.fields)


def _check_runs(pairs: Sequence[SentencePair]) -> None:
    for start, first in enumerate(pairs):
        run = pairs[start : start + _RUN] if _is_unrelated(first) else ()
        # An idiom with many translations counts once.
        count = len({pair.english for pair in run if _is_unrelated(pair)})
        if count >= _UNRELATED_IN_A_RUN:
            raise CmtreesError(
                f"the sides have slipped at pair {first.line:,} or near it: {count} of the "
                f"{len(run)} pairs from there are not translations of each other. Look there for "
                "a line that one side lacks. To skip such pairs and go on, add --unrelated skip; "
                "to use them, --unrelated keep."
            )
