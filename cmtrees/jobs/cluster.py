"""The workers of a Dask cluster, behind the `dask` extra."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.jobs.workers import Workers, WorkersLostError, run_call

_CONNECT_SECONDS = 10


def _run_on_release(release: str, function: bytes, argument: bytes) -> bytes:
    if (own := version("cmtrees")) != release:
        raise WorkersLostError(
            f"a worker has cmtrees {own} where this machine has {release}, so their sentences "
            "would differ. Install the same release everywhere."
        )
    return run_call(function, argument)


class _Cluster:
    """Dask itself gives a dead worker's calls to another."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._release = version("cmtrees")

    def submit(self, function: bytes, argument: bytes) -> Callable[[], bytes]:
        with self._explaining_losses():
            future = self._client.submit(
                _run_on_release, self._release, function, argument, pure=False
            )

        def result() -> bytes:
            with self._explaining_losses():
                return future.result()

        return result

    def count(self) -> int:
        # Asked each time, because a queue such as SLURM's starts its workers one by one.
        with self._explaining_losses():
            return max(len(self._client.nthreads()), 1)

    @contextmanager
    def _explaining_losses(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except CmtreesError:
            raise
        except KilledWorker:
            raise WorkersLostError(
                "several workers died on the same pairs, most likely for want of memory. "
                "Raise their --memory-limit."
            ) from None
        except (Exception, CancelledError) as error:
            reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
            raise WorkersLostError(
                f"the cluster at {self._address} failed ({reason}). Check that its scheduler is "
                "running, and that it and the workers have cmtrees installed."
            ) from None


@contextmanager
def cluster_workers(address: str, report: Callable[[str], None]) -> Iterator[Workers]:
    """The workers of the scheduler at an address such as `tcp://node1:8786`."""
    if not address.strip():
        raise CmtreesError("--scheduler is empty. Give an address such as tcp://node1:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise CmtreesError(
            "Dask is not installed. Install it with: pip install 'cmtrees[dask]'"
        ) from None
    # Dask logs a traceback for each loss that it mends, or that we explain.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise WorkersLostError(
            f"no Dask scheduler answers at {address!r} ({error}). Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://node1:8786."
        ) from None
    with client:
        if not client.nthreads():
            report(f"The scheduler at {address} has no workers yet. Waiting for one.")
        yield _Cluster(client, address)
