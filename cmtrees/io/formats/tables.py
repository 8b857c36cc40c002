"""Splitting text into a table's rows: TSV, CSV, `english ||| translation` and JSON."""

import csv
import json
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.limits import MAX_JSON_DEPTH, MAX_RECORD_CHARACTERS
from cmtrees.core.sentences import Sentence
from cmtrees.io.entries import Entries
from cmtrees.io.files import Line, Record, format_suffix, parse_json, whole_json

Cells = tuple[int, list[Any]]
"""A row's line and its cells as they are."""

JSON_LINES, WORKBOOK = "jsonl", "workbook"
_BARS, _TAB = "|||", "\t"
# A danda typed as | may touch the separator: the last three bars separate.
_BARS_PATTERN = re.compile(r"\|\|\|(?!\|)")
_FEW_LINES = 10


def find_separator(path: PathLike, head: Sequence[Line]) -> str:
    suffix, lines = format_suffix(path), [line for _, line in head if line.strip()]
    counts = {mark: sum(mark in line for line in lines) for mark in (_BARS, _TAB)}
    mark = max(counts, key=counts.__getitem__)
    is_likely = suffix == ".tsv" or (counts[mark] and suffix != ".csv" and len(lines) <= _FEW_LINES)
    if 2 * counts[mark] > len(lines) or (counts[mark] and is_likely):
        return mark

    def evenness(separator: str) -> tuple[float, int]:
        rows = _filled_rows(path, head, separator)
        width = usual_width(rows)
        return sum(len(cells) == width > 1 for cells in rows) / max(len(rows), 1), -width

    best = max(",;\t", key=evenness)
    # CSV may be misnamed, but one column of prose has commas too, unlike its header.
    is_csv = evenness(best)[0] >= 0.9 and best in lines[0]
    return _TAB if suffix == ".tsv" and not is_csv else best


def even_rows(path: PathLike, head: Sequence[Line]) -> tuple[str, list[list[str]]]:
    """The separator and the first rows, or no rows if they are as uneven as prose."""
    separator = find_separator(path, head)
    rows = _filled_rows(path, head, separator)
    width = usual_width(rows)
    first = next((place for place, cells in enumerate(rows[:_FEW_LINES]) if len(cells) > 1), 0)
    below = rows[first:]
    is_even = sum(len(cells) == width for cells in below) >= 0.9 * len(below) and first < 5
    return separator, below if is_even and len(below) > 1 else []


def _filled_rows(path: PathLike, head: Sequence[Line], separator: str) -> list[list[str]]:
    rows = []
    # The last cell may run on past the head, and under the wrong separator any may.
    with suppress(InputError):
        for _, cells in split_rows(path, head, separator, head):
            rows += [cells] * any(map(str.strip, cells))
    return rows


def usual_width(rows: Iterable[Sequence[object]]) -> int:
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(sorted(widths), key=widths.__getitem__, default=1)


def split_rows(
    path: PathLike, lines: Iterable[Line], separator: str, head: Sequence[Line]
) -> Iterator[Cells]:
    """A quotation mark that CSV's rules cannot explain is text, and swallows no other row."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_CHARACTERS))
    reasons = _reasons_to_quote(head)
    tabs = usual_width(line.split(_TAB) for _, line in head) - 1
    source = iter(lines)
    ahead: deque[Line] = deque()

    def following() -> Line | None:
        return ahead.popleft() if ahead else next(source, None)

    for number, line in iter(following, None):
        cells = _BARS_PATTERN.split(line) if separator == _BARS else line.split(separator)
        if separator != _BARS and '"' in line:
            taken = Record(path)
            quoted = _quoted_row((number, line), iter(following, None), taken, separator, tabs)
            if quoted and (separator != _TAB or taken[1:] or _was_quoted(cells, quoted, reasons)):
                cells = quoted
            else:
                ahead.extendleft(reversed(taken[1:]))
        yield number, cells


def _quoted_row(
    first: Line, rest: Iterator[Line], taken: Record, separator: str, tabs: int
) -> list[str]:
    """The cells of the first row by CSV's rules, or none. The lines that it read are `taken`."""

    def is_next_row(line: str) -> bool:
        """In TSV, a line with a row's `tabs` shows that the quote above it was a stray."""
        before, quote, _ = line.partition('"')
        may_close_cell = quote and first[1].count(_TAB) < tabs
        return _TAB in before and line.count(_TAB) >= tabs and not may_close_cell

    def texts() -> Iterator[str]:
        for number, line in chain([first], rest):
            taken.add(number, line)
            if separator == _TAB and taken[1:2] and is_next_row(line):
                return
            yield f"{line}\n"

    spaced = separator != _TAB and f'{separator} "' in first[1].replace('""', "")
    try:
        return next(csv.reader(texts(), delimiter=separator, strict=True, skipinitialspace=spaced))
    except csv.Error:
        return []


def _reasons_to_quote(head: Sequence[Line]) -> list[str]:
    """What makes this TSV file's writer quote a cell: Excel a comma too, and R any text."""
    lines = [line for _, line in head if _TAB in line] or [line for _, line in head]
    cells = (cell for line in lines for cell in line.split(_TAB) if any(map(str.isalpha, cell)))
    bare = [cell for cell in cells if '"' not in (cell[0], cell[-1]) and cell != "NA"]
    return ['"', _TAB, *(mark for mark in (",", ";", "") if not any(mark in x for x in bare))]


def _was_quoted(plain: Sequence[str], quoted: Sequence[str], reasons: Sequence[str]) -> bool:
    """In TSV, quotes round a cell are part of the sentence unless its writer had a reason."""
    changed = set(quoted) - set(plain)
    return '""' in plain or any(reason in cell for cell in changed for reason in reasons)


def cell_text(cell: object) -> str:
    """A cell as a text file holds it. JSON's own values are written as JSON."""
    if isinstance(cell, list | tuple | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else str(cell)


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with `.1`, `.2` and so on after any that is used already, as pandas has them."""
    used, unique = set(taken), []
    for name in names:
        spellings = chain([name], (f"{name}.{number}" for number in range(1, len(used) + 2)))
        unique.append(next(spelling for spelling in spellings if spelling not in used))
        used.add(unique[-1])
    return unique


def without_empty_end(cells: list[Any]) -> list[Any]:
    end = len(cells)
    while end and (cells[end - 1] is None or not str(cells[end - 1]).strip()):
        end -= 1
    return cells[:end]


def json_rows(lines: Iterator[Line], path: PathLike) -> Entries:
    """The objects of JSON Lines, or of one list. Those of a list are numbered by their place."""
    filled = (line for line in lines if line[1].strip() and not line[1].startswith("# "))
    first = next(filled, (1, "[]"))
    is_list = first[1].lstrip().startswith("[")
    rows = chain([first], lines if is_list else filled)
    for number, row in enumerate(whole_json(rows, path), 1) if is_list else rows:
        entry = Sentence(path, number, {})
        try:
            value = row if is_list else parse_json(row, path, number)
            yield entry._replace(row=_checked(entry, value))
        except InputError as error:
            yield entry._replace(fault=error)


def _checked(entry: Sentence, row: object) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise entry.error("this is no JSON object", "Write it in { and }")
    level: list[Any] = [row]
    for _ in range(MAX_JSON_DEPTH):
        inner = (one.values() if isinstance(one, dict) else one for one in level)
        if not (level := [x for cells in inner for x in cells if isinstance(x, dict | list)]):
            return row
    cause = f"the row is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
    raise entry.error(cause, "Flatten or remove the deep value")
