"""From a table's rows of cells to rows by name: its title, its header and its blank rows."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.io.columns import NUMBER, SENTENCE_END, is_filled, is_known_name, is_sentence
from cmtrees.io.entries import Entries, Reading
from cmtrees.io.formats.tables import (
    WORKBOOK,
    Cells,
    cell_text,
    unique_names,
    usual_width,
    without_empty_end,
)

SAMPLED_ROWS = 200
_MAX_TITLE_ROWS = 10
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "none", "null", "-", "?"})


def named_rows(path: PathLike, rows: Iterator[Cells], reading: Reading) -> tuple[bool, Entries]:
    """Whether there is a header, and the rows below it. A column without a name has its number."""
    top = 0
    for first in rows:
        if any(map(is_filled, first[1])):
            rows = chain([first], rows)
            break
        top += 1
    head = list(islice(rows, SAMPLED_ROWS))
    table = [without_empty_end(cells) for _, cells in head]
    start, header = _find_header(path, head, table, reading)
    reading.notes.counts["rows of title passed over"] += sum(
        map(bool, table[: start - bool(header)])
    )
    below = [cells for (_, cells), own in zip(head[start:], table[start:], strict=True) if own]
    width = len(head[start - 1][1]) if header else usual_width(below)
    # A last column, such as one of links, may be left out of most rows.
    if not header and 3 * sum(len(cells) > width for cells in below) > len(below):
        width = max(map(len, below))
    # In a workbook, no stray separator can have made a row too wide.
    is_workbook = reading.notes.table == WORKBOOK
    if is_workbook and (others := reading.notes.other_sheets) and not (header or reading.columns):
        cause = f"its first sheet has no header, so the text may be in {' or '.join(others)}"
        raise InputError(path, None, cause, "Move that sheet to the front, or give --columns")
    used = max(map(len, table[start:]), default=0)
    names = _numbered(
        unique_names(map(cell_text, header)), used if is_workbook else min(used, width)
    )
    blank = None if is_workbook else ""

    def named() -> Entries:
        order, blanks = names, 0 if start else top
        for number, given in chain(head[start:], rows):
            if not (cells := without_empty_end(given)):
                blanks += 1
                continue
            # In a table of one column, a blank row is an empty cell.
            for line in range(number - blanks, number):
                yield Sentence(path, line, {}, {names[0]: blank}) if len(names) == 1 else None
            blanks, fault = 0, None
            if _repeats(cells, header, reading):
                reading.notes.counts["repeated headers passed over"] += 1
                if sorted(map(str, cells)) == sorted(names):
                    order = list(map(str, cells))
                continue
            # A writer quotes only its own separator, which one column does not show.
            if header and width == 1 < len(given) and not is_workbook:
                cells = [str(reading.notes.table).join(given)]
            if len(cells) > width and not is_workbook:
                cause = f"the row has {len(cells)} columns, not {width}"
                fault = InputError(path, number, cause, "Quote a cell that holds a separator")
            row = dict(zip(_numbered(order, len(cells)), cells, strict=False))
            yield Sentence(path, number, {}, dict.fromkeys(names, blank) | row, fault=fault)
        yield from repeat(None, blanks)

    return bool(header), named()


def _numbered(names: list[str], width: int) -> list[str]:
    more = range(len(names) + 1, width + 1)
    return names + unique_names(map(str, more), names) if more else names


def known_names(cells: Sequence[Any], below: Sequence[Sequence[Any]], reading: Reading) -> int:
    """How many of a row's cells are known names of columns. A row of data has none."""
    names = [cell_text(cell).strip() for cell in cells]
    if names[0] == "" and names[1:] == [str(number) for number in range(len(names) - 1)]:
        return len(names)  # pandas, for a frame without names
    asked = {name.lower() for name in reading.columns if not name.isdecimal()}
    if asked.intersection(map(str.lower, names)):
        return len(names)
    known = [place for place, name in enumerate(names) if is_known_name(name, reading)]
    # A row of data may hold a label such as `hi`, and then others do too.
    if any(row != cells and row[i : i + 1] == [cells[i]] for row in below for i in known):
        return 0
    is_data = sum(bool(NUMBER.fullmatch(x) or (SENTENCE_END.search(x) and " " in x)) for x in names)
    return len(known) if len(known) > is_data else 0


def _find_header(
    path: PathLike, head: Sequence[Cells], table: Sequence[list[Any]], reading: Reading
) -> tuple[int, list[Any]]:
    """The place of the first row of data, and the header if there is one.

    A title has fewer cells than the header, or stands above a blank line.
    """
    is_remark = [len(c) == 1 and str(c[0]).lower().startswith(("#", "sep=")) for c in table]
    sizes = [0 if no else sum(map(is_filled, c)) for c, no in zip(table, is_remark, strict=True)]
    least = 1 if 2 * sum(len(c) == 1 for c in table) > sum(map(bool, table)) else 2
    places = [
        place
        for place, size in enumerate(sizes[:_MAX_TITLE_ROWS])
        if size
        and len(table[place]) >= least
        and sum(other >= size for other in sizes[:place]) <= (place and not sizes[place - 1])
    ]
    known = {place: known_names(table[place], table[place + 1 :], reading) for place in places}
    if any(known.values()):
        place = max(places, key=known.__getitem__)
        return place + 1, table[place]
    for place in places:
        verdict = _stands_apart(table[place], list(filter(None, table[place + 1 :])))
        if verdict:
            return place + 1, table[place]
        if verdict is None and not reading.columns:
            cause = f"it is not clear whether this row is a header: {str(table[place])[1:-1][:200]}"
            cure = (
                "Give --columns the names of the columns to read if it is, and else their numbers"
            )
            raise InputError(path, head[place][0], cause, cure)
    # In one column, a row that begins with # may be a post.
    return next((place for place, size in enumerate(sizes) if size or least == 1), 0), []


def _stands_apart(cells: Sequence[Any], below: Sequence[Sequence[Any]]) -> bool | None:
    """Whether a row of unknown words is a header, by what is below it. None is a doubt."""
    names = [cell_text(cell).strip() for cell in cells]
    columns = [[cell_text(r[i]).strip() for r in below if i < len(r)] for i in range(len(names))]
    both = [(name, [*filter(None, column)]) for name, column in zip(names, columns, strict=True)]
    if any(NUMBER.fullmatch(name) or name in column for name, column in both):
        return False
    if any(
        name.lower() not in _MISSING and column[1:] and all(map(NUMBER.fullmatch, column))
        for name, column in both
    ):
        return None if any(SENTENCE_END.search(x) or len(x.split()) > 2 for x in names) else True
    has_sentences = any(
        name and column[2:] and all(map(is_sentence, column)) for name, column in both
    )
    return None if has_sentences and not any(map(is_sentence, names)) else False


def _repeats(cells: Sequence[Any], header: Sequence[Any], reading: Reading) -> bool:
    """Whether it is the header of a file that was joined to this one."""
    if header:
        return cells[0] in header and sorted(map(str, cells)) == sorted(map(str, header))
    is_short = len(cells) > 1 and all(isinstance(cell, str) and len(cell) < 25 for cell in cells)
    return is_short and all(is_known_name(cell, reading) for cell in cells)
