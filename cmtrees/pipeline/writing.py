"""A batch of pairs, all the way to the text of the output files."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cmtrees.core.formats.generated import OutputFormat, format_sentence
from cmtrees.core.pairs import Skipped
from cmtrees.pipeline.annotate import Item
from cmtrees.pipeline.generate import Job, generate_batch
from cmtrees.pipeline.tally import Tally

# --all can give millions of sentences from one batch.
_SENTENCES_HELD = 20_000


class Written(NamedTuple):
    text: str
    skipped: list[Skipped]
    tally: Tally


def write_batch(batch: Sequence[Item], job: Job, output_format: OutputFormat) -> Iterator[Written]:
    """The batch's output, in one piece unless it is huge."""
    lines: list[str] = []
    skipped: list[Skipped] = []
    tally = Tally()
    line = number = 0
    for outcome in generate_batch(batch, job):
        number = number + 1 if outcome.line == line else 1
        line = outcome.line
        tally.count(outcome, new_pair=number == 1)
        if isinstance(outcome, Skipped):
            skipped.append(outcome)
        else:
            lines.append(format_sentence(outcome, output_format, number))
        if len(lines) == _SENTENCES_HELD:
            yield Written("".join(lines), skipped, tally)
            lines, skipped, tally = [], [], Tally()
    yield Written("".join(lines), skipped, tally)
