import hashlib
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sheetgen.importers.books import adding, status
from sheetgen.project.shelf import offers
from sheetgen.project.shelf.book import BookInfo


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path)
        if page is None:
            self.send_error(404)
        elif callable(page):
            page(self)
        else:
            self.answer(200, page, {"Content-Length": len(page)})

    def answer(self, code, body, headers):
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """A server on loopback, which every download goes to. `pages` has bytes or a function for each path."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked = {}, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("SHEETGEN_BOOKS_URL", server.address)
        threading.Thread(target=server.serve_forever, args=(0.002,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def bestiary():
    def bestiary(*names):
        creatures = [{"name": name, "armor_class": 12, "hit_points": 9} for name in names]
        return json.dumps(creatures).encode()

    return bestiary


@pytest.fixture
def offer(server, bestiary, monkeypatch):
    """Makes "fen", of two files, the only book on offer, and gives those files."""
    files = {"eels.json": bestiary("Eel"), "newts.json": bestiary("Newt")}
    listed = [
        offers.OfferedFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in files.items()
    ]
    info = BookInfo("fen", "The Fen Folio", "5e", 2014, "CC BY 4.0", "By the Fen Press.")
    for module in (offers, adding, status):
        monkeypatch.setattr(module, "OFFERS", (offers.Offer(info, "press/1", tuple(listed)),))
    server.pages |= {f"/press/1/{name}": data for name, data in files.items()}
    return files


@pytest.fixture
def stored(data_dir):
    """Every file and folder of the shelf, with the files' bytes."""
    return lambda: {path: path.is_file() and path.read_bytes() for path in data_dir.rglob("*")}
