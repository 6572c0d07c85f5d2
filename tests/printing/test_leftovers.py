"""What a killed run left is removed by the next, and nothing else is."""

import subprocess
import sys
import time

from sheetgen.files import Staging

WRITER = """
import sys, pathlib
from sheetgen.files import Staging
Staging().add(pathlib.Path(sys.argv[1]), b"half")
print(flush=True)
sys.stdin.read()
"""


def names_after_a_run(folder):
    with Staging() as staging:
        staging.add(folder / "new.png", b"new")
    return {path.name for path in folder.iterdir()} - {"new.png"}


def test_a_run_s_files_stay_until_it_is_killed(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path / "imp.png"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        [part] = tmp_path.iterdir()
        old, kept = part.with_suffix(".old"), part.with_suffix(".kept")
        own = {".notes.2024-01.old", ".film.99999999-1.part", "imp.png.part", kept.name}
        for name in (*own, old.name):
            (tmp_path / name).touch()
        assert names_after_a_run(tmp_path) == {*own, part.name, old.name}
        writer.kill()
    assert names_after_a_run(tmp_path) == own


def test_another_machine_s_files_stay_for_a_week(tmp_path, monkeypatch):
    name = ".imp.png.sheetgen-00000000-99999999-1.part"
    (tmp_path / name).touch()
    assert names_after_a_run(tmp_path) == {name}
    later = time.time() + 8 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert names_after_a_run(tmp_path) == set()
