import tomllib

from playwright.sync_api import expect


def encounters(game):
    return {each["name"]: each for each in tomllib.loads(game.read_text()).get("encounter", [])}


def test_a_count_changes_the_file_the_verdict_and_the_sheet_and_is_undone(app, game):
    page = app.open()
    sheet = page.get_by_alt_text("The Weir Page 1")
    first = sheet.get_attribute("src")
    expect(page.locator(".verdict")).to_contain_text("550 XP")
    assert app.serious_faults_of_access() == []

    page.get_by_label("One Reed Imp more").click()
    expect(page.locator(".verdict")).to_contain_text("600 XP")
    expect(sheet).not_to_have_attribute("src", first)
    assert '"Reed Imp" = 3 }   # two are enough' in game.read_text()

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("How many Reed Imp")).to_have_value("2")
    assert encounters(game)["The Weir"]["creatures"]["Reed Imp"] == 2


def test_a_new_encounter_from_a_search_with_a_tougher_monster(app, game):
    page = app.open("tonight?new=")
    page.get_by_label("Name of the encounter").fill("<b>Ford</b>")
    page.get_by_label("Find a monster").fill("red imp")
    expect(page.get_by_label("Add Weir Brute")).to_have_count(0)
    page.get_by_label("Add Reed Imp").click()
    page.get_by_label("Strength of Reed Imp").select_option("tougher")
    expect(page.get_by_label("How many Reed Imp (tougher)")).to_have_value("1")
    variant = game.parent / "creatures" / "reed-imp-tougher.toml"
    assert tomllib.loads(variant.read_text())["creature"][0]["extends"] == "Reed Imp"

    page.get_by_label("Strength of Reed Imp").select_option("")
    expect(page.get_by_label("How many Reed Imp", exact=True)).to_be_visible()
    assert not variant.exists()
    assert encounters(game)["<b>Ford</b>"]["creatures"] == {"Reed Imp": 1}
    expect(page.get_by_role("option", name="<b>Ford</b>")).to_have_count(1)


def test_the_last_good_sheet_stays_up_beside_an_error(app, game):
    page = app.open()
    sheet = page.get_by_alt_text("The Weir Page 1")
    expect(sheet).to_be_visible()
    page.get_by_label("How many Reed Imp").fill("500")
    expect(page.get_by_label("Preview")).to_contain_text("up to the limit of 100")
    expect(sheet).to_be_visible()


def test_a_monsters_mistake_leads_to_its_form_and_another_monsters_is_no_hindrance(app, game):
    game.write_text(
        game.read_text().replace("hp = 7", "hp = true") + '[[creature]]\nname = "Odd"\nxp = "x"\n'
    )
    page = app.open()
    expect(page.get_by_label("Preview")).to_contain_text("Reed Imp")
    expect(page.get_by_label("Preview")).not_to_contain_text("Odd")
    page.get_by_label("Preview").get_by_role("link", name="Edit Reed Imp").click()
    expect(page.get_by_label("Hit points").first).to_have_attribute("aria-invalid", "true")


def test_a_change_on_disk_is_not_overwritten_unasked(app, game):
    page = app.open()
    notes = page.get_by_label("Notes on the sheet")
    notes.focus()
    game.write_text(game.read_text() + 'notes = "Theirs"\n')
    notes.fill("Mine")
    page.get_by_role("button", name="Keep the other version").click()
    expect(notes).to_have_value("Theirs")
    assert encounters(game)["The Weir"]["notes"] == "Theirs"


def test_what_is_typed_while_the_server_is_stopped_is_saved_after_a_reload(app, game):
    page = app.open()
    notes = page.get_by_label("Notes on the sheet")
    notes.focus()
    app.is_answering = False
    notes.fill("Half a thou")
    expect(page.get_by_role("alert")).to_contain_text("sheetgen has stopped")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.goto("about:blank")
    app.is_answering = True
    app.open()
    expect(notes).to_have_value("Half a thou")
    assert encounters(game)["The Weir"]["notes"] == "Half a thou"
