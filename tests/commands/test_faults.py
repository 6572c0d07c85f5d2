import errno
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from sheetgen.press.workers import in_parallel
from tests import pdfs
from tests.pdfs import creature
from tests.platforms import needs_signals

pytestmark = needs_signals
HERD = "".join(creature(f"Beast {n}", 60, hp=n + 1) for n in range(34))
EARLIER = b"%PDF-1.7 /Producer (sheetgen 0.1.0) an earlier output"


def _heed_ctrl_c():
    """Tests that run as a background job ignore it, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def start(run):
    """Starts the command in a process group of its own, as a terminal would."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "sheetgen", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, start_new_session=True, preexec_fn=_heed_ctrl_c, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def until(condition):
    for _ in range(3000):
        if result := condition():
            return result
        time.sleep(0.02)
    raise AssertionError("it never happened")


def workers(process):
    found = [
        each for each in psutil.Process(process.pid).children() if "spawn_main" in " ".join(each.cmdline())
    ]
    return found if len(found) == 2 else None


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        (lambda main, worker: os.killpg(main.pid, signal.SIGINT), 130, "interrupted"),
        (lambda main, worker: main.terminate(), 130, "interrupted"),
        (lambda main, worker: worker.kill(), 1, "a worker process was killed"),
        (lambda main, worker: main.kill(), -9, None),  # Windows has no name for SIGKILL.
    ],
)
def test_a_fault_leaves_earlier_outputs_whole_and_no_process_behind(start, write, fault, status, cause):
    write(HERD)
    earlier = write(EARLIER, "output/cards.pdf")
    process = start("cards", "--jobs", 2)
    worker, _ = until(lambda: workers(process))
    family = psutil.Process(process.pid).children()
    fault(process, worker)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == status
    if cause:
        assert errors.startswith(f"sheetgen: error: {cause}")
        assert errors.count("\n") == 1
    assert until(lambda: all(map(is_gone, family)))
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_bytes() == EARLIER


@pytest.mark.parametrize(
    ("method", "error", "remedy"),
    [
        ("write_bytes", OSError(errno.ENOSPC, "No space left on device"), "Free some space"),
        ("replace", PermissionError(errno.EACCES, "Permission denied"), "Close it if a viewer has it open"),
    ],
)
def test_a_full_disk_or_a_locked_output(run, write, monkeypatch, method, error, remedy):
    write(creature("A"))
    earlier = write(EARLIER, "output/cards.pdf")

    real = getattr(Path, method)

    def fail(path, argument):
        if path.parent != earlier.parent:
            return real(path, argument)
        path.touch()
        raise error

    monkeypatch.setattr(Path, method, fail)
    result = run("cards")
    assert result.exit_code == 1
    assert result.stderr.startswith(
        f"output/cards.pdf: error: cannot write this file: {error.strerror}. {remedy}"
    )
    assert result.stderr.count("\n") == 1
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_bytes() == EARLIER


def test_no_room_for_temporary_files(run, write, monkeypatch):
    write(creature("A"))
    monkeypatch.setattr(tempfile, "tempdir", "no-such-folder")
    assert run("cards").stderr.startswith("sheetgen: error: layout could not use its temporary files")


def test_an_output_never_replaces_toml(run, write):
    game = write(creature("A"))
    assert run("cards", "-o", game).exit_code == 1
    assert game.read_text() == creature("A")


def test_runs_that_share_a_cache_give_the_bytes_of_a_lone_cold_run(start, write):
    write(HERD)
    runs = {"a": ("--jobs", 2), "b": ("--jobs", 1), "cold": ("--no-cache", "--jobs", 1)}
    processes = [start("cards", "-o", f"{name}.pdf", *options) for name, options in runs.items()]
    assert [process.communicate()[1] for process in processes] == [""] * 3
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes() == Path("cold.pdf").read_bytes()
    assert pdfs.bookmarks("a.pdf") == [f"Beast {n}" for n in range(34)]


def test_watch_survives_an_error_and_sees_a_save_by_renaming(start, write):
    game = write(creature("First"))
    process = start("cards", "--watch", "--format", "html")

    def wait_for_build():
        while not (line := process.stdout.readline()).startswith("Watching"):
            assert line
        return Path("output/cards.html").read_text()

    assert "First" in wait_for_build()
    game.write_text("broken = ")
    assert "First" in wait_for_build()
    write(creature("Second"), "input/.swap").replace(game)
    assert "Second" in wait_for_build()
    process.send_signal(signal.SIGINT)
    assert "game.toml:1: error" in process.communicate(timeout=60)[1]
    assert process.returncode == 0


def test_no_batch_is_lost_when_workers_are_replaced():
    assert dict(in_parallel(abs, range(0, -100, -1), jobs=2)) == {n: n for n in range(100)}
