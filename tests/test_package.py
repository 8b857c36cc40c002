import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import typer

import cmtrees
from cmtrees.cli.main import app

ROOT = Path(__file__).parents[1]


def test_every_public_name_resolves_and_is_documented():
    manual = (ROOT / "docs" / "api.md").read_text()
    for name in cmtrees.__all__:
        assert getattr(cmtrees, name).__name__ == name
        assert f"`{name}" in manual


def test_the_single_steps_are_where_the_manual_says():
    manual = (ROOT / "docs" / "api.md").read_text()
    rows = re.findall(r"^\| `(cmtrees\.[\w.]+)` \| (.*?) \|", manual, re.M)
    named = {}
    for module, names in rows:
        named.setdefault(module, set()).update(re.findall(r"`(\w+)`", names))
    assert named == {
        f"cmtrees.{short}": set(import_module(f"cmtrees.{short}").__all__)
        for short in ("steps", "training", "drawing", "experiments")
    }


def test_the_manuals_links_lead_somewhere():
    patterns = ("*.md", "docs/*.md", "parsers/models/*/*.md", "cmtrees/*/*.md", "generators/*/*.md")
    for page in (page for pattern in patterns for page in ROOT.glob(pattern)):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / (target or page.name)
            assert path.exists(), (page, target)
            titles = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in titles], page


def test_every_option_that_is_named_exists():
    def options(command):
        yield from (name for one in command.params for name in (*one.opts, *one.secondary_opts))
        for inner in getattr(command, "commands", {}).values():
            yield from options(inner)

    known = {*options(typer.main.get_command(app)), "--help"}
    of_others = {"--posts", "--lang", "--level", "--memory-limit"}
    for folder in ("docs", "cmtrees", "converters", "corpora", "generators", "parsers"):
        for path in (one for end in ("md", "py") for one in (ROOT / folder).rglob(f"*.{end}")):
            named = re.findall(r"(?<![\w-])--[a-z]+(?:-[a-z]+)*(?![a-z-])", path.read_text())
            assert not set(named) - known - of_others, path


def test_the_manuals_example_runs(capsys):
    manual = (ROOT / "docs" / "api.md").read_text()
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    assert "/hi" in capsys.readouterr().out


def test_a_tree_draws_itself_and_loads_the_drawing_code_only_then():
    code = (
        "import sys; from cmtrees.core.trees import Tree; tree = Tree('NN', word='tea'); "
        "assert 'cmtrees.drawing' not in sys.modules; assert '<svg' in tree._repr_svg_()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
