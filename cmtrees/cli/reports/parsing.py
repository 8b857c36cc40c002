"""What `cmtrees parse` says while it runs, and when it ends."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from cmtrees.cli.console import console, report_notes
from cmtrees.io.entries import Notes
from cmtrees.io.output import nothing_to_write
from cmtrees.parsers.progress import progress_bar
from cmtrees.pipeline.parse import Parsed

_SHOWN_FAULTS = 20


class ParseReport:
    def __init__(self, notes: Notes, *, keeps_upos: bool, keeps_languages: bool) -> None:
        self._notes = notes
        self._keeps_languages = keeps_languages
        self._keeps_upos = keeps_upos
        self._tally: Counter[str] = Counter()

    def watch(self, results: Iterable[Parsed], *, hidden: bool) -> Iterator[Parsed]:
        """The same stream, counted under a progress bar unless that is `hidden`."""
        tally = self._tally
        with progress_bar("Parsing", None, hidden=hidden) as advance:
            for result in results:
                empty = "masked" if result.sentence.masked else "blank"
                tally["refused" if result.fault else "parsed" if result.tree else empty] += 1
                if result.fault and tally["refused"] <= _SHOWN_FAULTS:
                    console.print(str(result.fault))
                if self._keeps_upos and (given := result.sentence.content):
                    tally["tagged"] += any(word.upos != "_" for word in given.words)
                tally["labelled"] += self._keeps_languages and any(result.sentence.languages)
                yield result
                advance(1)

    def finish(self, output: Path | None) -> None:
        tally = self._tally
        read = tally["parsed"] + tally["refused"]
        parts = [f"Parsed {tally['parsed']:,} of {read:,} sentences."]
        if tally["refused"] > _SHOWN_FAULTS:
            parts.append(f"The first {_SHOWN_FAULTS} refusals are shown.")
        if tally["blank"]:
            parts.append(f"Blank lines: {tally['blank']:,}.")
        if tally["masked"]:
            parts.append(f"Left out, as their words are masked: {tally['masked']:,}.")
        if tally["tagged"]:
            parts.append("The input's UPOS was kept (--predict-upos replaces it).")
        if tally["labelled"]:
            parts.append(
                "The input's word languages were kept (--predict-languages replaces them)."
            )
        console.print(" ".join(parts))
        report_notes(self._notes)
        if not tally["parsed"]:
            cure = "Mend the faults above" if tally["refused"] else "Check the input"
            raise nothing_to_write("no sentence was parsed", cure, output)
