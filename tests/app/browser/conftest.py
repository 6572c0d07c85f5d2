"""The app in the system's Chromium. With none these are skipped, unless SHEETGEN_NEED_BROWSER is set."""

import os
import shutil
import threading

import pytest
from waitress.server import create_server

from sheetgen.api import previews
from sheetgen.app.server import create_app
from sheetgen.app.session import Session
from sheetgen.app.worker import Worker

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_NO_BROWSER = "no Chromium was found on PATH, so the app is not tested in a browser"
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_PATIENCE_MILLISECONDS = 30_000


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("SHEETGEN_NEED_BROWSER") else pytest.skip)(_NO_BROWSER)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE)


@pytest.fixture(scope="package")
def shared_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="package")
def workers(browser, shared_folder):
    """Warm processes that the tests share, with one cache and one shelf, as each is slow to start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHEETGEN_CACHE_DIR", str(shared_folder / "cache"))
        patch.setenv("SHEETGEN_DATA_DIR", str(shared_folder / "data"))
        started = Worker(previews.warm_up_layout), Worker(previews.warm_up_reading)
        for worker in started:
            worker.start()
    yield started
    for worker in started:
        worker.close()


@pytest.fixture(autouse=True)
def data_dir(shared_folder, monkeypatch):
    """The workers' shelf, which starts empty for each test."""
    shutil.rmtree(shared_folder / "data", ignore_errors=True)
    monkeypatch.setenv("SHEETGEN_DATA_DIR", str(shared_folder / "data"))
    return shared_folder / "data"


class App:
    """A running app, and a page of the browser that has its address."""

    def __init__(self, browser, session):
        self.session = session
        self.is_answering = True
        flask_app = create_app(session, "secret")

        def answer(environ, start_response):
            if self.is_answering:
                return flask_app(environ, start_response)
            start_response("403 Forbidden", [])
            return []

        self._server = create_server(answer, host="127.0.0.1", port=0, threads=6)
        threading.Thread(target=self._server.run, daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.effective_port}/"
        self.faults = []
        self.context = browser.new_context(viewport={"width": 1366, "height": 768})
        self.context.set_default_timeout(_PATIENCE_MILLISECONDS)
        self.context.on("weberror", lambda event: self.faults.append(event.error))
        self.page = self.context.new_page()

    def open(self, screen=""):
        """Opens a screen, such as "tonight?name=The Weir", and gives the page."""
        self.page.goto(f"{self.url}?token=secret#/{screen}")
        return self.page

    def wait_until_saved(self):
        self.page.locator("#saved").get_by_text("Saved", exact=True).wait_for()

    def serious_faults_of_access(self):
        """What axe-core finds on the page as it is now."""
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], [node["html"][:120] for node in each["nodes"]]) for each in serious]

    def close(self):
        self.context.close()
        self._server.task_dispatcher.shutdown()


@pytest.fixture
def start_app(browser, workers):
    """Starts the app on a folder. A test fails if a script of the page does."""
    started = []

    def start(folder):
        session = Session(folder)
        session.layout, session.reading = workers
        started.append(App(browser, session))
        return started[-1]

    yield start
    for app in started:
        app.close()
        app.session.at_exit.close()
        assert not app.faults


@pytest.fixture
def app(start_app, game):
    """The app on the small project of `game`."""
    return start_app(game.parent.parent)
