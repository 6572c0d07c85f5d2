import tomli
from playwright.sync_api import expect

# A form alone, as any screen would show it.
SHOW_FORM = """async (name) => {
  const { entryEditor } = await import("/static/parts/form.js");
  const { entriesOf } = await import("/static/parts/project.js");
  const { Section } = await import("/static/parts/section.js");
  const section = await Section.open(entriesOf("creature", "table").find((entry) => entry.name === name));
  const editor = await entryEditor(section, { signal: new AbortController().signal });
  document.querySelector(".pane.work").replaceChildren(editor);
}"""


def open_form(app, name):
    page = app.open("file?file=sheetgen.toml")
    page.get_by_label("Text of sheetgen.toml").wait_for()
    page.evaluate(SHOW_FORM, name)
    return page


def saved(app, game):
    app.wait_until_saved()
    return tomli.loads(game.read_text())


def test_a_monster_is_mended_and_renamed_in_its_form(app, game):
    game.write_text(game.read_text().replace("hp = 45", "hp = 45\nodd = [{ a = 1 }]"))
    page = open_form(app, "Weir Brute")
    expect(page.get_by_role("group", name="odd")).to_contain_text("There is no field")
    page.get_by_label("Hit points").first.fill("52")
    page.get_by_text("More", exact=True).last.click()
    xp = page.get_by_label("XP", exact=True)
    xp.press_sequentially("lots")
    expect(xp).to_have_attribute("aria-invalid", "true")
    expect(xp).to_be_focused()
    assert app.serious_faults_of_access() == []

    page.get_by_label("Add to Actions").click()
    page.keyboard.type("Kick")
    page.get_by_label("Move up: Kick").click()
    name = page.get_by_label("Name", exact=True).first
    name.fill("Reed Imp")
    name.press("Enter")
    expect(page.get_by_text("It is not renamed")).to_be_visible()
    name.fill("Mill Ogre")
    name.press("Enter")
    expect(page.locator("#undo")).to_have_attribute("title", "Undo: Rename Weir Brute")
    data = saved(app, game)
    ogre = data["creature"][0]
    assert (ogre["name"], ogre["hp"], ogre["xp"], ogre["odd"]) == ("Mill Ogre", 52, "lots", [{"a": 1}])
    assert [action["name"] for action in ogre["action"]] == ["Kick", "Club"]
    assert "Mill Ogre" in data["encounter"][0]["creatures"]

    page.get_by_role("button", name="Text", exact=True).click()
    page.get_by_label("Text of input/game.toml").fill(game.read_text().replace("Mill Ogre", "Ogre"))
    expect(page.locator("#undo")).to_have_attribute("title", "Undo: Edit input/game.toml")
    app.wait_until_saved()
    page.get_by_role("button", name="Form", exact=True).click()
    expect(name).to_have_value("Ogre")


def test_rows_that_share_a_roll_are_both_kept(app, game):
    game.write_text('[[table]]\nname = "Sky"\nroll = "d4"\nrows = { "1-3" = "Rain", "4" = "Fog" }\n')
    page = open_form(app, "Sky")
    page.get_by_label("Add to Rows").click()
    page.keyboard.type("4")
    page.keyboard.press("Tab")
    page.keyboard.type("Hail")
    assert saved(app, game)["table"][0]["rows"] == {"1-3": "Rain", "4": "Fog", "4 (2)": "Hail"}


def test_text_that_cannot_be_read_is_a_draft_and_a_conflict_is_asked_about(app, game):
    before = game.read_text()
    page = app.open("file?file=input/game.toml&line=8")
    text = page.get_by_label("Text of input/game.toml")
    text.fill(before.replace("hp = 45", "hp = "))
    expect(page.locator(".text-lines .error")).to_have_text("hp = ")
    assert game.read_text() == before
    page.reload()
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    assert app.serious_faults_of_access() == []

    text.focus()
    game.write_text(before + "# Another program\n")
    text.fill(before.replace("hp = 45", "hp = true"))
    page.get_by_role("button", name="Keep my change").click()
    expect(page.locator(".text-lines .error")).to_have_text("hp = true")
    assert game.read_text() == before.replace("hp = 45", "hp = true")
