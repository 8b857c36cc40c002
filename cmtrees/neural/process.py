"""Settings for a process that is ours: the command and its workers, never a caller's program."""

import atexit
import gc
import os
from functools import cache

_WORKER = "CMTREES_WORKER"
_KERNELS = "ONEDNN_PRIMITIVE_CACHE_CAPACITY"
_IS_LIMITED_BY_USER = _KERNELS in os.environ


def limit_kernel_caches() -> None:
    """Call it before any model runs, as the limits are read only once.

    oneDNN keeps compiled kernels for each shape of batch, and ours seldom repeat. Kept kernels
    lie scattered over the heap, whose gaps then cannot be reused.
    """
    os.environ.setdefault(_KERNELS, "0")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


def keep_kernels_for_training() -> None:
    """Only training gains from kept kernels."""
    if not _IS_LIMITED_BY_USER:
        os.environ[_KERNELS] = "128"


@cache
def collect_garbage_seldom() -> None:
    """torch brings so many objects that going over them takes half of a short command's time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def become_worker(number: int) -> None:
    """The workers share the cores among them, so each has one thread."""
    os.environ["OMP_NUM_THREADS"] = "1"
    os.environ[_WORKER] = str(number)


def worker_number() -> int:
    return int(os.environ.get(_WORKER, 0))
