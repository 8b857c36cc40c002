"""Settings for a process that is ours: the command and its workers, never a caller's program."""

import os

_WORKER = "CMTREES_WORKER"


def limit_kernel_caches() -> None:
    """Call it before any model runs, as the limits are read only once.

    oneDNN keeps compiled kernels for each shape of batch, and ours seldom repeat. At their
    default sizes, its two caches take much memory and slow every allocation.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


def number_worker(number: int) -> None:
    os.environ[_WORKER] = str(number)


def worker_number() -> int:
    return int(os.environ.get(_WORKER, 0))
