import os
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
