import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from cmtrees.cli.main import main

# Read once, as some tests point the variable elsewhere.
SHARED_DATA = os.environ.get("CMTREES_DATA")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public data sets. A mistyped path fails, so that it cannot pass for a run."""
    if not SHARED_DATA:
        pytest.skip("CMTREES_DATA names no folder of public data sets")
    assert Path(SHARED_DATA).is_dir(), f"CMTREES_DATA is {SHARED_DATA}, which is not a folder"
    return Path(SHARED_DATA).resolve()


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
