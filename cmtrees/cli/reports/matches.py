"""What `search` writes: a line for a match, its sentence, or the counts."""

from collections import Counter
from pathlib import Path

from cmtrees.cli.reports.tables import format_table
from cmtrees.core.errors import InputError
from cmtrees.drawing.text import cell_width, visible
from cmtrees.io.formats.generated import format_json, format_sentence, to_json
from cmtrees.io.formats.tables import cell_text
from cmtrees.io.result_tables import ResultTable
from cmtrees.pipeline.search import Match
from cmtrees.scoring.counts import percent

TSV_COLUMNS = (
    "file", "line", "id", "speaker", "left", "match", "right", "label", "direction", "head_word",
    "order",
)  # fmt: skip

_TSV = ResultTable("\t", TSV_COLUMNS, {})
_CONTEXT_CELLS = 36


class MatchCounts:
    def __init__(self) -> None:
        self.sentences = 0
        self._kinds: Counter[tuple[str, str | None]] = Counter()
        self._last: object = None

    def add(self, match: Match) -> bool:
        """Whether it is the first in its sentence."""
        self._kinds[match.direction, _order(match)] += 1
        is_new, self._last = match.sentence is not self._last, match.sentence
        self.sentences += is_new
        return is_new

    def summary(self, searched: int) -> str:
        total = self._kinds.total()
        matches = f"{total:,} match{'' if total == 1 else 'es'}"
        return f"Found {matches}, in {self.sentences:,} of {searched:,} sentences."

    def table(self) -> str:
        total = self._kinds.total()
        rows = [
            [f"{direction}, {order} its head" if order else direction, count, percent(count, total)]
            for (direction, order), count in self._kinds.most_common()
        ]
        return format_table([["Direction", "Matches", "%"], *rows, ["All", total]])


def format_match(match: Match, output_format: str, name_file: bool) -> str:
    sentence = match.sentence
    match output_format:
        case "tsv":
            return _TSV.row(
                {n: " ".join(cell_text(x).split()) for n, x in _record(match).items()}, {}
            )
        case "jsonl":
            places = {"start": match.start, "end": match.end, "head": match.head}
            whole = to_json(sentence) | {"fields": dict(match.fields)}
            return format_json(_record(match) | places | whole)
        case "conllu" if sentence.dependencies:
            return format_sentence(sentence, "conllu")
        case "trees" if sentence.tree:
            return format_sentence(sentence, "trees")
        case "text":
            return _concordance_line(match, name_file)
    fitting = "conllu" if sentence.dependencies else "trees" if sentence.tree else "jsonl"
    cause = f"the sentence has no tree to write as {output_format}"
    raise InputError(match.path, match.line, cause, f"Use --format {fitting}")


def _record(match: Match) -> dict[str, object]:
    words = match.sentence.tokens
    cells = (
        str(match.path),
        match.line,
        match.fields.get("sent_id", match.fields.get("id")),
        match.speaker,
        " ".join(words[: match.start]),
        " ".join(match.words),
        " ".join(words[match.end :]),
        match.label,
        match.direction,
        None if match.head is None else words[match.head],
        _order(match),
    )
    return dict(zip(TSV_COLUMNS, cells, strict=True))


def _order(match: Match) -> str | None:
    return None if match.head is None else "before" if match.start < match.head else "after"


def _concordance_line(match: Match, name_file: bool) -> str:
    """The matches stand in one column. An arc's head is always shown, however far away."""
    words = [
        f"<{visible(word)}>" if place == match.head else visible(word)
        for place, word in enumerate(match.sentence.tokens)
    ]
    head = match.start if match.head is None else match.head
    left = " ".join(_context(words[: match.start][::-1], match.start - 1 - head)[::-1])
    right = " ".join(_context(words[match.end :], head - match.end))
    place = f"{visible(Path(match.path).name)}:{match.line:<6}" if name_file else f"{match.line:>6}"
    kind = visible(f"{match.label or ''} {match.direction}".strip())
    gap = " " * (_CONTEXT_CELLS - cell_width(left))
    marked = " ".join(words[match.start : match.end])
    return f"{place}  {kind:<16} {gap}{left} [{marked}] {right}".rstrip() + "\n"


def _context(words: list[str], head: int) -> list[str]:
    """As many of the words as fit, nearest first, with … for those that are left out."""
    for kept in range(min(len(words), _CONTEXT_CELLS // 2), -1, -1):
        shown = words[:kept]
        if head >= kept:
            shown += ["…"] * (head > kept) + [words[head]]
        shown += ["…"] * (len(words) > max(kept, head + 1))
        if cell_width(" ".join(shown)) <= _CONTEXT_CELLS:
            break
    return shown
