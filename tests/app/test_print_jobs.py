import io
import json
import multiprocessing
import tomllib
import zipfile
from functools import partial

import pytest

from sheetgen import api
from sheetgen.api import printing
from sheetgen.app.orders import Order
from sheetgen.app.routes.preview import HTML_POLICY
from sheetgen.files import Staging
from sheetgen.problems import InputError

WEIR = {"kind": "encounter", "name": "The Weir", "system": "5e"}
MORE = """system = "5e"
[[item]]
name = "Shield"
text = "Oak and iron."
[[item]]
name = "Sh*"
count = 0
text = "No glob."
[[deck]]
name = "Luck"
preset = "criticals"
[[screen]]
name = "Mine"
panels = [["Sh*"]]
"""


@pytest.fixture
def made(session, game, monkeypatch):
    """Carries out an order in this process, and gives the text of each file."""
    (game.parent / "more.toml").write_text(MORE)
    monkeypatch.chdir(session.project.root)

    def make(**order):
        parts = Order.model_validate({"format": "json", **order}).parts(session.project)
        printed = printing.print_parts(parts, lambda *progress: None, lambda: None)
        return {output.name: output.paths[0].read_text() for output in printed.outputs}

    return make


def names(text):
    return [(entry["kind"], entry["name"]) for entry in json.loads(text)["entries"]]


def finished(client, session):
    assert session.printer.job.ended.wait(120)
    return client.get("/api/print").json


def test_a_packet_has_the_pieces_that_are_ticked(made):
    files = made(what="packet", picks=[WEIR], pieces=["sheets", "monsters", "characters", "tents"])
    assert names(files["sheet.json"]) == [("encounter", "The Weir")]
    everyone = [("pc", "Ayla"), ("creature", "Weir Brute"), ("creature", "Reed Imp")]
    assert names(files["cards.json"]) == names(files["tents.json"]) == everyone
    files = made(what="packet", picks=[WEIR], pieces=["characters"])
    assert {name: names(text) for name, text in files.items()} == {"cards.json": [("pc", "Ayla")]}


def test_a_spell_and_an_item_of_one_name_each_print_whatever_else_is_wrong(made, game):
    (game.parent / "bad.toml").write_text('system = "5e"\n[[creature]]\nname = "Bad"\nac = []\n')
    for kinds in (["spell"], ["item"], ["spell", "item"]):
        files = made(what="cards", picks=[{"kind": kind, "name": "Shield", "system": "5e"} for kind in kinds])
        assert names(files["cards.json"]) == [(kind, "Shield") for kind in kinds]


def test_a_pick_has_its_own_copies_and_is_no_glob(made):
    picks = [{"kind": "item", "name": "Sh*", "copies": 3}, {"kind": "deck", "name": "Luck"}]
    files = made(what="cards", picks=picks, format="html")
    assert list(files) == ["cards.html", "deck-luck.html"]
    assert files["cards.html"].count("No glob.") == 3
    assert "Oak and iron" not in files["cards.html"]


def test_a_screen_the_rules_pages_and_everything(made):
    screen = made(what="screen", picks=[{"kind": "screen", "name": "Mine"}], format="html")
    assert "No glob." in screen["screen.html"]
    rules = made(what="rules", system="5e", format="html")["rules.html"]
    assert "number of attacks" in rules
    assert "Weir Brute" not in rules
    assert list(made(what="everything")) == ["cards.json", "sheet.json", "deck-luck.json"]


def test_a_part_that_fails_keeps_the_others_from_being_written(made, session):
    picks = [{"kind": "item", "name": "Shield"}, {"kind": "deck", "name": "Gone"}]
    with pytest.raises(InputError, match='the deck "Gone" has been renamed or removed'):
        made(what="cards", picks=picks)
    assert list((session.project.root / "output").iterdir()) == []


@pytest.mark.parametrize(
    ("picks", "message"),
    [([], "nothing is chosen"), ([{**WEIR, "copies": 0}], "from 1 to"), ([{**WEIR, "kind": "x"}], "no kind")],
)
def test_an_order_that_cannot_be_met_starts_no_job(client, picks, message):
    answer = client.post("/api/print", json={"what": "packet", "picks": picks})
    assert message in answer.json["problems"][0]["message"]
    assert client.get("/api/print").json["state"] == "none"


def test_without_pango_a_packet_is_web_pages_and_only_they_are_served(client, session, tmp_path, monkeypatch):
    (tmp_path / "lacking").mkdir()
    (tmp_path / "lacking" / "weasyprint.py").write_text("raise OSError('no pango')")
    monkeypatch.syspath_prepend(tmp_path / "lacking")
    client.post("/api/print", json={"what": "packet", "picks": [WEIR]})
    assert client.get("/api/print/pango").json == {"has_pango": False}
    sheet, cards = finished(client, session)["outputs"]
    assert (sheet["name"], cards["name"]) == ("sheet.html", "cards.html")
    assert "print at 100% scale" in cards["summary"]
    with client.get(cards["url"]) as page:
        assert "Weir Brute" in page.text
        assert page.headers["Content-Security-Policy"] == HTML_POLICY
    with client.get(cards["url"] + "?save") as saved:
        assert saved.headers["Content-Disposition"].startswith("attachment")

    root = session.project.root
    (root / "output" / "diary.html").write_text("Private")
    (root / "output" / "cards.html").unlink()
    for name in ("diary.html", "..%2Fsheetgen.toml", "cards.html"):
        assert client.get(f"/output/{name}").status_code == 404
    session.open(tmp_path)
    assert client.get(sheet["url"]).status_code == 404


def test_a_folder_comes_as_a_zip_of_this_jobs_files_alone(client, session):
    pictures = session.project.root / "output" / "cards"
    pictures.mkdir(parents=True)
    for name in ("imp-1.png", "old-1.png"):
        (pictures / name).write_text(name)
    output = printing._output(api.Written(pictures, "1 image."), [pictures / "imp-1.png"])
    session.printer.printed[session.project.root] = printing.Printed([output], [])
    with client.get(client.get("/api/print").json["outputs"][0]["url"]) as answer:
        assert zipfile.ZipFile(io.BytesIO(answer.data)).namelist() == ["cards/imp-1.png"]


def half_write(started, report, before_writing):
    with Staging() as staging:
        staging.add(printing.OUTPUT_FOLDER / "sheet.pdf", b"new")
        started.send(True)
        started.recv()


def test_cancel_ends_the_process_and_leaves_earlier_outputs_whole(client, session):
    earlier = session.project.root / "output" / "sheet.pdf"
    earlier.parent.mkdir()
    earlier.write_text("old")
    ours, theirs = multiprocessing.Pipe()
    session.printer.start(session.project.root, partial(half_write, theirs))
    assert ours.poll(120)
    assert len(list(earlier.parent.iterdir())) == 2
    assert "already" in client.post("/api/print", json={"what": "rules"}).json["problems"][0]["message"]

    assert client.post("/api/print/cancel").json["state"] == "cancelled"
    assert not session.printer.job.process.is_alive()
    assert [(path.name, path.read_text()) for path in earlier.parent.iterdir()] == [("sheet.pdf", "old")]


def test_a_file_of_the_users_is_not_replaced_and_the_remedy_names_no_flag(client, session):
    theirs = session.project.root / "output" / "sheet.json"
    theirs.parent.mkdir()
    theirs.write_text("mine = 1")
    client.post("/api/print", json={"what": "packet", "picks": [WEIR], "format": "json"})
    (problem,) = finished(client, session)["problems"]
    assert problem["message"].endswith("did not write. Move or delete the file.")
    assert tomllib.loads(theirs.read_text()) == {"mine": 1}
