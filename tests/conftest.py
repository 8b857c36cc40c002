import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from cmtrees.cli.main import main

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public data sets are not beside this checkout")
    return SHARED_DATA


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a scratch file, and give its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run the command line in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["cmtrees", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def editable():
    """Tokens from rows of form/UPOS/head/relation."""
    from cmtrees.generators.dependencies.conventions.tokens import EditableWord

    def make(text, language):
        rows = [row.split("/") for row in text.split()]
        tokens = [
            EditableWord(f, t, r, None, None if t == "PUNCT" else language) for f, t, _, r in rows
        ]
        for one, row in zip(tokens, rows, strict=True):
            one.head = tokens[int(row[2]) - 1] if row[2] != "0" else None
        return tokens

    return make
