"""The `--report` option of `evaluate` and `stats`."""

from pathlib import Path

from cmtrees.cli.console import console
from cmtrees.core.errors import InputError
from cmtrees.core.formats.files import format_suffix
from cmtrees.core.output import open_output


def check_report_path(path: Path | None) -> None:
    """`stats --report a.trees b.trees` must not write the page over the first corpus."""
    if path and path.is_file() and format_suffix(path) not in (".html", ".htm"):
        cause = "the report would replace this file"
        raise InputError(path, None, cause, "Give --report a name that ends in .html")


def write_report(path: Path, page: str) -> None:
    with open_output(path) as stream:
        stream.write(page)
    if str(path) != "-":
        console.print(f"Wrote {path}; open it in a browser.")
