"""Pairs, all the way to the bytes of the output file, which never depend on who makes them."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.io.formats.generated import (
    OutputFormat,
    format_sentence,
    format_skipped,
    table_results,
)
from cmtrees.io.result_tables import ResultTable
from cmtrees.jobs.drafts import Part, Piece, encode, left_to_do
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.workers import Workers, map_in_order
from cmtrees.pipeline.annotate import Item, batches
from cmtrees.pipeline.generate import Job, generate_batch

# --all can give millions of sentences from one batch. These keep it in bounded memory.
_CHARACTERS_HELD = 1 << 22
_MAX_K_IN_WHOLE_BATCHES = 100
_PAIRS_IN_A_PART = 8
_MAX_RESULT_BYTES = 1 << 26


@dataclass(frozen=True)
class PartWriter:
    job: Job
    output_format: OutputFormat | ResultTable
    zipped: bool

    def parts(self, items: Iterable[Item], *, workers: Workers | None, done: int) -> Iterator[Part]:
        """The output in order, but for that of the first `done` items."""
        job = self.job
        groups = left_to_do(batches(items), done)
        # Steering carries its sums through a batch; otherwise only the models need it whole.
        if job.target is None and (job.k is None or job.k > _MAX_K_IN_WHOLE_BATCHES):
            writer = replace(self, job=job.after_annotation())
            return writer._write(self._split(groups, workers), workers)
        return self._write((batch for batch, _ in groups), workers)

    def _split(
        self, groups: Iterable[tuple[list[Item], int]], workers: Workers | None
    ) -> Iterator[list[Item]]:
        for batch in map_in_order(workers, self._annotate, groups):
            for start in range(0, len(batch), _PAIRS_IN_A_PART):
                yield batch[start : start + _PAIRS_IN_A_PART]

    def _annotate(self, group: tuple[list[Item], int]) -> list[Item]:
        batch, done = group
        return self.job.annotated(batch)[done:]

    def _write(self, groups: Iterable[list[Item]], workers: Workers | None) -> Iterator[Part]:
        if workers is None:
            yield from (Part(len(group), self._pieces(group)) for group in groups)
            return
        for made in map_in_order(workers, self._packed_part, groups):
            if isinstance(made, Part):
                yield made._replace(pieces=map(_unpack, made.pieces))
            else:
                yield Part(len(made), self._pieces(made))

    def _pieces(self, batch: list[Item]) -> Iterator[Piece]:
        """The batch's output, in one piece unless it is huge."""
        lines: list[str] = []
        skipped, tally, layout = "", Tally(), self.output_format
        line = number = held = 0
        rows = {item.line: item.row for item in batch if isinstance(item, SentencePair)}
        for outcome in generate_batch(batch, self.job):
            if held > _CHARACTERS_HELD:
                yield Piece(encode("".join(lines), zipped=self.zipped), skipped, tally)
                lines, skipped, tally, held = [], "", Tally(), 0
            number = number + 1 if outcome.line == line else 1
            line = outcome.line
            if isinstance(outcome, Skipped):
                tally.skip(outcome)
                skipped += format_skipped(outcome)
                continue
            tally.count(outcome, new_pair=number == 1)
            if isinstance(layout, ResultTable):
                lines.append(layout.row(rows[line], table_results(outcome)))
            else:
                lines.append(format_sentence(outcome, layout, number))
            held += len(lines[-1])
        yield Piece(encode("".join(lines), zipped=self.zipped), skipped, tally)

    def _packed_part(self, group: list[Item]) -> Part | list[Item]:
        """The group itself if its pieces are too many to hold, to be made as they are written."""
        packed: list[Any] = []
        size = 0
        for piece in self._pieces(group):
            # The variants of one pair are so alike that they shrink to very little.
            own = zlib.compress(pickle.dumps(piece), 1) if packed else piece
            packed.append(own)
            size += len(own if isinstance(own, bytes) else own.data)
            if size > _MAX_RESULT_BYTES:
                return group
        return Part(len(group), packed)


def _unpack(piece: Piece | bytes) -> Piece:
    return pickle.loads(zlib.decompress(piece)) if isinstance(piece, bytes) else piece
