import json
import os
from pathlib import Path

import pytest

from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import Workspace


@pytest.fixture
def load(run, write):
    """The entries of a text by name, which must have no problem."""

    def load(text, path="input"):
        write(text)
        project = ProjectReader(Workspace([Path(path)]), {})
        assert not project.problems
        return {each.entry.name: each.entry for each in project.entries}

    return load


@pytest.fixture
def errors(run, write):
    """The lines that `check` reports for a text that it refuses."""

    def errors(text, *arguments):
        write(text)
        result = run("check", *arguments)
        assert result.exit_code == 1, result.output
        return result.stderr.replace(f"input{os.sep}", "input/").splitlines()

    return errors


@pytest.fixture
def exact(run):
    """The entries that a command writes with --format json."""

    def exact(*arguments):
        result = run(*arguments, "--format", "json", "-o", "out.json")
        assert result.exit_code == 0, result.output
        return json.loads(Path("out.json").read_text(encoding="utf-8"))["entries"]

    return exact
