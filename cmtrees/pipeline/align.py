"""Aligning pairs, writing their links, and scoring them against gold links."""

from collections.abc import Iterable, Iterator
from itertools import tee

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.generators.alignment import Aligner, align_pairs
from cmtrees.io.formats.generated import unspaced
from cmtrees.io.formats.links import format_links
from cmtrees.languages.language import Language
from cmtrees.pipeline.annotate import batches
from cmtrees.pipeline.unrelated import Unrelated, without_unrelated
from cmtrees.scoring.links import LinkScore, score_links

Pairs = Iterable[SentencePair | Skipped]


def align_related(
    pairs: Pairs, aligner: Aligner, language: Language, unrelated: Unrelated
) -> Iterator[SentencePair | Skipped]:
    """Links that are read back from a file are trusted, so unrelated pairs get none."""
    for batch in batches(pairs):
        yield from without_unrelated(list(align_pairs(batch, aligner)), language, unrelated)


def format_aligned(pair: SentencePair | Skipped, link_format: str) -> str:
    """A pair's line, which is empty if it was skipped."""
    if isinstance(pair, Skipped):
        return "\n"
    sides = (pair.english, pair.translation) if link_format.endswith("tsv") else ()
    columns = [" ".join(unspaced(side)) for side in sides]
    links = format_links(pair.links or (), scores=link_format.startswith("scored"))
    return "\t".join([*columns, links]) + "\n"


def score_report(pairs: Pairs, aligner: Aligner) -> str:
    total, (given, unaligned) = LinkScore(), tee(pairs)
    for gold, predicted in zip(given, align_pairs(unaligned, aligner), strict=True):
        if isinstance(gold, SentencePair) and isinstance(predicted, SentencePair):
            if gold.links is None:
                raise CmtreesError(
                    "the input has no column of gold links. Name a file with --gold."
                )
            total += score_links(gold.links, predicted.links or ())
    return (
        f"precision   {total.precision:5.1f}\n"
        f"recall      {total.recall:5.1f}\n"
        f"error rate  {total.error_rate:5.1f}\n"
    )
