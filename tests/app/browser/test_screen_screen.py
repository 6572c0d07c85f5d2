"""The panels of the GM's screen, and house rules."""

import tomllib

import pytest
from playwright.sync_api import expect


@pytest.fixture
def app(start_app, game):
    """Of the games, this one's screen is the quickest to lay out."""
    game.write_text('system = "heartbreaker"\n[[pc]]\nname = "Bo"\n')
    return start_app(game.parent.parent)


def test_the_standard_screen_becomes_ones_own(app, game):
    page = app.open("screen")
    page.get_by_role("button", name="Move Attack and defense down").press("Enter")
    expect(page.get_by_role("button", name="Remove this screen")).to_be_visible()
    expect(page.get_by_role("button", name="Move Attack and defense down")).to_be_focused()
    assert app.serious_faults_of_access() == []

    page.get_by_role("button", name="Add to panel 1").click()
    page.get_by_role("button", name="Write a new note").click()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("button", name="Edit New note")).to_be_visible()
    saved = tomllib.loads((game.parent / "screens/our-screen.toml").read_text())
    first, second = saved["screen"][0]["panels"]
    assert first == [{"reference": "checks"}, {"reference": "gambling"}, "New note"]
    assert second[0] == {"reference": "attacks"}


def test_a_house_rule_is_saved_in_the_settings(app, game):
    page = app.open("screen?tab=rules")
    page.get_by_label("Death DC").fill("12")
    app.wait_until_saved()
    settings = tomllib.loads((game.parent.parent / "sheetgen.toml").read_text())
    assert settings == {"rules": {"heartbreaker": {"death_dc": 12}}}
