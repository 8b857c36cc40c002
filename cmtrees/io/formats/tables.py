"""Splitting text into a table's rows: TSV, CSV, `english ||| translation` and JSON."""

import csv
import json
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from cmtrees.core.errors import InputError, PathLike
from cmtrees.io.files import Line, parse_json, whole_json

Cells = tuple[int, list[Any]]
"""A row's line and its cells as they are, but for the empty ones at its end."""

_BARS, _TAB = "|||", "\t"
# A danda typed as | may touch the separator: the last three bars separate.
_BARS_PATTERN = re.compile(r"\|\|\|(?!\|)")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_FEW_LINES = 10
_MAX_CELL_LINES = 100


def find_separator(head: Sequence[Line], suffix: str) -> str:
    lines = [line for _, line in head if line.strip()]
    counts = {mark: sum(mark in line for line in lines) for mark in (_BARS, _TAB)}
    mark = max(counts, key=counts.__getitem__)
    is_likely = suffix == ".tsv" or (counts[mark] and suffix != ".csv" and len(lines) <= _FEW_LINES)
    if 2 * counts[mark] > len(lines) or (counts[mark] and is_likely):
        return mark

    def evenness(separator: str) -> tuple[int, int]:
        rows = [cells for _, cells in split_rows(head, separator)]
        width = usual_width(rows)
        return sum(len(cells) == width > 1 for cells in rows), -width

    best = max(",;\t", key=evenness)
    return _TAB if suffix == ".tsv" and evenness(best)[0] < 0.9 * len(lines) else best


def even_rows(head: Sequence[Line], suffix: str) -> tuple[str, list[list[str]]]:
    """The separator and the first rows, or no rows if they are as uneven as prose."""
    separator = find_separator(head, suffix)
    rows = [cells for _, cells in split_rows(head, separator, head) if cells]
    width = usual_width(rows)
    first = next((place for place, cells in enumerate(rows[:_FEW_LINES]) if len(cells) > 1), 0)
    below = rows[first:]
    is_even = sum(len(cells) == width for cells in below) >= 0.9 * len(below) and first < 5
    return separator, below if is_even and len(below) > 1 else []


def usual_width(rows: Iterable[Sequence[object]]) -> int:
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(sorted(widths), key=widths.__getitem__, default=1)


def split_rows(lines: Iterable[Line], separator: str, head: Sequence[Line] = ()) -> Iterator[Cells]:
    """`head` shows whether a spreadsheet has quoted every cell."""
    pieces = [cell for _, line in head if _TAB in line for cell in line.split(_TAB) if cell]
    texts = [cell for cell in pieces if not re.fullmatch(r"[-0-9.]+", cell)]
    all_quoted = len(texts) > 2 and all(map(_QUOTED.fullmatch, texts))
    source = iter(lines)
    ahead: deque[Line] = deque()
    while numbered := (ahead.popleft() if ahead else next(source, None)):
        number, line = numbered
        cells = _BARS_PATTERN.split(line) if separator == _BARS else line.split(separator)
        if separator != _BARS and '"' in line:
            parsed = _unquoted(line, separator)
            if parsed is None:
                ahead.extend(islice(source, _MAX_CELL_LINES - len(ahead)))
                cells = _cells_over_lines(line, ahead, separator) or cells
            # In TSV a quote is part of the sentence, unless the row is plainly a spreadsheet's.
            elif separator != _TAB or all_quoted or '""' in line or 1 < len(parsed) < len(cells):
                cells = parsed or cells
        yield number, without_empty_end(cells)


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
    while cells and (cells[-1] is None or not str(cells[-1]).strip()):
        cells.pop()
    return cells


def _unquoted(text: str, separator: str) -> list[str] | None:
    """The cells, None if a quote is still open, and no cells if the quotes are not CSV's."""
    spaced = separator != _TAB and f'{separator} "' in text.replace('""', "")
    try:
        return next(csv.reader([text], delimiter=separator, strict=True, skipinitialspace=spaced))
    except csv.Error as error:
        return None if "end of data" in str(error) else []


def _cells_over_lines(line: str, ahead: deque[Line], separator: str) -> list[str]:
    """A row whose quote closes on a later line. A quote that never closes is plain text."""
    text = line
    for count, (_, following) in enumerate(ahead, 1):
        text = f"{text}\n{following}"
        if '"' in following and (cells := _unquoted(text, separator)) is not None:
            # Two rows of TSV may each have a stray quote.
            if not cells or (
                separator == _TAB and _TAB in "".join(cells) and line.count(_TAB) + 1 >= len(cells)
            ):
                break
            for _ in range(count):
                ahead.popleft()
            return cells
    return []


def json_rows(
    lines: Iterator[Line], path: PathLike
) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    """The objects of JSON Lines, or of one list. Those of a list are numbered by their place."""
    filled = (line for line in lines if line[1].strip() and not line[1].startswith("# "))
    first = next(filled, (1, "[]"))
    values: Iterable[tuple[int, object]]
    if first[1].lstrip().startswith("["):
        values = enumerate(whole_json(chain([first], lines), path), 1)
    else:
        values = (
            (number, _line_value(number, line, path)) for number, line in chain([first], filled)
        )
    for number, value in values:
        if isinstance(value, dict | InputError):
            yield number, value
        else:
            yield number, InputError(path, number, "this is no JSON object", "Write it in { and }")


def _line_value(number: int, line: str, path: PathLike) -> object:
    try:
        return parse_json(line, path, number)
    except InputError as error:
        return error
