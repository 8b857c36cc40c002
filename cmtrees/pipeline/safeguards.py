"""What each safeguard refuses: of the generator's own draws, and of what people wrote."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import normalize

from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.generators.explaining.explanation import derive
from cmtrees.generators.preference.sampling import sample_variants
from cmtrees.generators.projection.paired import PairedTree
from cmtrees.generators.projection.pairing import paired_or_skipped
from cmtrees.generators.theories.choosing import make_theories
from cmtrees.pipeline.annotate import batches
from cmtrees.pipeline.generate import Job
from cmtrees.pipeline.reading import as_items

ATTESTED_COLUMN = "mixed"


class Refusals(NamedTuple):
    """What one safeguard, and no other, keeps from one pair.

    `stopped` are those of the `drawn` sentences that come only when it is off, and `attested` is
    the person's sentence if that is such a one.
    """

    line: int
    safeguard: str
    drawn: int
    stopped: list[str]
    attested: str | None


def attested_sentence(pair: SentencePair) -> str | None:
    """What a person made of this pair, if its table has a column for that."""
    cells = (cell for name, cell in pair.fields.items() if name.lower() == ATTESTED_COLUMN)
    texts = (normalize("NFC", cell) for cell in cells if isinstance(cell, str) and cell.strip())
    return next(texts, None)


def pair_refusals(paired: PairedTree, job: Job, names: Sequence[str]) -> Iterator[Refusals]:
    guarded = make_theories(paired, job.theories, job.frame, job.safeguards)
    scales, person = job.scales(paired), attested_sentence(paired.pair)

    def is_refused(sentence: str) -> bool:
        return not any(derive(theory, sentence) for theory in guarded)

    lost = person if person and is_refused(person) else None
    count = job.k or 1
    for name in names:
        others = [other for other in job.safeguards if other != name]
        theories = make_theories(paired, job.theories, job.frame, others)
        rng = random.Random(" ".join((str(job.seed), *paired.pair.english)))
        variants = islice(sample_variants(theories, scales, count, rng), count)
        drawn = [" ".join(word.form for word in variant.words) for variant in variants]
        is_regained = lost and any(derive(theory, lost) for theory in theories)
        stopped = list(filter(is_refused, drawn))
        yield Refusals(paired.pair.line, name, len(drawn), stopped, lost if is_regained else None)


def find_refusals(pairs: Iterable[Any], job: Job) -> Iterator[list[Refusals] | Skipped]:
    """For each pair, the refusals of every safeguard that the job has in force."""
    for batch in batches(as_items(pairs, job.language)):
        for item in job.annotated(batch):
            if isinstance(paired := paired_or_skipped(item, job.language), Skipped):
                yield paired
            else:
                yield list(pair_refusals(paired, job, job.safeguards))
