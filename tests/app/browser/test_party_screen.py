"""The grid of characters."""

import tomllib

from playwright.sync_api import expect


def characters(game):
    return tomllib.loads(game.read_text()).get("pc", [])


def test_a_party_is_typed_by_keyboard(app, game):
    page = app.open("party")
    page.get_by_label("Name of a new character").focus()
    for text in ("Bo", "4", "15", "31", "9", "14", "+2", "13", "-1"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="More about Bo")).to_be_visible()
    app.wait_until_saved()
    numbers = {"level": 4, "ac": 15, "hp": 31, "damage_per_round": 9, "initiative": 2, "perception": 13}
    assert characters(game)[1] == {"name": "Bo", **numbers, "spell_dc": 14, "saves": {"str": -1}}
    expect(page.get_by_text("For a full verdict, Ayla needs damage a round.")).to_be_visible()
    assert app.serious_faults_of_access() == []

    page.get_by_role("button", name="Remove Ayla").click()
    expect(page.get_by_label("Name of Ayla")).to_have_count(0)
    assert [pc["name"] for pc in characters(game)] == ["Bo"]


def test_bad_and_half_typed_input_is_marked_and_kept(app, game):
    page = app.open("party")
    page.get_by_label("Level of a new character").fill("7")
    page.get_by_label("Level of Ayla").fill("third")
    expect(page.get_by_label("Level of Ayla")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".problem.error")).to_contain_text("Ayla, Level")
    page.reload()
    expect(page.get_by_label("Level of Ayla")).to_have_value("third")
    expect(page.get_by_label("Level of a new character")).to_have_value("7")
