import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sheetgen.app.worker import Worker
from sheetgen.problems import InputError


def test_a_worker_stays_warm_and_is_replaced_when_it_dies(tmp_path):
    worker = Worker(os.getpid)
    try:
        first = worker.run(tmp_path, os.getpid)
        assert worker.run(tmp_path, Path.cwd) == tmp_path
        assert worker.run(tmp_path, os.getpid) == first
        with pytest.raises(InputError, match="was stopped"):
            worker.run(tmp_path, os._exit, 1)
        assert worker.run(tmp_path, os.getpid) not in (first, os.getpid())
    finally:
        worker.close()


def test_an_old_process_works_on_until_its_successor_is_warm_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr("sheetgen.app.worker._JOBS_A_PROCESS", 2)
    worker = Worker(os.getpid)
    try:
        old = worker.run(tmp_path, os.getpid)
        left = Path(worker.run(tmp_path, tempfile.mkdtemp))
        assert left.is_dir()
        assert worker._successor._connection.poll(60)
        assert left.is_dir()
        assert worker.run(tmp_path, os.getpid) != old
        assert not left.exists()
    finally:
        worker.close()


def test_only_the_job_that_is_named_is_cancelled(tmp_path):
    worker = Worker(os.getpid)
    with ThreadPoolExecutor() as pool:
        try:
            first = worker.run(tmp_path, os.getpid)
            worker.cancel(os.getpid)
            assert worker.run(tmp_path, os.getpid) == first
            sleeping = pool.submit(worker.run, tmp_path, time.sleep, 600)
            while not sleeping.done():
                worker.cancel(time.sleep)
                time.sleep(0.01)
            assert isinstance(sleeping.exception(), InputError)
            assert worker.run(tmp_path, os.getpid) != first
        finally:
            worker.close()
