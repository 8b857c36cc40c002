"""Bar charts for the reports."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cmtrees.drawing import svg
from cmtrees.drawing.reports.page import escape
from cmtrees.drawing.text import pixel_width, visible

# Dark and light alternate, so that neighbours differ without colour too.
_PALETTE = ("#3b4ca0", "#f0a73a", "#0f7d6b", "#e79ac0", "#5c5c5c", "#7cc4ee", "#8c3b14", "#b5cf5a")
_WIDTH, _HEIGHT, _TOP, _LEFT = 520, 160, 18, 34


class Series(NamedTuple):
    """A value, or None, for each of a chart's groups."""

    name: str
    values: Sequence[float | None]


def series_colour(place: int) -> str:
    return _PALETTE[place % len(_PALETTE)]


def key(place: int, name: str) -> str:
    swatch = f'<i style="background:{series_colour(place)}"></i>'
    return f'<span class="key">{swatch}{escape(name)}</span>'


def column_chart(
    groups: Sequence[str],
    series: Sequence[Series],
    *,
    notes: Sequence[str] = (),
    top: int | None = None,
    panels: int = 1,
) -> str:
    """Percentages, a column for each series in each group. `notes` go under the groups' names.

    The `panels` share the groups out on one scale, and stack where the page is narrow.
    """
    groups = list(map(visible, groups))
    highest = max((value or 0 for one in series for value in one.values), default=0)
    step = next(step for step in (1, 2, 5, 10, 20, 25) if 5 * step >= (top or min(highest, 100)))
    top = top or max(math.ceil(highest / step), 1) * step
    widest = max(pixel_width(label, svg.NOTE_SIZE) for label in (*groups, *notes))
    in_panel = math.ceil(len(groups) / panels)
    room = max((_WIDTH - _LEFT) // in_panel, widest + 4, 7 * len(series) + 8)
    width, base = _LEFT + room * in_panel, _TOP + _HEIGHT
    # A series without values takes no room, but keeps its colour from the other charts.
    drawn = {place: one for place, one in enumerate(series) if set(one.values) != {None}}
    axis = []
    for tick in range(0, top + 1, step):
        y = base - _HEIGHT * tick // top
        axis.append(svg.path([f"M{_LEFT} {y}H{width}"], "#e3e6ea" if tick else svg.LINE))
        axis.append(svg.text(_LEFT - 16, y + 4, str(tick), fill=svg.LINE, size=svg.NOTE_SIZE))
    drawings = [list(axis) for _ in range(0, len(groups), in_panel)]
    for place, group in enumerate(groups):
        parts, x = drawings[place // in_panel], _LEFT + room * (place % in_panel) + room // 2
        parts.append(svg.text(x, base + 16, group, size=svg.NOTE_SIZE))
        if notes:
            parts.append(svg.text(x, base + 31, notes[place], fill=svg.LINE, size=svg.NOTE_SIZE))
        values = [(colour, one.name, one.values[place]) for colour, one in drawn.items()]
        parts += _columns(group, values, x, room, top)
    title = "Bar chart of " + ", ".join(visible(one.name) for one in series)
    height = base + (32 if notes else 17)
    pictures = "".join(svg.Picture(width, height, "".join(one), title).svg() for one in drawings)
    keys = "".join(key(colour, one.name) for colour, one in drawn.items())
    return (
        f'<div class="keys">{keys}</div>'
        f'<div class="chart" style="--width:{width}px">{pictures}</div>'
    )


def _columns(
    group: str, values: Sequence[tuple[int, str, float | None]], centre: int, room: int, top: int
) -> Iterator[str]:
    each = min((room - 8) // len(values), 34)
    for place, (colour, name, value) in enumerate(values):
        if value is None:
            continue
        x, height = centre - each * len(values) // 2 + each * place, _HEIGHT * value / top
        y = _TOP + _HEIGHT - height
        yield (
            f'<rect x="{x}" y="{y:.1f}" width="{each - 1}" height="{height:.1f}" '
            f'fill="{series_colour(colour)}">'
            f"<title>{escape(name)}, {escape(group)}: {value:.1f}</title></rect>"
        )
        if each >= 15:
            yield svg.text(x + each // 2, round(y) - 4, f"{value:.0f}", size=10)


def bar(place: int, value: float, low: float, high: float) -> str:
    """A bar from zero, on a scale from `low` to `high`."""
    start, length = (100 * x / (high - low) for x in (min(value, 0) - low, abs(value)))
    style = f"margin-left:{start:.1f}%;width:{length:.1f}%;background:{series_colour(place)}"
    return f'<span class="bar{" signed" if low < 0 else ""}"><i style="{style}"></i></span>'
