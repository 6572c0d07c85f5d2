import tomllib

from playwright.sync_api import expect


def test_tonights_packet_is_made_through_a_reload_for_the_printer_that_was_chosen(app, game):
    root = game.parent.parent
    page = app.open("print?encounter=The Weir")
    expect(page.get_by_label("The Weir", exact=True)).to_be_checked()
    backs_first = page.get_by_label("Each back before its front")
    expect(backs_first).to_be_hidden()
    page.get_by_label("A print shop").check()
    backs_first.check()
    app.wait_until_saved()
    assert tomllib.loads((root / "sheetgen.toml").read_text())["print"]["backs_first"] is True
    page.get_by_label("I turn the pages over").check()
    expect(backs_first).to_be_hidden()
    page.get_by_label("Paper", exact=True).select_option("a4")
    page.get_by_label("A sheet for each encounter").uncheck()
    page.get_by_role("button", name="Make the pages").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()

    page.reload()
    expect(page.locator(".outputs")).to_contain_text("Print on A4, one-sided")
    expect(page.get_by_label("I turn the pages over")).to_be_checked()
    settings = tomllib.loads((root / "sheetgen.toml").read_text())
    assert settings["print"] == {"layout": "manual", "paper": "a4"}
    with page.expect_download() as saving:
        page.get_by_label("Save Cards: fronts").click()
    assert saving.value.path().read_bytes() == (root / "output" / "cards-fronts.pdf").read_bytes()
    assert app.serious_faults_of_access() == []
    page.get_by_label("Initiative tents").check()
    expect(page.get_by_text("Files made earlier")).to_be_visible()


def test_no_pango_and_nothing_chosen_are_explained_and_a_job_can_be_cancelled(app, game):
    app.page.route("**/api/print/pango*", lambda route: route.fulfill(json={"has_pango": False}))
    page = app.open("print?what=cards")
    expect(page.get_by_text("You can still print")).to_be_visible()
    expect(page.get_by_text("How will you print the backs of cards?")).to_be_hidden()
    page.get_by_role("button", name="Make the pages").click()
    expect(page.locator(".job")).to_contain_text("Nothing is chosen yet")
    page.get_by_label("Everything").check()
    page.get_by_role("button", name="Make the pages").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".job")).to_contain_text("Cancelled")
    assert not list(game.parent.parent.glob("output/*"))
