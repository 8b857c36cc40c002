"""The `--report` and `--pcfg` options.

Either is easily taken for a flag, and `stats --pcfg a.trees b.trees` must not write over a corpus.
"""

import re
from contextlib import suppress
from pathlib import Path

from cmtrees.cli.console import console
from cmtrees.core.errors import InputError
from cmtrees.io.files import format_suffix, read_lines
from cmtrees.io.output import nothing_to_write, open_output, replaced_file, write_text

_RULE = re.compile(r"\S+ -> .* \[[0-9.]+\]")


def check_report_path(path: Path | None) -> None:
    if path and _holds_data(path) and format_suffix(path) not in (".html", ".htm"):
        cause = "the report would replace this file"
        raise InputError(path, None, cause, "Give --report a name that ends in .html")


def check_grammar_path(path: Path | None) -> None:
    if path and _holds_data(path) and format_suffix(path) not in (".pcfg", ".cfg"):
        with suppress(InputError):
            if _RULE.fullmatch(next(read_lines(path), (1, ""))[1]):
                return
        cause = "the PCFG would replace this file, which holds no grammar"
        raise InputError(path, None, cause, "Give --pcfg a name of its own, such as mixed.pcfg")


def _holds_data(path: Path) -> bool:
    return path.is_file() and replaced_file(path) is not None and path.stat().st_size > 0


def write_report(path: Path, page: str) -> None:
    write_text(path, page)
    if str(path) != "-":
        console.print(f"Wrote {path}; open it in a browser.")


def write_grammar(path: Path | None, rules: list[str]) -> None:
    if not rules:
        raise nothing_to_write("there is no tree to make a PCFG of", "Give a treebank", path)
    with open_output(path) as stream:
        stream.writelines(f"{rule}\n" for rule in rules)
