import threading

from playwright.sync_api import expect

from sheetgen import api
from sheetgen.project.shelf.book import BookEntry
from sheetgen.project.shelf.offers import offer_named
from sheetgen.project.shelf.storing import write_book


def test_the_first_run_goes_on_to_a_sheet_when_the_book_does_not_come(start_app, tmp_path, monkeypatch):
    # An address that is not http fails at once, with no use of the network.
    monkeypatch.setenv("SHEETGEN_BOOKS_URL", "offline:")
    app = start_app(tmp_path / "friday")
    page = app.open()
    page.get_by_label("Fifth edition").check()
    page.get_by_label("Name", exact=True).fill("Fri/day")
    page.reload()
    page.get_by_role("button", name="Get the book and start").click()
    expect(page.get_by_label("Name", exact=True)).to_have_attribute("aria-invalid", "true")
    assert app.serious_faults_of_access() == []
    page.get_by_label("Name", exact=True).fill("Friday")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Go on with the examples").click()
    page.locator(".preview img").first.wait_for()
    assert 'system = "5e"' in (tmp_path / "Friday/sheetgen.toml").read_text()


def test_a_book_is_got_and_removed_and_a_tab_left_behind_says_so(app, tmp_path, monkeypatch):
    seen = threading.Event()

    def add_book(names, progress):
        progress("Reading", 1, 2)
        seen.wait(30)
        write_book(offer_named(names[0]).info, [BookEntry("creature", "Imp", "5e")])

    monkeypatch.setattr(api, "add_book", add_book)
    page = app.open("start")
    page.get_by_role("button", name="Get Tome of Beasts").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    seen.set()
    expect(page.get_by_label("Use in this project: Tome of Beasts")).to_be_checked()
    assert app.serious_faults_of_access() == []
    page.get_by_role("button", name="Remove Tome of Beasts").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("button", name="Get Tome of Beasts")).to_be_visible()

    (tmp_path / "friday").mkdir()
    (tmp_path / "friday/sheetgen.toml").touch()
    app.session.open(tmp_path / "friday")
    page.get_by_role("button", name="Go to the open project").click()
    expect(page.locator("#project-name")).to_have_text("friday")
