"""Parsing or normalising a file into a file, on any number of workers."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.io.entries import Notes
from cmtrees.io.headers import SAMPLED_ROWS
from cmtrees.io.output import is_zipped
from cmtrees.io.result_tables import ResultTable, is_workbook, plan_table
from cmtrees.jobs.drafts import Part, Piece, encode, left_to_do
from cmtrees.jobs.running import Runner
from cmtrees.jobs.signatures import options_of, sign
from cmtrees.jobs.tally import Tally
from cmtrees.jobs.workers import map_in_order
from cmtrees.parsers.folders import model_stamps
from cmtrees.pipeline.normalize import NORMALIZED_RESULTS, format_normalized
from cmtrees.pipeline.parse import OutputFormat, ParseJob, chunks
from cmtrees.pipeline.parse_output import format_parsed, has_lemmas, result_names


@dataclass(frozen=True)
class Parsing:
    """What to read, make and write. With `normalized`, it is standard spellings and no trees."""

    file: PathLike
    job: ParseJob
    output_format: str | None
    output: Path | None
    confidence: PathLike | None = None
    normalized: bool = False

    def run(self, runner: Runner, notes: Notes) -> None:
        job, text = self.job, self.job.text
        sentences, wanted = text.read(self.file, notes), self.output_format
        if self.normalized and not wanted:
            wanted = "table" if notes.table else "text"
        is_workbook(self.output, wanted)
        model = model_stamps(str(job.model))
        settings = options_of(text, job) | {"format": wanted, "normalized": self.normalized}
        signature = sign(settings | {"model": (job.model, model)}, [self.file])
        listing = "--confidence", self.confidence or ""
        with runner.start(self.output, listing, signature, "sentence") as (workers, drafts):
            # A worker is asked, so that this process loads no model of its own.
            (kind,) = map_in_order(workers, Parsing._tree_format, [self])
            layout: str | ResultTable = wanted or kind
            if wanted == "table":
                head = list(islice(sentences, SAMPLED_ROWS))
                own = result_names(arcs=kind == "conllu", lemmas=any(map(has_lemmas, head)))
                own = NORMALIZED_RESULTS if self.normalized else own
                layout, sentences = plan_table(chain(head, sentences), own, self.output, notes)
            left = (chunk for chunk, _ in left_to_do(chunks(sentences), drafts.done))
            parts = map_in_order(workers, partial(self._part, layout), left)
            runner.fill(drafts, parts, layout)

    def _tree_format(self) -> OutputFormat:
        if self.confidence and not self.job.parser.gives_confidence:
            raise CmtreesError(f"{self.job.model} gives no confidence. Leave out --confidence.")
        return self.job.tree_format()

    def _part(self, layout: str | ResultTable, chunk: list[Sentence]) -> Part:
        job, parsed = self.job, list(self.job.parse(chunk))
        text = "".join(
            format_normalized(one, layout, job.text.languages)
            if self.normalized
            else format_parsed(one, layout)
            for one in parsed
        )
        sure = ("\n" if one.confidence is None else f"{one.confidence:.4f}\n" for one in parsed)
        keeps_upos = job.parser.gives_dependencies and not (job.predict_upos or self.normalized)
        counts = Counter(
            blank=sum(not (one.words or one.fault or one.masked) for one in parsed),
            masked=sum(one.masked for one in parsed),
            tagged=keeps_upos and any(w.upos != "_" for one in chunk for w in one.words),
            labelled=layout != "trees" and any(o.labels and any(o.languages) for o in parsed),
        )
        tally = Tally(sentences=sum(bool(one.words) for one in parsed), counts=counts)
        for fault in filter(None, (one.fault for one in parsed)):
            tally.fault(str(fault))
        data = encode(text, zipped=is_zipped(self.output))
        return Part(len(chunk), [Piece(data, "".join(sure), tally)])
