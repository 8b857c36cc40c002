"""Bar charts for the reports. They are HTML, so on a narrow page they wrap, and hide no bar."""

from collections.abc import Iterable, Mapping, Sequence

from cmtrees.drawing.reports.page import escape

# Dark and light alternate, so that neighbours differ without colour too.
_PALETTE = ("#3b4ca0", "#f0a73a", "#0f7d6b", "#e79ac0", "#5c5c5c", "#7cc4ee", "#8c3b14", "#b5cf5a")

Series = tuple[str, Mapping[str, float]]
"""A name, and a percentage for some of a chart's groups."""


def _filled(place: int, style: str = "") -> str:
    return f'<i style="background:{_PALETTE[place % len(_PALETTE)]};{style}"></i>'


def keys(names: Iterable[tuple[int, str]]) -> str:
    items = (f'<span class="key">{_filled(place)}{escape(name)}</span>' for place, name in names)
    return f'<div class="keys">{"".join(items)}</div>'


def column_chart(groups: Mapping[str, str], series: Sequence[Series], *, top: float = 0) -> str:
    """A column for each series in each group. `groups` has a note to go under each name."""
    # A series without values takes no room, but keeps its colour from the other charts.
    drawn = [(place, name, values) for place, (name, values) in enumerate(series) if values]
    top = max([top or 1, *(value for *_, values in drawn for value in values.values())])

    def column(group: str, place: int, name: str, values: Mapping[str, float]) -> str:
        if (value := values.get(group)) is None:
            return "<span></span>"
        filled = _filled(place, f"height:{130 * value / top:.1f}px")
        title = escape(f"{name}, {group}: {value:.1f}")
        return f'<span title="{title}">{value:.0f}{filled}</span>'

    parts = (
        f"<figure><div>{''.join(column(group, *one) for one in drawn)}</div>"
        f"<figcaption>{escape(group)}<small>{escape(note)}</small></figcaption></figure>"
        for group, note in groups.items()
    )
    return keys(one[:2] for one in drawn) + f'<div class="chart">{"".join(parts)}</div>'


def bar(place: int, value: float, low: float, high: float) -> str:
    """A bar from zero, on a scale from `low` to `high`."""
    start, length = (100 * x / (high - low) for x in (min(value, 0) - low, abs(value)))
    filled = _filled(place, f"margin-left:{start:.1f}%;width:{length:.1f}%")
    return f'<span class="bar{" signed" if low < 0 else ""}">{filled}</span>'
