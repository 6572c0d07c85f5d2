import socket
import threading

import pytest

from sheetgen import limits
from sheetgen.importers.books import sources
from sheetgen.project.shelf.catalog import read_catalog

NEWTS = "/press/1/newts.json"


def test_a_book_on_offer_is_added_listed_and_removed(run, offer):
    assert "On offer" in run("books").stdout
    result = run("books", "add", "fen")
    assert result.stdout.startswith("Added fen: 2 creatures. Its licence is CC BY 4.0.")
    assert "Downloading newts.json" in result.stderr
    assert run("books").output.splitlines()[1:] == ["  fen  The Fen Folio  5e  CC BY 4.0  2 creatures"]
    assert read_catalog().books[0].info.attribution == "By the Fen Press."
    assert 'Did you mean "fen"?' in run("books", "remove", "fenn").stderr
    assert run("books", "remove", "fen").exit_code == 0
    assert read_catalog().books == ()


def test_only_a_source_that_is_damaged_is_downloaded_again(run, offer, server, data_dir):
    run("books", "add", "fen")
    next(data_dir.rglob("newts.json")).write_text("[]")
    server.asked.clear()
    assert "Replaced fen: 2 creatures" in run("books", "add", "fen").stdout
    assert server.asked == [NEWTS]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (None, "answered 404"),
        (b"[]", "checksum is wrong"),
        (b" " * 99, "larger than the limit"),
        (lambda to: to.answer(200, b" " * 99, {}), "larger than the limit"),
        (lambda to: to.answer(200, b"[", {"Content-Length": 20}), "stopped after 1 of 20 bytes"),
        (lambda to: to.wfile.write(b"hello\r\n"), "broken or cut short"),
        (lambda to: to.answer(302, b"", {"Location": NEWTS}), "answered 302"),
        (
            lambda to: to.answer(302, b"", {"Location": to.server.address.replace("http", "ftp")}),
            "only http and https",
        ),
    ],
)
def test_a_failed_download_changes_nothing_and_says_what_to_do(run, offer, server, stored, page, cause):
    server.pages[NEWTS] = page
    result = run("books", "add", "fen")
    assert (result.exit_code, stored()) == (1, {})
    assert cause in result.stderr
    assert f'"sheetgen books add FOLDER":\n  {server.address}/press/1/eels.json' in result.stderr


def test_only_an_unreachable_server_asks_whether_the_computer_is_online(run, offer, server, monkeypatch):
    def offline(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    server.pages[NEWTS] = None
    assert "online" not in run("books", "add", "fen").stderr
    monkeypatch.setattr(socket, "getaddrinfo", offline)
    for asked in ("fen", server.address + NEWTS):
        assert "Is this computer online? No book was added or changed." in run("books", "add", asked).stderr


def test_the_limits_on_time(run, offer, server, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", -1)
    assert "took longer than the limit" in run("books", "add", "fen").stderr
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.02)
    over = threading.Event()
    server.pages["/slow"] = lambda _: over.wait(10)
    said = run("books", "add", f"{server.address}/slow").stderr
    over.set()
    assert "the server was silent" in said


def test_the_limit_on_the_size_of_any_address(run, server, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 98)
    server.pages["/big.json"] = b" " * 99
    assert "larger than the limit of 98 bytes" in run("books", "add", f"{server.address}/big.json").stderr


def test_an_interrupted_download_says_how_to_add_the_book_by_hand(run, offer, stored, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(sources, "download", interrupt)
    result = run("books", "add", "fen")
    assert (result.exit_code, stored()) == (130, {})
    assert "To add fen by hand" in result.stderr


def test_an_address_is_followed_and_names_its_book(run, server, bestiary):
    server.pages["/Moor%20Folk.json?raw=1"] = lambda to: to.answer(302, b"", {"Location": "/there"})
    server.pages["/there"] = bestiary("Eel")
    result = run("books", "add", f"{server.address}/Moor Folk.json?raw=1")
    assert "Added moor-folk: 1 creature." in result.stdout


def test_an_address_of_a_file_is_refused(run, write, bestiary):
    assert "only http and https" in run("books", "add", write(bestiary("Eel"), "a.json").as_uri()).stderr


def test_a_proxy_is_used(run, server, bestiary, monkeypatch):
    monkeypatch.setenv("http_proxy", server.address)
    # Only a proxy is asked for a whole address.
    server.pages[f"{server.address}/moor.json"] = bestiary("Eel")
    assert run("books", "add", f"{server.address}/moor.json").exit_code == 0


def test_files_saved_by_hand_are_known_by_their_checksums(run, offer, server, write):
    for name, data in offer.items():
        write(data, f"saved/{name}.txt")
    assert "also give newts.json" in run("books", "add", "saved/eels.json.txt").stderr
    assert "not exactly its files" in run("books", "add", "saved/eels.json.txt", "--name", "fen").stderr
    assert "Added fen: 2 creatures" in run("books", "add", "saved").stdout
    assert [book.info.attribution for book in read_catalog().books] == ["By the Fen Press."] * 2
    assert server.asked == []
