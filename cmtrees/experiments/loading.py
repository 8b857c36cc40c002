"""Finding a recipe, and applying its size and the user's changes."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.validation import TomlFile, check_name, convert, within
from cmtrees.experiments.checking import build_recipe
from cmtrees.experiments.recipe import Recipe

_BUILT_IN = Path(__file__).parent / "recipes"


def recipe_path(name: PathLike) -> Path:
    """A file wins over a built-in recipe of the same name."""
    built_in = {path.stem: path for path in sorted(_BUILT_IN.glob("*.toml"))}
    if Path(name).is_file():
        return Path(name)
    if str(name) not in built_in:
        cure = f"Name a TOML file, or one of {', '.join(built_in)}"
        raise InputError(name, None, "there is no such recipe", cure)
    return built_in[str(name)]


def beside_recipes(name: str) -> Path:
    """A file of the user's, or else one that is kept with the built-in recipes."""
    return (
        _BUILT_IN / name if not Path(name).exists() and (_BUILT_IN / name).exists() else Path(name)
    )


def load_recipes(
    names: Sequence[PathLike], *, size: str | None = None, changes: Sequence[str] = ()
) -> list[Recipe]:
    """Recipes at `size`, by default each one's first.

    A change, such as `data.hi.k=3`, applies to every recipe that has its section.
    """
    recipes: list[Recipe] = []
    applied = set()
    for name in names:
        path = recipe_path(name)
        if path.stem in (recipe.name for recipe in recipes):
            raise CmtreesError(f"two recipes are named {path.stem}. Rename or leave out one.")
        file = TomlFile(path)
        settings = dict(file.settings)
        with file.blamed():
            with within("sizes"):
                sizes = convert(settings.pop("sizes", {}), dict[str, dict[str, Any]])
            chosen = size.lower() if size and size not in sizes else size or next(iter(sizes), None)
            if chosen is not None:
                check_name(chosen, sizes, "size")
                settings = _merged(settings, sizes[chosen])
        with _blaming(changes), file.blamed(overriding=("sizes", chosen or "")):
            applied |= {change for change in changes if _change(settings, change)}
            recipes.append(build_recipe(path.stem, chosen, settings))
    for change in changes:
        if change not in applied:
            section = change.partition("=")[0].rpartition(".")[0]
            raise CmtreesError(f"--set {change}: no recipe has the section {section}. Check it.")
    return recipes


@contextmanager
def _blaming(changes: Sequence[str]) -> Iterator[None]:
    """A value that the user has changed stands on no line of the file."""
    try:
        yield
    except InputError as error:
        place, _, cause = error.cause.partition(": ")
        for change in changes:
            if change.partition("=")[0].strip() == place.partition(",")[0]:
                raise CmtreesError(f"--set {change}: {cause}. {error.cure}.") from None
        raise


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_sections else value
    return merged


def _change(settings: dict[str, Any], change: str) -> bool:
    """Make the change if the recipe has its section."""
    key, equals, text = change.partition("=")
    if not equals:
        raise CmtreesError(f"--set {change} has no value. Write it as in data.hi.k=3.")
    *sections, name = key.strip().split(".")
    settings.setdefault("models", {})
    for section in sections:
        if not isinstance(settings.get(section), dict):
            return False
        settings = settings[section]
    try:
        settings[name] = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        settings[name] = text.strip()
    return True
