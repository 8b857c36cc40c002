"""Progress bars on standard error, shown only in a terminal."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn


def is_first_process() -> bool:
    """Of the processes that train on several devices, only the first speaks."""
    return os.environ.get("RANK", "0") == "0"


@contextmanager
def progress_bar(
    title: str, total: float | None, *, hidden: bool = False
) -> Iterator[Callable[[float], None]]:
    """Gives the function that advances the bar. Without a total, it shows a count."""
    console = Console(stderr=True)
    done = TaskProgressColumn(text_format_no_percentage="{task.completed:,}")
    with Progress(
        *(title, BarColumn(), done, TimeElapsedColumn()),
        console=console,
        transient=True,
        disable=hidden or not console.is_terminal or not is_first_process(),
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda amount: bar.advance(task, amount)
