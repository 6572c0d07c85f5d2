from playwright.sync_api import expect

from sheetgen.project.shelf.book import BookEntry, BookInfo
from sheetgen.project.shelf.storing import write_book

HERON = """Mire Heron
Medium beast, unaligned
Armor Class 13
Hit Points 22 (4d8 + 4)
Challenge 1 (200 XP)
Actions
Beak. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage.
"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  return document.body.dispatchEvent(event);
}"""


def test_a_pasted_monster_is_explained_used_and_removed(app, game):
    page = app.open("monsters")
    page.get_by_label("Paste a stat block").fill(HERON)
    page.get_by_role("button", name="Read it").click()
    expect(page.locator(".reading p .counted").first).to_contain_text("+5 to hit")
    expect(page.locator(".import-summary")).to_contain_text("Added 1 monster: Mire Heron")
    page.locator(".preview img").first.wait_for()
    assert app.serious_faults_of_access() == []

    page.get_by_role("button", name="Add to an encounter").click()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Added Mire Heron to The Weir")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("It is used in The Weir")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_label("Paste a stat block")).to_be_empty()
    assert "Heron" not in game.read_text()


def test_unread_text_stays_and_a_file_dropped_on_any_screen_is_imported(app):
    page = app.open("monsters")
    page.get_by_label("Paste a stat block").fill("milk, eggs")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator(".import-box .problem")).to_contain_text("no creatures found")
    page.reload()
    expect(page.get_by_label("Paste a stat block")).to_have_value("milk, eggs")

    page.goto(f"{app.url}#/monsters?name=Nobody")
    page.get_by_role("heading", name="There is no").wait_for()
    browser_would_open_it = page.evaluate(DROP, ["imp.txt", HERON.replace("Mire Heron", "Reed Imp")])
    assert not browser_would_open_it
    page.get_by_role("button", name="Keep both").click()
    page.get_by_role("heading", name="Reed Imp 2").wait_for()


def test_a_books_monster_is_copied_to_be_edited(app, game):
    toml = 'system = "5e"\n[[creature]]\nname = "Eel"\nhp = 9\n'
    write_book(BookInfo("fen", "Fen", "5e"), [BookEntry("creature", "Eel", "5e", toml=toml)])
    page = app.open("monsters?name=Eel")
    page.get_by_role("button", name="Make my own copy").click()
    page.get_by_label("Hit points").first.fill("31")
    app.wait_until_saved()
    assert "hp = 31" in (game.parent / "creatures" / "eel.toml").read_text()
