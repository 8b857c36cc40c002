"""Building one of a recipe's models, with no table."""

from pathlib import Path

from cmtrees.core.errors import PathLike
from cmtrees.core.validation import check_name, within
from cmtrees.experiments.planning import Planner
from cmtrees.experiments.recipe import Recipe
from cmtrees.experiments.steps import Report, Store, in_order


def build_target(
    recipe: Recipe,
    name: str,
    folder: PathLike,
    *,
    data: PathLike | None = None,
    device: str | None = None,
    report: Report = lambda message: None,
) -> Path:
    """Do the steps that a parser, a language or the student needs, and give its folder."""
    check_name(name, recipe.targets, "target")
    store = Store(Path(folder, "steps"))
    with within(recipe.name):
        target = Planner(recipe, data, report).target(name)
    steps = in_order([target])
    store.run_all(steps, steps, device, report)
    return store.folder(target)
