"""The `cmtrees` command."""

import io
import sys

import typer

from cmtrees.cli.align import align
from cmtrees.cli.console import report_error
from cmtrees.cli.convert_deps import convert_deps
from cmtrees.cli.corpus import corpus
from cmtrees.cli.draw import draw
from cmtrees.cli.evaluate import evaluate
from cmtrees.cli.experiment import experiment
from cmtrees.cli.generate import generate
from cmtrees.cli.parse import parse
from cmtrees.cli.project import project
from cmtrees.cli.serve import serve
from cmtrees.cli.stats import stats
from cmtrees.cli.train import train
from cmtrees.core.errors import CmtreesError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(generate)
app.command()(align)
app.command()(project)
app.command()(convert_deps)
app.add_typer(train, name="train")
app.command()(parse)
app.command()(evaluate)
app.command()(stats)
app.command()(draw)
app.add_typer(corpus, name="corpus")
app.command()(experiment)
app.command()(serve)


@app.callback()
def cmtrees() -> None:
    """Generate, parse and score syntax trees of code-mixed language."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        app(prog_name="cmtrees")
    except (CmtreesError, OSError) as error:
        report_error(str(error))
        sys.exit(1)
