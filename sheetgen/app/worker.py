"""A process that stays warm between jobs, so that slow work waits for no imports and holds up no page."""

import contextlib
import gc
import itertools
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from sheetgen.problems import InputError

ResultT = TypeVar("ResultT")

# Layout leaks a little outside Python's heap, so a process is replaced after this many jobs.
_JOBS_A_PROCESS = 100
# A job makes many objects and little garbage, so that is collected between jobs, while nobody waits.
_OBJECTS_A_COLLECTION = 1_000_000
_PAUSE_SECONDS = 0.5
_MOST_JOBS_A_COLLECTION = 15
_DIED = "the work was stopped, perhaps for lack of memory. Try again, or choose less."


class Worker:
    """Runs one job at a time in another process, which is replaced if it dies.

    A process that starts ahead of its first job calls `warm_up` meanwhile.
    """

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._lock = threading.Lock()
        self._running: _Process | None = None
        self._successor: _Process | None = None
        self._job: Callable[..., object] | None = None
        self._is_closed = False

    def start(self) -> None:
        """Starts the process ahead of the first job."""
        with self._lock:
            if self._running is None:
                self._running = self._new_process(self._warm_up)

    def run(self, folder: Path, job: Callable[..., ResultT], *arguments: object) -> ResultT:
        """Calls the job with `folder` as its working folder. An InputError is raised again here."""
        with self._lock:
            process = self._best_process()
            self._job = job
            try:
                answer = process.ask(folder, job, arguments)
            except (EOFError, OSError):
                process.stop()
                raise InputError(_DIED) from None
            finally:
                self._job = None
            if process.jobs >= _JOBS_A_PROCESS and self._successor is None:
                self._successor = self._new_process(self._warm_up)
        if isinstance(answer, Exception):
            raise answer
        result: ResultT = answer
        return result

    def cancel(self, job: Callable[..., object]) -> None:
        """Ends the process if it is in the middle of that job, whose `run` then raises InputError."""
        process = self._running
        if process and self._job is job:
            process.kill()

    def close(self) -> None:
        """Ends the process, in the middle of a job if need be."""
        self._is_closed = True
        for process in (self._running, self._successor):
            if process:
                process.stop()

    def _best_process(self) -> "_Process":
        """An old process goes on working until its successor is warm."""
        if self._successor and self._successor.has_started():
            if self._running:
                self._running.stop()
            self._running, self._successor = self._successor, None
        if self._running and not self._running.is_alive():
            self._running.stop()
            self._running = None
        if self._running is None:
            self._running = self._new_process(None)
        return self._running

    def _new_process(self, warm_up: Callable[[], object] | None) -> "_Process":
        if self._is_closed:
            raise InputError("sheetgen is stopping.")
        return _Process(warm_up)


class _Process:
    """One process, with a temporary folder of its own, as it has no chance to tidy up when it is stopped."""

    def __init__(self, warm_up: Callable[[], object] | None) -> None:
        self.jobs = 0
        self._scratch = tempfile.mkdtemp(prefix="sheetgen-")
        # Forking a process that has threads is unsafe.
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, warm_up, self._scratch), daemon=True)
        self._process.start()
        theirs.close()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def has_started(self) -> bool:
        """Whether its warming up is over, well or not. Ask only before its first job."""
        return not self.is_alive() or self._connection.poll()

    def ask(self, *job: object) -> Any:
        if self.jobs == 0:
            # Its word that it is ready.
            self._connection.recv()
        self.jobs += 1
        self._connection.send(job)
        return self._connection.recv()

    def kill(self) -> None:
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.join()
        shutil.rmtree(self._scratch, ignore_errors=True)


def _serve(connection: Connection, warm_up: Callable[[], object] | None, scratch: str) -> None:
    """The life of the other process. It ends when the app does, as that closes the connection."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    if warm_up:
        warm_up()
        # What is loaded by now stays, so no collection need look at it.
        gc.freeze()
    with contextlib.suppress(EOFError, OSError):
        connection.send("ready")
        for jobs in itertools.count(1):
            folder, job, arguments = connection.recv()
            connection.send(_outcome(folder, job, arguments))
            # The job's own garbage goes at once. A full collection takes longer, and waits for a pause.
            gc.collect(0)
            if jobs % _MOST_JOBS_A_COLLECTION == 0 or not connection.poll(_PAUSE_SECONDS):
                gc.collect()
    shutil.rmtree(scratch, ignore_errors=True)


def _outcome(folder: Path, job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        os.chdir(folder)
        return job(*arguments)
    except InputError as error:
        return error
    except OSError as error:
        return InputError(f"cannot use {error.filename or folder}: {error.strerror}. Check that it is there.")
    except Exception:
        return RuntimeError(traceback.format_exc())
