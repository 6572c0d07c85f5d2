import json
import uuid
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sheetgen.cli.main import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("long", deadline=None, max_examples=20_000, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--renew-references",
        action="store_true",
        help="Store the present outputs in tests/reference/expected.",
    )


def pytest_terminal_summary(terminalreporter):
    """Says why tests were skipped, as those of the browser are where there is none."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{reason} ({count} tests)", yellow=True)


@pytest.fixture(scope="session", autouse=True)
def _no_real_shelf(tmp_path_factory):
    """Keeps fixtures of a wider scope than `data_dir` away from the user's own books."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHEETGEN_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def data_dir(tmp_path_factory, monkeypatch):
    """Each test has a data folder of its own, with no books. It is made when a book is written."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid.uuid4().hex}"
    monkeypatch.setenv("SHEETGEN_DATA_DIR", str(folder))
    return folder


@pytest.fixture
def run(tmp_path, tmp_path_factory, monkeypatch):
    """Runs the command line in an empty folder, with an empty cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHEETGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))

    def run(*arguments, stdin=None):
        return CliRunner().invoke(
            main, [str(each) for each in arguments], input=stdin, catch_exceptions=False
        )

    return run


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file below the working folder; by default, the one file of `input/`."""

    def write(content, name="input/game.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def odds(run):
    """The JSON of an `odds` call."""

    def odds(*arguments):
        result = run("odds", *arguments, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return odds
