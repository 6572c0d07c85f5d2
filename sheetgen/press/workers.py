"""Running batches in other processes, none of which outlives the run."""

import contextlib
import gc
import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from sheetgen.problems import InputError

BatchT = TypeVar("BatchT")
ResultT = TypeVar("ResultT")

# A worker grows by half a megabyte a batch, outside Python's heap, so each is replaced after this many.
_BATCHES_A_WORKER = 24
_INTERRUPTS = {signal.SIGINT, signal.SIGTERM}


def in_parallel(
    work: Callable[[BatchT], ResultT], batches: Sequence[BatchT], jobs: int
) -> Iterator[tuple[int, ResultT]]:
    """Yields each result as it is ready, with its batch's position. Close the iterator to stop the work."""
    # A pool's own max_tasks_per_child can hang, so workers are replaced by starting a new pool.
    batches_a_pool = jobs * _BATCHES_A_WORKER
    for start in range(0, len(batches), batches_a_pool):
        yield from _run_pool(work, batches[start : start + batches_a_pool], start, jobs)


def _run_pool(
    work: Callable[[BatchT], ResultT], batches: Sequence[BatchT], first_position: int, jobs: int
) -> Iterator[tuple[int, ResultT]]:
    # Spawn is what macOS and Windows do, and forking a process that has loaded Pango is unsafe.
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory(prefix="sheetgen-", ignore_cleanup_errors=True) as scratch:
        pool = ProcessPoolExecutor(min(jobs, len(batches)), context, _start_worker, (scratch,))
        try:
            positions = {}
            with _interrupts_held():
                for position, batch in enumerate(batches, first_position):
                    positions[pool.submit(work, batch)] = position
            for future in as_completed(positions):
                yield positions.pop(future), future.result()
        except BrokenProcessPool:
            raise InputError(
                "a worker process was killed, perhaps for lack of memory. Try again, or use --jobs 1."
            ) from None
        finally:
            _kill_workers(pool)
            pool.shutdown()


def _kill_workers(pool: ProcessPoolExecutor) -> None:
    """Ends this pool's processes at once, and no others. A pool has a public way only from Python 3.14."""
    for worker in list(pool._processes.values()):
        worker.kill()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Holds back Ctrl-C and a request to stop, which would leave a worker half started.

    Workers inherit the hold, so that neither can reach them as they start.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(scratch: str) -> None:
    """Runs first in each worker. Its temporary files go in `scratch`, which the parent removes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _INTERRUPTS)
    tempfile.tempdir = scratch
    # Imports make much and free little. Layout collects its own garbage, after each batch.
    gc.disable()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
