"""Both sides in one file: TSV, CSV or `english ||| translation`."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import regex

from cmtrees.core.errors import InputError
from cmtrees.core.formats.entries import ENGLISH, LINKS, TRANSLATION, TREE, Entries, Entry
from cmtrees.core.formats.files import PathLike, format_suffix
from cmtrees.core.formats.links import LINK
from cmtrees.core.language import Language

TREE_START = re.compile(r"\s*\(\s*(ROOT|TOP|S1?|SQ|SBARQ?|SINV|FRAG|NP|INTJ)?\s*(\(\s*[A-Z(]|$)")

_BARS, _TAB = "|||", "\t"
# A danda typed as | may touch the separator: the last three bars separate.
_BARS_PATTERN = re.compile(r"\|\|\|(?!\|)")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_IDENTIFIER = re.compile(r"\S*[0-9]\S*(?<![.?!।])")
_MAX_TITLE_ROWS = 10
_MAX_CELL_LINES = 20
_COLUMN_NAMES = {
    ENGLISH: "source src original",
    TRANSLATION: "target tgt trg translation translated reference ref",
    LINKS: "links link alignment alignments align",
    TREE: "tree trees parse",
}
_OWN_NAMES = {"en": "inglés", "es": "español", "hi": "हिंदी हिन्दी"}

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Layout:
    """How to read a table. Rows up to line `start` are its title and header."""

    separator: str
    all_quoted: bool
    start: int
    header: list[str] | None
    columns: dict[str, int]
    width: int


def find_layout(
    path: PathLike, head: Sequence[tuple[int, str]], language: Language
) -> Layout | None:
    """The layout that a file's first lines show, or None if they are no table."""
    separator = _find_separator(path, head)
    if separator is None:
        return None
    cells = [cell for _, line in head if separator in line for cell in line.split(separator)]
    all_quoted = len(cells) > 2 and all(_QUOTED.fullmatch(cell) for cell in cells if cell)
    rows = [row for row in _rows(head, separator, all_quoted) if row[1]]
    for number, header in rows[:_MAX_TITLE_ROWS]:
        if columns := _named_columns(header, language):
            return Layout(separator, all_quoted, number, header, columns, len(header))
    start = 0
    while rows and len(rows[0][1]) == 1 and rows[0][1][0].lower().startswith(("#", "sep=")):
        start = rows.pop(0)[0]
    width = _usual_width(rows)
    columns, spare = _guessed_columns([cells for _, cells in rows], width)
    if spare and separator in ",;":
        cause = f"its rows have {width} columns, and no header says which hold the pair"
        cure = f"Add a header such as en,{language.code} and quote cells that hold {separator!r}"
        raise InputError(path, rows[0][0], cause, cure)
    return Layout(separator, all_quoted, start, None, columns, width)


def table_entries(layout: Layout, path: PathLike, lines: Iterable[tuple[int, str]]) -> Entries:
    width = max(layout.width, max(layout.columns.values()) + 1)
    for number, cells in _rows(lines, layout.separator, layout.all_quoted):
        if number <= layout.start or cells == layout.header:
            continue
        if not cells:
            yield None
        elif len(cells) > width:
            name = "a tab" if layout.separator == _TAB else repr(layout.separator)
            cause = f"the row has {len(cells)} columns, not {width}"
            cure = f"Quote or remove {name} inside a sentence"
            yield Entry(path, number, {}, fault=InputError(path, number, cause, cure))
        else:
            cells += [""] * (width - len(cells))
            yield Entry(path, number, {role: cells[i] for role, i in layout.columns.items()})


def _find_separator(path: PathLike, head: Sequence[tuple[int, str]]) -> str | None:
    lines = [line for _, line in head if line.strip()]
    suffix = format_suffix(path)
    counts = {mark: sum(mark in line for line in lines) for mark in (_BARS, _TAB)}
    mark = max(counts, key=counts.__getitem__)
    if 2 * counts[mark] > len(lines):
        return mark
    if counts[mark] and suffix != ".csv" and (suffix == ".tsv" or len(lines) <= _MAX_TITLE_ROWS):
        return mark

    def evenness(separator: str) -> tuple[int, int]:
        rows = list(_rows(head, separator, False))
        width = _usual_width(rows)
        return sum(len(cells) == width for _, cells in rows), -width

    separator = max(";,", key=evenness)
    # Prose has commas too, so a file that is not named CSV must have them on nearly every line.
    needed = 1 if suffix == ".csv" else 0.9 * len(lines)
    return separator if evenness(separator)[0] >= needed else None


def _usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(sorted(widths), key=widths.__getitem__, default=2)


def _rows(lines: Iterable[tuple[int, str]], separator: str, all_quoted: bool) -> Iterator[Row]:
    """Each row's line and its cells, without the empty ones at its end."""
    source = iter(lines)
    ahead: deque[tuple[int, str]] = deque()
    while numbered := (ahead.popleft() if ahead else next(source, None)):
        number, line = numbered
        if separator == _BARS:
            cells = _BARS_PATTERN.split(line)
        elif '"' not in line:
            cells = line.split(separator)
        elif separator == _TAB:
            cells = _tab_cells(line, all_quoted)
        elif parsed := _csv_cells(line, separator):
            cells = parsed
        else:
            ahead.extend(islice(source, _MAX_CELL_LINES - len(ahead)))
            cells = _cells_over_lines(line, ahead, separator)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def _csv_cells(text: str, separator: str) -> list[str] | None:
    try:
        return next(csv.reader([text], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return None


def _tab_cells(line: str, all_quoted: bool) -> list[str]:
    """In TSV a quote is part of the sentence, unless the row is plainly a spreadsheet's."""
    cells = line.split(_TAB)
    parsed = _csv_cells(line, _TAB)
    if parsed and (all_quoted or '""' in line or 1 < len(parsed) < len(cells)):
        return parsed
    return cells


def _cells_over_lines(line: str, ahead: deque[tuple[int, str]], separator: str) -> list[str]:
    """A row whose quote closes on a later line. A quote that never closes is plain text."""
    text = line
    for count, (_, following) in enumerate(ahead, 1):
        text = f"{text} {following}"
        if '"' in following and (cells := _csv_cells(text, separator)):
            for _ in range(count):
                ahead.popleft()
            return cells
    return line.split(separator)


def _named_columns(header: Sequence[str], language: Language) -> dict[str, int]:
    """The columns that a header names, or nothing if the row is no header."""
    languages = {
        ENGLISH: ("en", "english", "eng", *_OWN_NAMES["en"].split()),
        TRANSLATION: (
            language.code,
            language.name.lower(),
            language.name.lower()[:3],
            *_OWN_NAMES.get(language.code, "").split(),
        ),
    }
    roles = {name: role for role, names in _COLUMN_NAMES.items() for name in names.split()}
    own = {name: role for role, names in languages.items() for name in names}
    # A language's name says more than "source" or "target", and "English tree" is a tree.
    ranked = [{n: r for n, r in roles.items() if r in (LINKS, TREE)}, own, roles]
    names = {
        index: words
        for index, cell in enumerate(header)
        if len(cell.split()) <= 2
        and (words := regex.findall(r"[\p{L}\p{M}]+", cell.lower()))
        and not cell.endswith((".", "?", "!", "।"))
        and not {"id", "lang", "language", "url"}.intersection(words)
    }
    columns: dict[str, int] = {}
    for known in ranked:
        for index, words in list(names.items()):
            role = next((known[word] for word in words if word in known), None)
            if role and role not in columns:
                columns[role] = index
                del names[index]
    return columns if TRANSLATION in columns and {ENGLISH, TREE} & set(columns) else {}


def _guessed_columns(rows: Sequence[list[str]], width: int) -> tuple[dict[str, int], list[int]]:
    """The columns of a table with no header, told by their content, and any more with text."""
    columns: dict[str, int] = {}
    texts = []
    for index in range(width + 2):
        cells = [row[index] for row in rows if index < len(row) and row[index]]
        if 2 * sum(bool(TREE_START.match(cell)) for cell in cells) > len(cells):
            columns.setdefault(TREE, index)
        elif index > 1 and 2 * sum(bool(LINK.match(cell)) for cell in cells) > len(cells):
            columns.setdefault(LINKS, index)
        elif index < width and cells and not all(map(_IDENTIFIER.fullmatch, cells)):
            texts.append(index)
    if len(texts) == 1 and columns.get(TREE, width) < texts[0]:
        return {**columns, TRANSLATION: texts[0]}, []
    english, translation, *spare = texts if len(texts) > 1 else (0, 1)
    return {**columns, ENGLISH: english, TRANSLATION: translation}, spare
