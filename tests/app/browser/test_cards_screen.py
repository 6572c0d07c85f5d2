import tomllib

from playwright.sync_api import expect


def test_a_spell_is_chosen_and_remembered_and_a_new_card_is_renamed_and_removed(app, game):
    page = app.open("cards")
    page.get_by_label("Find a card").fill("shield")
    page.get_by_role("checkbox", name="Print the spell Shield", exact=True).check()
    page.get_by_role("button", name="Item Treasure").click()
    name = page.get_by_label("Name", exact=True)
    name.fill("Shield")
    name.press("Enter")
    expect(page.get_by_role("heading", name="Shield")).to_be_visible()
    page.get_by_label("One Shield more").click()

    page.reload()
    expect(page.get_by_label("Copies of Shield")).to_have_value("2")
    expect(page.get_by_role("checkbox", name="Print the item Shield", exact=True)).to_be_checked()
    expect(page.get_by_alt_text("Shield Side 1")).to_be_visible()
    assert app.serious_faults_of_access() == []
    page.get_by_role("button", name="Remove this item").click()
    expect(page.get_by_role("button", name="Chosen (1)")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Print the spell Shield", exact=True)).to_be_checked()


def test_a_decks_chances_follow_its_counts_and_a_bad_count_is_marked(app, game):
    game.write_text(game.read_text() + '[[deck]]\nname = "Luck"\ncard = [{ name = "Boon" }]\n')
    page = app.open("cards?kind=deck&name=Luck")
    page.get_by_role("button", name="Add a card of your own").click()
    page.get_by_label("Copies of New card").fill("3")
    expect(page.locator(".chance")).to_have_text(["25%", "75%"])
    page.get_by_label("Name of the card").last.fill("Bane")
    page.get_by_label("Copies of Boon").fill("many")
    expect(page.get_by_label("Copies of Boon")).to_have_attribute("aria-invalid", "true")
    app.wait_until_saved()
    (deck,) = tomllib.loads(game.read_text())["deck"]
    assert (deck["card"], deck["counts"]) == ([{"name": "Boon"}, {"name": "Bane"}], {"Bane": 3})


def test_a_project_of_two_games_has_a_choice_of_game(start_app, game):
    (game.parent / "more.toml").write_text('system = "pathfinder"\n[[creature]]\nname = "Fen Hag"\nac = 18\n')
    page = start_app(game.parent.parent).open("cards")
    page.get_by_label("Game", exact=True).select_option("pathfinder")
    expect(page.get_by_text("Fen Hag").first).to_be_visible()
    expect(page.get_by_text("Reed Imp")).to_have_count(0)
