"""Where a model runs, and with how many threads. Imports torch."""

from collections.abc import Iterator
from contextlib import contextmanager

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


def choose_device(name: str | torch.device | None = None) -> torch.device:
    """The named device, or else the accelerator. Workers take a machine's GPUs by turns."""
    if name in (None, "auto"):
        found = torch.accelerator.is_available() and torch.accelerator.current_accelerator()
        name = found.type if found else "cpu"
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
