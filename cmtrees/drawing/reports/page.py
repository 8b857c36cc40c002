"""The frame of a report, and its tables. Every function escapes the text that it is given."""

import base64
import hashlib
import html
from collections.abc import Iterable, Sequence
from importlib.resources import files

from cmtrees.drawing.text import visible


def escape(text: object) -> str:
    return html.escape(visible(str(text)))


def asset(name: str) -> str:
    return files("cmtrees.drawing.reports").joinpath(name).read_text(encoding="utf-8")


def page(title: str, subtitle: str, sections: Iterable[str], *, script: str = "") -> str:
    """The page's own policy lets it load nothing, and run no script but ours."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    body = "\n".join(sections)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title>
<style>{asset("report.css")}</style>
</head>
<body>
<h1>{escape(title)}</h1>
{note(subtitle)}
{body}
{f"<script>{script}</script>" if script else ""}
</body>
</html>
"""


def note(text: str, kind: str = "note") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def section(title: str, cards: Iterable[str]) -> str:
    """Nothing, if there are no cards."""
    body = "".join(cards)
    return body and f'<h2>{escape(title)}</h2><div class="cards">{body}</div>'


def card(title: str, explanation: str, markup: str, *, wide: bool = False) -> str:
    return (
        f'<section class="card{" wide" if wide else ""}"><h3>{escape(title)}</h3>'
        f"{note(explanation)}{markup}</section>"
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]], *, labels: int = 1) -> str:
    """The first `labels` columns are set left, and the figures after them right."""

    def line(tag: str, row: Sequence[object]) -> str:
        starts = [f"<{tag}>"] * labels + [f'<{tag} class="figure">'] * (len(row) - labels)
        cells = (f"{start}{figure(cell)}</{tag}>" for start, cell in zip(starts, row, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    return f"<table>{line('th', header)}{''.join(line('td', row) for row in rows)}</table>"


def figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "–" if value is None else escape(value)
