"""An experiment's results as Markdown, from the same data as its JSON."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Results = dict[str, Any]

_LEGEND = (
    "Scores are percentages. [Low, high] is a 95% bootstrap interval over the test sentences. "
    "± is the standard deviation over seeds, or for a statistic over trees or productions."
)
_MARK_UP = re.compile(r"[\\`*_|<>\[\]&]")


def format_results(results: Results) -> str:
    size = f" ({results['size']} size)" if results["size"] else ""
    blocks = [f"# {_plain(results['title'] + size)}", results["note"], _LEGEND]
    blocks += [_plain(note) for note in results["missing"]]
    for table in results["tables"]:
        blocks += [f"## {_plain(table['title'])}", _grid(_table_rows(table)), table["note"]]
    blocks += ["## Data and models", _grid(_step_rows(results["steps"]))]
    blocks.append("\n".join(f"- {_plain(line)}" for line in results["credits"]))
    blocks.append(f"Made by cmtrees {results['release']}. The JSON file holds every setting.")
    return "\n\n".join(block.strip() for block in blocks if block.strip()) + "\n"


def _plain(text: str) -> str:
    return _MARK_UP.sub(r"\\\g<0>", " ".join(text.split()))


def _grid(rows: Iterable[Sequence[str]]) -> str:
    header, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))


def _table_rows(table: Results) -> Iterator[list[str]]:
    """Where the paper has a figure for a column, its own column stands beside ours."""
    header = [""]
    body = [[_plain(row["name"])] for row in table["rows"]]
    for index, name in enumerate(table["columns"]):
        cells = [row["cells"][index] for row in table["rows"]]
        has_published = any(cell["published"] for cell in cells)
        header += [_plain(name), *["Paper"] * has_published]
        for row, cell in zip(body, cells, strict=True):
            row += [_figure(cell), *[_published(cell["published"])] * has_published]
    yield from (header, *body)


def _figure(cell: Results) -> str:
    if "missing" in cell:
        return cell["missing"]
    if "whole" in cell:
        return f"{cell['part']:,} of {cell['whole']:,}"
    if isinstance(cell["value"], int):
        return f"{cell['value']:,}"
    if cell.keys().isdisjoint(("interval", "sd")):
        return f"{cell['value']:#.3g}"
    if "interval" not in cell:
        return f"{cell['value']:.2f} ± {cell['sd']:.2f}"
    spread = "" if cell.get("sd") is None else f" ± {cell['sd']:.1f}"
    return "{:.1f}{} [{:.1f}, {:.1f}]".format(cell["value"], spread, *cell["interval"])


def _published(figure: Results | None) -> str:
    if figure is None:
        return ""
    value = figure["value"]
    text = f"{value:,.0f}" if value > 100 else f"{value:.2f}"
    return text if figure["sd"] is None else f"{text} ± {figure['sd']:.2f}"


def _step_rows(steps: Sequence[Results]) -> Iterator[list[str]]:
    yield ["Step", "Result", "Left out", "Folder in steps/"]
    for step in steps:
        notes = step["result"]
        if notes is None or step["kind"] in ("scores", "statistics", "mixing"):
            continue
        facts = [f"{notes[name]:,} {name}" for name in ("pairs", "trees") if name in notes]
        for name, score in (("dev_f1", "F1"), ("dev_uas", "UAS")):
            facts += [f"dev {score} {notes[name]:.1f}"] if name in notes else []
        left_out = [f"{reason}: {count:,}" for reason, count in notes.get("left_out", {}).items()]
        yield [_plain(step["title"]), ", ".join(facts), _plain("; ".join(left_out)), step["name"]]
