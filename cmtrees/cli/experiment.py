"""`cmtrees experiment`: a paper's tables from a recipe."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS, WRITES_RESULTS
from cmtrees.core.errors import CmtreesError
from cmtrees.io.output import write_text
from cmtrees.neural.process import keep_kernels_for_training

if TYPE_CHECKING:
    from cmtrees.experiments import Experiment


def experiment(
    recipes: Annotated[list[str], READS, typer.Argument(help="A built-in recipe, or a TOML file.")],
    size: Annotated[
        str | None, typer.Option(help="quick, cpu or paper.", show_default="the recipe's first")
    ] = None,
    output: Annotated[
        Path,
        WRITES_RESULTS,
        typer.Option("--output", "-o", help="The folder for the results and the steps."),
    ] = Path("experiments"),
    tables: Annotated[
        list[str] | None, typer.Option("--table", help="Run only this table. May be given again.")
    ] = None,
    targets: Annotated[
        list[str] | None,
        typer.Option("--build", help="Build this model of the recipe, and no table."),
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting: data.hi.k=3."),
    ] = None,
    data: options.DataFolder = None,
    device: options.Device = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Fetch the corpora and list the steps, but run none.")
    ] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print the recipe, to copy and change.")
    ] = False,
) -> None:
    """Run recipes, and write their tables as Markdown and JSON. Run it again to resume."""
    from cmtrees.core.validation import check_name
    from cmtrees.experiments import Experiment, build_target, load_recipes
    from cmtrees.experiments.loading import recipe_path
    from cmtrees.io.files import read_lines

    if show:
        lines = [line for name in recipes for _, line in read_lines(recipe_path(name))]
        write_text(None, "\n".join(lines) + "\n")
        return
    keep_kernels_for_training()
    loaded = load_recipes(recipes, size=size, changes=changes or ())
    if targets:
        if tables or dry_run or len(loaded) > 1:
            raise CmtreesError("--build takes one recipe. Leave out --table, --dry-run and others.")
        for name in targets:
            folder = build_target(
                loaded[0], name, output, data=data, device=device, report=console.print
            )
            write_text(None, f"{folder}\n")
        return
    for name in tables or ():
        check_name(name, [table.name for recipe in loaded for table in recipe.tables], "table")
    # All are planned before any is run, so that the last one's faults are found at once.
    experiments = [Experiment(one, output, data=data, report=console.print) for one in loaded]
    for one in experiments:
        if dry_run:
            _list_steps(one, tables or None)
        elif not tables or any(table.name in tables for table in one.recipe.tables):
            one.run(tables=tables or None, device=device)
            write_text(None, f"{one.markdown_file}\n{one.json_file}\n")


def _list_steps(experiment: "Experiment", tables: list[str] | None) -> None:
    steps = experiment.steps(tables)
    for step in steps:
        state = "done" if experiment.is_done(step) else "to do"
        write_text(None, f"{state:<7}{step.name:<25}{step.title}\n")
    pending = [step for step in steps if not experiment.is_done(step)]
    trainings = [step.settings["setup"].training for step in pending if step.kind == "model"]
    limits = [training.max_minutes for training in trainings if training.max_minutes]
    which = "" if len(limits) == len(trainings) else f" of which {len(limits)} are"
    bound = f",{which} limited to {sum(limits):g} minutes in all" if limits else ""
    console.print(
        f"{experiment.recipe.name}: {len(pending)} of {len(steps)} steps to do; "
        f"{len(trainings)} are trainings{bound}."
    )
