"""Settings for a process that is ours: the command and its workers, never a caller's program."""

import atexit
import gc
import os
from functools import cache

_WORKER = "CMTREES_WORKER"


def limit_kernel_caches(*, training: bool = False) -> None:
    """Call it before any model runs, as the limits are read only once.

    oneDNN keeps compiled kernels for each shape of batch, and ours seldom repeat. Kept kernels
    lie scattered over the heap, whose gaps then cannot be reused. Only training gains from them.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128" if training else "0")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


@cache
def collect_garbage_seldom() -> None:
    """torch brings so many objects that going over them takes half of a short command's time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def number_worker(number: int) -> None:
    os.environ[_WORKER] = str(number)


def worker_number() -> int:
    return int(os.environ.get(_WORKER, 0))
