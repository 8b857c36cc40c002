"""Where a model runs, and with how many threads. Imports torch."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import torch

from cmtrees.core.errors import CmtreesError
from cmtrees.neural.process import worker_number


@contextmanager
def keeping_threads(*, meanwhile: int | None = None) -> Iterator[None]:
    """Leave torch with the number of threads that the caller gave it."""
    threads = torch.get_num_threads()
    try:
        if meanwhile:
            torch.set_num_threads(meanwhile)
        yield
    finally:
        torch.set_num_threads(threads)


def map_on_threads(run: Callable[[Any], Any], batches: Sequence[Any]) -> list[Any]:
    """Give each of torch's threads whole batches.

    Threads that split a batch's sums change its rounding, so the output would depend on their
    number, and on that of the worker processes.
    """
    threads = min(torch.get_num_threads(), len(batches))
    with keeping_threads(meanwhile=1):
        if threads < 2:
            return list(map(run, batches))
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(run, batches))


def choose_device(name: str | torch.device | None = None) -> torch.device:
    """The named device, or else a GPU. Workers take a machine's GPUs by turns."""
    if name in (None, "auto"):
        found = torch.accelerator.is_available() and torch.accelerator.current_accelerator()
        # Some releases of torch get attention wrong on Apple's MPS, so it must be asked for.
        name = found.type if found and found.type != "mps" else "cpu"
    if name == "cuda" and worker_number() and torch.cuda.device_count():
        name = f"cuda:{worker_number() % torch.cuda.device_count()}"
    try:
        device = torch.device(name or "cpu")
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):
        raise CmtreesError(
            f"the device {str(name)!r} is not available here. Choose cpu, or cuda, cuda:N or mps "
            "on a machine that has one."
        ) from None
    return device
