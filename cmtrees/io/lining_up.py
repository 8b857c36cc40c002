"""How the files of one input line up."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import dropwhile, product, takewhile, zip_longest
from typing import NamedTuple

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.io.entries import Entries
from cmtrees.io.files import is_stream
from cmtrees.io.formats.tables import cell_text

# A first column without a name counts too. An annotator's or a speaker's id does not.
_ID_NAME = re.compile(
    r"(sent(ence)?|seg(ment)?|row|pair|string|text|utt(erance)?|tu)?[ _]?(id|key|index|no)|1|", re.I
)
_REMEMBERED_IDS = 100_000


class Blanks(Enum):
    """What a file's blank lines mean."""

    KEEP = "each holds a pair's place"
    TRIM = "those at the top mean nothing"
    DROP = "all mean nothing"


@dataclass(frozen=True)
class EntryFile:
    """An open file. `reread` starts it afresh, and `blanks` has the likeliest meaning first."""

    path: PathLike
    entries: Entries
    reread: Callable[[], Entries]
    blanks: tuple[Blanks, ...]
    unit: str


class _Length(NamedTuple):
    """Blank lines at the end may or may not be pairs, so a file's length is a range."""

    blanks: Blanks
    least: int
    most: int


def line_up(sources: Sequence[EntryFile]) -> Iterator[Sequence[Sentence | None]]:
    """The entries of each pair. Files that can be read twice are measured before any is given."""
    meanings = [source.blanks[0] for source in sources]
    measured = {i: _measure(s) for i, s in enumerate(sources) if not is_stream(s.path)}
    for lengths in product(*(options for options, _ in measured.values())):
        if all(a.least <= b.most for a, b in product(lengths, lengths)):
            for index, length in zip(measured, lengths, strict=True):
                meanings[index] = length.blanks
            if len(measured) == len(sources) > 1:
                again = [replace(source, entries=source.reread()) for source in sources]
                deque(_with_same_ids(takewhile(_may_have_ids, _zip(again, meanings))), maxlen=0)
            return _with_same_ids(_zip(sources, meanings))
    raise _unequal([(sources[i], *measure) for i, measure in measured.items()])


def _id(entry: Sentence | None) -> str:
    named = (
        (cell for name, cell in entry.fields.items() if _ID_NAME.fullmatch(name.strip()))
        if entry
        else ()
    )
    return cell_text(next(iter(named), None)).strip()


def _may_have_ids(row: Sequence[Sentence | None]) -> bool:
    return all(entry is None or entry.fields or entry.fault for entry in row[:2])


def _with_same_ids(
    rows: Iterable[Sequence[Sentence | None]],
) -> Iterator[Sequence[Sentence | None]]:
    """Two files may each have ids of their own. If they share any, they must agree throughout."""
    firsts, seconds = set[str](), set[str]()
    is_shared, fault = False, None
    for row in rows:
        if row[1:] and row[0] and row[1] and (own := _id(row[0])) and (other := _id(row[1])):
            is_shared = is_shared or own == other or own in seconds or other in firsts
            if own != other and len(firsts) < _REMEMBERED_IDS:
                firsts.add(own)
                seconds.add(other)
                cause = f"its id {own!r} meets {other!r}, on line {row[1].line} of {row[1].path}"
                cure = "Sort both files by their ids, or join them into one table"
                fault = fault or InputError(row[0].path, row[0].line, cause, cure)
            if is_shared and fault:
                raise fault
        yield row


def _measure(source: EntryFile) -> tuple[list[_Length], int]:
    """The file's length under each meaning of its blank lines, and its number of entries."""
    total = first = last = filled = 0
    for total, entry in enumerate(source.reread(), 1):
        if entry is not None:
            first, last, filled = first or total, total, filled + 1
    top = max(first - 1, 0)
    ranges = {
        Blanks.KEEP: (last, total),
        Blanks.TRIM: (last - top, total - top),
        Blanks.DROP: (filled, filled),
    }
    return [_Length(blanks, *ranges[blanks]) for blanks in source.blanks], filled


def _unequal(measured: Sequence[tuple[EntryFile, list[_Length], int]]) -> InputError:
    counts = [(source, lengths[0].most) for source, lengths, _ in measured]
    first, count = counts[0]
    others = " and ".join(f"{s.path} has {_count(n, s.unit)}" for s, n in counts[1:])
    cause = f"the files are of unequal length: it has {_count(count, first.unit)}, but {others}"
    if len({filled for _, _, filled in measured}) == 1:
        return InputError(first.path, None, cause, "Remove the blank lines that only one file has")
    return InputError(first.path, None, cause, "Give each pair the same place in every file")


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def _without_blanks(entries: Entries, blanks: Blanks) -> Iterable[Sentence | None]:
    if blanks is Blanks.DROP:
        return (entry for entry in entries if entry is not None)
    return dropwhile(lambda entry: entry is None, entries) if blanks is Blanks.TRIM else entries


def _zip(
    sources: Sequence[EntryFile], meanings: Sequence[Blanks]
) -> Iterator[Sequence[Sentence | None]]:
    ended = Sentence("", 0, {})
    streams = [_without_blanks(s.entries, m) for s, m in zip(sources, meanings, strict=True)]
    blank_rows = 0
    for place, row in enumerate(zip_longest(*streams, fillvalue=ended), 1):
        present = [entry for entry in row if entry is not None and entry is not ended]
        if not present:
            blank_rows += 1
            continue
        if any(entry is ended for entry in row):
            cause = (
                f"the files are of unequal length: it ends before pair {place}, "
                f"which is on line {present[0].line} of {present[0].path}"
            )
            path = sources[row.index(ended)].path
            raise InputError(path, None, cause, "Give each pair the same place in every file")
        for _ in range(blank_rows):
            yield [None] * len(sources)
        blank_rows = 0
        yield row
