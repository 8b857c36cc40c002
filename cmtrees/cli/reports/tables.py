"""Plain tables for standard output: the same bytes in a terminal, a pipe and a file."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from cmtrees.drawing.text import cell_width


def format_table(rows: Iterable[Sequence[object]]) -> str:
    """The first column is set left and the others right. None is shown as a dash."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(cell_width, column)) for column in zip_longest(*cells, fillvalue="")]
    lines = []
    for row in cells:
        gaps = [" " * (width - cell_width(cell)) for cell, width in zip(row, widths, strict=False)]
        rest = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *rest]).rstrip())
    return "\n".join(lines)


def _cell(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else str(value)
