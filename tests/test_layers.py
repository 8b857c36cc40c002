"""The shape of the source: which package may import which, and one name for one class."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("cmtrees", "converters", "corpora", "generators", "parsers")

# A package imports only itself and those in earlier rows. `cmtrees` is the list of public names.
LAYERS = (
    {"core"},
    {"languages"},
    {"io"},
    {"neural", "scoring"},
    {"converters", "corpora", "generators", "parsers"},
    {"drawing"},
    {"pipeline"},
    {"jobs"},
    {"experiments", "server", "steps", "training"},
    {"cmtrees"},
    {"cli"},
    {"__main__"},
)
ROWS = {package: row for row, packages in enumerate(LAYERS) for package in packages}


def sources(*folders):
    paths = sorted(path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in paths}


def module_name(path):
    return "cmtrees." + ".".join(path.with_suffix("").parts).removeprefix("cmtrees.")


def package_of(name):
    second = f"{name}.".split(".")[1]
    return second if second in ROWS else "cmtrees"


def imported_names(module, source):
    """Wherever they stand, and with those that `import_module` is given as text."""
    for node in ast.walk(source):
        match node:
            case ast.Import(names):
                yield from (one.name for one in names)
            case ast.ImportFrom(base, names, level):
                base = resolve_name("." * level + (base or ""), module.rpartition(".")[0])
                yield from (f"{base}.{one.name}" for one in names)
            case ast.Call(called, [ast.Constant(str(name)), *_]):
                if ast.unparse(called).endswith(("import_module", "__import__")):
                    yield name


def forbidden_imports(module, source):
    own = package_of(module)
    # A folder imported without `cmtrees.` would work in a checkout, and fail once installed.
    return [
        name
        for name in imported_names(module, source)
        if name.partition(".")[0] in FOLDERS
        and package_of(name) != own
        and (ROWS[package_of(name)] >= ROWS[own] or not name.startswith("cmtrees"))
    ]


def test_the_table_has_every_package():
    assert {module_name(path).split(".")[1] for path in sources(*FOLDERS)} == (
        ROWS.keys() - {"cmtrees"} | {"__init__"}
    )


def test_no_import_climbs_or_crosses_the_layers():
    found = {
        str(path): forbidden_imports(module_name(path), source)
        for path, source in sources(*FOLDERS).items()
    }
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("module", "code"),
    [
        ("cmtrees.core.trees", "def draw():\n from cmtrees.drawing import tree_svg"),
        ("cmtrees.core.trees", "if TYPE_CHECKING:\n import cmtrees.languages.loading"),
        ("cmtrees.core.trees", "from cmtrees import scoring"),
        ("cmtrees.core.trees", "from cmtrees import generate"),
        ("cmtrees.core.__init__", "from .. import drawing"),
        ("cmtrees.io.formats.links", "from ...scoring.links import score_links"),
        ("cmtrees.parsers.pat", "from cmtrees.converters import flatten"),
        ("cmtrees.corpora.splits", "importlib.import_module('cmtrees.generators')"),
        ("cmtrees.pipeline.stats", "from cmtrees.experiments import Experiment"),
        ("cmtrees.cli.parse", "from parsers import load_parser"),
    ],
)
def test_a_forbidden_import_is_found_in_any_form(module, code):
    assert forbidden_imports(module, ast.parse(code))


def circle_of_imports(modules):
    imported = {
        module: {
            other
            for name in imported_names(module, source)
            for other in (name, name.rpartition(".")[0])
            if other in modules
        }
        for module, source in modules.items()
    }
    try:
        TopologicalSorter(imported).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_core_has_no_circle_of_imports():
    modules = {module_name(path): source for path, source in sources("cmtrees/core").items()}
    assert circle_of_imports(modules) == []


@pytest.mark.parametrize("opening", ["def late():", "if TYPE_CHECKING:"])
def test_a_circle_is_found_in_any_form(opening):
    codes = {"core.a": "from core import b", "core.b": f"{opening}\n from core.a import name"}
    assert circle_of_imports({name: ast.parse(code) for name, code in codes.items()})


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path, source in sources(*FOLDERS, "scripts").items():
        for node in ast.walk(source):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(f"{path}:{node.lineno}")
    assert {name: found for name, found in places.items() if len(found) > 1} == {}
