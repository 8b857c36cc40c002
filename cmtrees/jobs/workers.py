"""Running calls in this process or in several, with the results in order."""

import multiprocessing
import pickle
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any, Protocol, TypeVar

from cmtrees.core.errors import OUT_OF_MEMORY, CmtreesError, is_out_of_memory
from cmtrees.neural.process import become_worker, collect_garbage_seldom, limit_kernel_caches

Result = TypeVar("Result")

_TRIES = 4


class WorkersLostError(CmtreesError):
    """The work stopped through no fault of its input or options, so it is worth resuming."""


class Workers(Protocol):
    def submit(self, function: bytes, argument: bytes) -> Callable[[], bytes]:
        """Start `run_call` somewhere, and give a function that waits for its result."""
        ...

    def count(self) -> int: ...


def map_in_order(
    workers: Workers | None, function: Callable[[Any], Result], arguments: Iterable[Any]
) -> Iterator[Result]:
    """Like `map`. It reads only a few arguments ahead for each worker, to bound memory."""
    if workers is None:
        yield from map(function, arguments)
        return
    packed = pickle.dumps(function)
    waiting: deque[Callable[[], bytes]] = deque()
    for argument in arguments:
        waiting.append(workers.submit(packed, pickle.dumps(argument)))
        while len(waiting) > 2 * workers.count():
            yield _unpack(waiting.popleft()())
    while waiting:
        yield _unpack(waiting.popleft()())


# Unpacked anew for each call, a job would be a new key to every cache of its language and models.
_function = lru_cache(maxsize=2)(pickle.loads)


def run_call(function: bytes, argument: bytes) -> bytes:
    limit_kernel_caches()
    collect_garbage_seldom()
    try:
        return pickle.dumps(_function(function)(pickle.loads(argument)))
    except CmtreesError as error:
        return pickle.dumps(error)
    except Exception as error:
        if is_out_of_memory(error):
            return pickle.dumps(WorkersLostError(f"in a worker, {OUT_OF_MEMORY}"))
        return pickle.dumps(RuntimeError(f"a worker failed:\n{traceback.format_exc()}"))


def _unpack(packed: bytes) -> Any:
    if isinstance(result := pickle.loads(packed), Exception):
        raise result
    return result


def _serve(connection: Connection, number: int) -> None:
    become_worker(number)
    # Ctrl-C reaches every process of the terminal, and the parent alone decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            connection.send_bytes(run_call(*connection.recv()))


class _LocalWorker:
    """A process that starts when it is first needed, and again if it dies.

    The standard pool and loky's hang if a worker is killed while it writes its result, and their
    workers outlive a killed parent. With a pipe of its own, each end sees the other's death.
    """

    def __init__(self, number: int) -> None:
        self._number = number
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call(self, function: bytes, argument: bytes) -> bytes:
        for _ in range(_TRIES):
            process, connection = self._start()
            try:
                connection.send((function, argument))
                return connection.recv_bytes()
            except (EOFError, OSError):
                self._running = None
                connection.close()
                process.kill()
                process.join()
        raise WorkersLostError(
            f"a worker died {_TRIES} times on the same sentences (status {process.exitcode}), most "
            "likely for want of memory. Give fewer --jobs."
        )

    def _start(self) -> tuple[BaseProcess, Connection]:
        with self._lock:
            if self._closed:
                raise WorkersLostError("the workers were stopped.")
            if self._running is None:
                # A fork would inherit the locks of other threads, and cannot use CUDA.
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(
                        target=_serve, args=(theirs, self._number), daemon=True
                    )
                    process.start()
                self._running = process, ours
            return self._running

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if running := self._running:
                running[0].kill()
                running[0].join()


class LocalWorkers:
    """Up to `jobs` processes on this machine."""

    def __init__(self, jobs: int) -> None:
        self._all = [_LocalWorker(number) for number in range(jobs)]
        self._threads = ThreadPoolExecutor(jobs)
        # The last one used has its models loaded.
        self._idle: LifoQueue[_LocalWorker] = LifoQueue()
        for worker in self._all:
            self._idle.put(worker)

    def submit(self, function: bytes, argument: bytes) -> Callable[[], bytes]:
        return self._threads.submit(self._call, function, argument).result

    def _call(self, function: bytes, argument: bytes) -> bytes:
        worker = self._idle.get()
        try:
            return worker.call(function, argument)
        finally:
            self._idle.put(worker)

    def count(self) -> int:
        return len(self._all)

    def close(self) -> None:
        for worker in self._all:
            worker.close()
        self._threads.shutdown(cancel_futures=True)
