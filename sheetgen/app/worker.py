"""A process that stays warm between jobs, so that slow work waits for no imports and holds up no page."""

import contextlib
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

from sheetgen.problems import InputError

ResultT = TypeVar("ResultT")

# Layout leaks a little outside Python's heap, so a process is replaced after this many jobs.
_JOBS_A_PROCESS = 100
_DIED = "the work was stopped, perhaps for lack of memory. Try again, or choose less."


class Worker:
    """Runs one job at a time in another process, which is replaced if it dies. `warm_up` runs there first."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None
        self._jobs = 0
        self._is_closed = False

    def start(self) -> None:
        """Starts the process ahead of the first job."""
        with self._lock:
            self._connection()

    def run(self, folder: Path, job: Callable[..., ResultT], *arguments: object) -> ResultT:
        """Calls the job with `folder` as its working folder. An InputError is raised again here."""
        with self._lock:
            try:
                answer = self._ask(folder, job, arguments)
            except (EOFError, OSError):
                self._stop()
                raise InputError(_DIED) from None
            self._jobs += 1
            if self._jobs >= _JOBS_A_PROCESS:
                self._stop()
                self._connection()
        if isinstance(answer, Exception):
            raise answer
        result: ResultT = answer
        return result

    def close(self) -> None:
        """Ends the process, in the middle of a job if need be."""
        self._is_closed = True
        if running := self._running:
            running[0].kill()
            running[0].join()

    def _ask(self, *job: object) -> Any:
        connection = self._connection()
        connection.send(job)
        return connection.recv()

    def _connection(self) -> Connection:
        if self._is_closed:
            raise InputError("sheetgen is stopping.")
        if self._running and not self._running[0].is_alive():
            self._stop()
        if self._running is None:
            # Forking a process that has threads is unsafe.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._warm_up), daemon=True)
            process.start()
            theirs.close()
            self._running = (process, ours)
            self._jobs = 0
        return self._running[1]

    def _stop(self) -> None:
        if self._running:
            process, connection = self._running
            process.kill()
            process.join()
            connection.close()
            self._running = None


def _serve(connection: Connection, warm_up: Callable[[], object]) -> None:
    """The life of the other process. It ends when the app does, as that closes the connection."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warm_up()
    with contextlib.suppress(EOFError, OSError):
        while True:
            folder, job, arguments = connection.recv()
            connection.send(_outcome(folder, job, arguments))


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
