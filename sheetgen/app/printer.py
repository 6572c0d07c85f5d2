"""The one print job of a running app. It has a process of its own, so that it can be stopped at once."""

import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Literal

from sheetgen import files
from sheetgen.api.printing import OUTPUT_FOLDER, Printed, Report
from sheetgen.problems import InputError, Problem

Work = Callable[[Report, Callable[[], None]], Printed]
"""It reports its progress, and calls the second function before it replaces any file."""

_DIED = "the printing was stopped, perhaps for lack of memory. Try again, or choose less."
_FAULT = "sheetgen has hit a fault of its own. Your files are as they were."
_MAY_I_WRITE = "may I write?"


@dataclass
class Job:
    """A print job, as far as it has come."""

    root: Path
    process: BaseProcess
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    progress: tuple[str, int, int] = ("", 0, 0)
    problems: tuple[Problem, ...] = ()
    is_writing: bool = False
    is_cancelled: bool = False
    ended: threading.Event = field(default_factory=threading.Event)


class Printer:
    """Runs one job at a time, and remembers what the last good one of each project made."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self.printed: dict[Path, Printed] = {}
        self._lock = threading.Lock()

    def start(self, root: Path, work: Work) -> None:
        """Starts the work with `root` as its working folder. Raises InputError if a job is running."""
        with self._lock:
            if self.job and self.job.state == "running":
                raise InputError("something is being printed already. Wait for it, or cancel it.")
            # Forking a process that has threads is unsafe.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_do, args=(theirs, root, work), daemon=True)
            process.start()
            theirs.close()
            self.job = Job(root, process)
            threading.Thread(target=self._follow, args=(self.job, ours), daemon=True).start()

    def cancel(self) -> None:
        """Stops the job and waits for its end. One that is already putting its files in place may finish."""
        with self._lock:
            job = self.job
            if job is None or job.state != "running":
                return
            if not job.is_writing:
                job.is_cancelled = True
                job.process.kill()
        job.ended.wait()

    def _follow(self, job: Job, connection: Connection) -> None:
        try:
            with connection:
                result = self._result_of(job, connection)
        except (EOFError, OSError):
            result = InputError(_DIED)
        if isinstance(result, RuntimeError):
            logging.getLogger(__name__).error("%s", result)
            result = InputError(_FAULT)
        with self._lock:
            job.process.kill()
            job.process.join()
            if isinstance(result, Printed):
                self.printed[job.root] = result
                job.state = "done"
            else:
                files.remove_staged(job.root / OUTPUT_FOLDER, job.process.pid or 0)
                job.problems = () if job.is_cancelled else result.problems
                job.state = "cancelled" if job.is_cancelled else "failed"
        job.ended.set()

    def _result_of(self, job: Job, connection: Connection) -> Printed | InputError | RuntimeError:
        while True:
            message = connection.recv()
            if isinstance(message, Printed | InputError | RuntimeError):
                return message
            if message != _MAY_I_WRITE:
                job.progress = message
                continue
            with self._lock:
                if not job.is_cancelled:
                    job.is_writing = True
                    connection.send(True)


def _do(connection: Connection, root: Path, work: Work) -> None:
    """The life of the other process."""

    def wait_for_leave() -> None:
        connection.send(_MAY_I_WRITE)
        connection.recv()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        os.chdir(root)
        connection.send(work(lambda *progress: connection.send(progress), wait_for_leave))
    except InputError as error:
        connection.send(error)
    except (EOFError, BrokenPipeError):
        return  # The app has gone.
    except Exception:
        connection.send(RuntimeError(traceback.format_exc()))
