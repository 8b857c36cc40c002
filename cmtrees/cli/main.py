"""The `cmtrees` command."""

import io
import re
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from cmtrees.cli.align import align
from cmtrees.cli.console import report_error
from cmtrees.cli.convert_deps import convert_deps
from cmtrees.cli.corpus import corpus
from cmtrees.cli.draw import draw
from cmtrees.cli.evaluate import evaluate
from cmtrees.cli.experiment import experiment
from cmtrees.cli.explain import explain
from cmtrees.cli.generate import generate
from cmtrees.cli.normalize import normalize
from cmtrees.cli.parse import parse
from cmtrees.cli.paths import guarded
from cmtrees.cli.profile import profile
from cmtrees.cli.project import project
from cmtrees.cli.safeguards import safeguards
from cmtrees.cli.search import search
from cmtrees.cli.serve import serve
from cmtrees.cli.stats import stats
from cmtrees.cli.train import train
from cmtrees.core.errors import OUT_OF_MEMORY, CmtreesError, is_out_of_memory
from cmtrees.io.output import write_text
from cmtrees.neural.process import collect_garbage_seldom, limit_kernel_caches


def _spelled_with_z(name: str) -> str:
    """Every option and command that is spelled with -ise also takes -ize, and the reverse."""
    return re.sub(r"is(?=(e[dr]?|ing|ation)s?\b)", "iz", name)


app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"token_normalize_func": _spelled_with_z},
)
app.command()(generate)
app.command()(safeguards)
app.command()(explain)
app.command()(align)
app.command()(project)
app.command()(profile)
app.command()(convert_deps)
app.add_typer(train, name="train")
app.command()(parse)
app.command()(normalize)
app.command()(evaluate)
app.command()(stats)
app.command()(search)
app.command()(draw)
app.add_typer(corpus, name="corpus")
app.command()(experiment)
app.command()(serve)


def _guard_commands(group: typer.Typer) -> None:
    for command in group.registered_commands:
        command.callback = command.callback and guarded(command.callback)
    for inner in group.registered_groups:
        if inner.typer_instance:
            _guard_commands(inner.typer_instance)


_guard_commands(app)


def _print_version(wanted: bool) -> None:
    if wanted:
        write_text(None, f"cmtrees {version('cmtrees')}\n")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
]


@app.callback()
def cmtrees(_: Version = False) -> None:
    """Generate, parse and score syntax trees of code-mixed language."""


def main() -> None:
    limit_kernel_caches()
    collect_garbage_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        app(prog_name="cmtrees")
    except (CmtreesError, OSError) as error:
        report_error(str(error))
        sys.exit(1)
    except (MemoryError, RuntimeError) as error:
        if not is_out_of_memory(error):
            raise
        report_error(OUT_OF_MEMORY)
        sys.exit(1)
