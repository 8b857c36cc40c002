import re
import tomllib
from pathlib import Path

import pytest

import cmtrees

ROOT = Path(__file__).parents[1]
FOLDERS = ("generators", "converters", "parsers", "corpora")


def test_every_public_name_resolves_and_is_documented():
    manual = (ROOT / "docs" / "api.md").read_text()
    for name in cmtrees.__all__:
        assert getattr(cmtrees, name).__name__ == name
        assert f"`{name}" in manual


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {
        ".".join(("cmtrees", *path.parent.relative_to(ROOT).parts)).replace(
            "cmtrees.cmtrees", "cmtrees"
        )
        for folder in ("cmtrees", *FOLDERS)
        for path in (ROOT / folder).rglob("*.py")
    }
    assert found == set(listed)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_the_core_and_scoring(folder):
    source = "".join(path.read_text() for path in (ROOT / folder).rglob("*.py"))
    assert set(re.findall(r"from cmtrees\.(\w+)", source)) <= {"core", "scoring", folder}


def test_the_manuals_example_runs(capsys):
    manual = (ROOT / "docs" / "api.md").read_text()
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    assert "/hi" in capsys.readouterr().out
