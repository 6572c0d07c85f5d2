import html
import json
import re

import pypdfium2
import pytest

from sheetgen.systems.context import HouseRules
from sheetgen.systems.registry import SYSTEMS
from tests import pdfs

FIFTH = 'system = "5e"\n'
STANDARD = '[[screen]]\nname = "Ours"\n'
CONDITIONS = STANDARD + 'panels = [[{ reference = "Conditions" }]]\n'
AYLA = '[[pc]]\nname = "Ayla"\nac = 23\nhp = 61\nsaves = "Dex +7"\n'


@pytest.fixture
def printed(run, write, tmp_path):
    """The words that a command prints for a file, read from its web page."""

    def printed(text, *options, command="screen"):
        if text:
            write(text)
        result = run(command, "-o", "out.html", "--strict", *options)
        assert result.exit_code == 0, result.output
        body = (tmp_path / "out.html").read_text("utf-8").partition("<body>")[2]
        return " ".join(html.unescape(re.sub("<.*?>", " ", body)).split())

    return printed


@pytest.mark.parametrize(
    ("system", "words"),
    [
        (
            "5e",
            ["Prone", "Dodge", "Three-quarters", "Nearly impossible", "Torch", "Concentration", "death save"],
        ),
        (
            "pathfinder",
            ["Flat-Footed", "Charge", "Concealment", "Typical DCs", "Torch", "Bull rush", "Dying"],
        ),
        ("hero", ["11 + OCV − DCV", "Haymaker", "Knockback", "Vitals"]),
        ("heartbreaker", ["a tie fails", "Chance of ever stabilizing", "Chance of success"]),
        ("action-cards", ["Funny Bone", "Bloody Heap", "Mean of the dice"]),
    ],
)
def test_the_standard_screen_needs_no_project(printed, write, system, words):
    write("not TOML, and no part of any project", "stray/file.toml")
    text = printed("", "--system", system)
    assert [word for word in words if word not in text] == []
    assert "panel 5" not in text
    assert "The party" not in text


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_standard_screen_has_all_that_its_system_works_out(system):
    on_screen = {topic for panel in system.screen.panels for topic in panel}
    assert set(system.load_views().topic_blocks(HouseRules())) <= on_screen <= set(system.screen.titles)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_party_is_on_the_standard_screen(printed, system):
    starter = system.starter.read_text("utf-8")
    party = printed(starter).partition("The party")[2]
    names = re.findall(r'\[\[pc\]\]\nname = "(.*?)"', starter)
    assert names
    assert all(name in party for name in names)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('system = "5e"\nrules.5e.edition = 2024', "Utilize"),
        ('system = "hero"\nrules.hero.edition = 5', "−v/5"),
        ("rules.heartbreaker.death_dc = 13", "Fortitude against DC 13"),
    ],
)
def test_a_files_house_rules_are_filled_in(printed, rules, words):
    assert words in printed(rules)


def test_the_added_tables_have_the_right_numbers(printed):
    # Five dice at 7+ add 5 × 4/10. A bare d20 beats 10 on 11 to 20.
    assert "5 3.5 3.0 2.5 2.0 1.5 1.0" in printed("", "--system", "action-cards")
    assert "+10 10 50% 60%" in printed("", "--system", "heartbreaker")


def test_a_screen_may_name_its_party(printed):
    text = printed(FIFTH + AYLA + AYLA.replace("Ayla", "Borin") + STANDARD + 'party = ["Ayla"]')
    assert "Ayla 23 61 +7" in text
    assert "Borin" not in text


def test_a_users_entry_replaces_joins_or_removes_ours(printed, write):
    write('system = "pathfinder"\n[[note]]\nname = "Blinded"\ntext = "Another game."', "input/other.toml")
    write(FIFTH + '[[condition]]\nname = "prone"\ntext = "Face in the mud."', "input/prone.toml")
    own = '[[condition]]\nname = "Soaked"\ntags = ["conditions"]\ntext = "Drips."\n'
    own += '[[condition]]\nname = "Deafened"\nextends = "Deafened"\ncount = 0\n'
    text = printed(FIFTH + own + CONDITIONS)
    assert (
        text.index("Poisoned") < text.index("prone Face in the mud. Restrained") < text.index("Soaked Drips.")
    )
    assert "Deafened" not in text
    assert "Another game" not in text


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (FIFTH + CONDITIONS.replace("Conditions", "condtions"), 1, r'game.toml:4: .* mean "conditions"'),
        ('system = "hero"\n' + CONDITIONS, 1, 'in hero, "reference" must be one of "turn"'),
        (CONDITIONS, 1, "game.toml:3: .* no system"),
        (STANDARD, 1, 'no "panels", and no system'),
        (FIFTH + CONDITIONS.replace("Conditions", "party"), 0, "warning: .* no party"),
        (FIFTH + STANDARD + 'party = ["Ayal"]\n' + AYLA, 1, 'Did you mean "Ayla"'),
    ],
)
def test_problems_name_their_line_and_remedy(run, write, text, status, words):
    write(text)
    result = run("screen", "-o", "out.json")
    assert re.search(words, result.stderr)
    assert result.exit_code == status


def test_a_system_chooses_among_the_screens(printed):
    assert "Ours" in printed(FIFTH + CONDITIONS, "--system", "5e")
    assert "Ours" not in printed(FIFTH + CONDITIONS, "--system", "hero")


def test_json_has_a_topics_entries(run, write, tmp_path):
    write(FIFTH + CONDITIONS)
    assert run("screen", "-o", "out.json").exit_code == 0
    (panel,) = json.loads((tmp_path / "out.json").read_text("utf-8"))["entries"]
    assert len(panel["entries"]) == 15
    assert {entry["kind"] for entry in panel["entries"]} == {"condition"}


@pytest.mark.parametrize(
    "panels", ["", 'panels = [[{ rules = "hero" }]]', 'panels = [[{ reference = "rules" }]]']
)
def test_a_rules_page_is_printed_once_for_each_set_of_house_rules(printed, write, panels):
    write('system = "hero"\n' + STANDARD + panels, "input/screen.toml")
    thug = 'system = "hero"\n[[creature]]\nname = "Thug"\n'
    assert printed(thug, command="sheet").count("A turn has 12 segments") == 1
    assert printed(thug + "[rules.hero]\nedition = 5", command="sheet").count("A turn has 12 segments") == 2


@pytest.mark.parametrize("item", ['"Prone"', '"Fumbles"'])
def test_a_decks_notes_print_once_beside_a_screen(printed, item):
    deck = '[[deck]]\nname = "Fumbles"\nnotes = "Shuffle well."\ncard = [{ name = "Slip" }]\n'
    assert (
        printed(FIFTH + deck + STANDARD + f"panels = [[{item}]]", command="sheet").count("Shuffle well.") == 1
    )


def test_only_uneven_odds_are_printed(printed):
    table = STANDARD + 'panels = [["Sky"]]\n[[table]]\nname = "Sky"\n'
    assert "%" not in printed(table + 'rows = ["Fog", "Sun"]')
    assert "75%" in printed(table + 'roll = "d4"\nrows = { "1-3" = "Fog", "4" = "Sun" }')


def test_a_panel_is_filled_to_the_foot_of_every_column(run, write, tmp_path):
    write(FIFTH + CONDITIONS)
    assert run("screen", "--strict", "--jobs", "1").exit_code == 0
    (page,) = pypdfium2.PdfDocument((tmp_path / "output/screen.pdf").read_bytes())
    width, height = page.get_size()
    assert width > height
    text = page.get_textpage()
    for left in (0, 0.7 * width):
        assert text.get_text_bounded(left, 0, left + 0.3 * width, 0.15 * height).strip()


def test_an_overfull_panel_warns_and_loses_nothing(run, write, tmp_path):
    words = pdfs.numbered_words(300)
    notes = (
        f'[[note]]\nname = "Lore"\ntext = "{" ".join(words)}"\n[[note]]\nname = "Last"\ntext = "The end."\n'
    )
    write(STANDARD + 'panels = [["Lore", "Last"]]\n' + notes)
    result = run("screen", "--paper", "4x5in", "--jobs", "1")
    assert result.exit_code == 0, result.output
    assert re.search('game.toml:3: warning: .*panel 1 is too full.*"Lore", "Last"', result.stderr)
    assert {*words, "end."} <= set(pdfs.text(tmp_path / "output/screen.pdf").split())


def test_a_creatures_action_on_a_panel_reads_as_on_its_card(printed):
    breath = "Each creature in a 15-foot cone must make a DC 13 Wisdom saving throw, taking 10 (3d6) fire "
    breath += "damage on a failed save, or half as much damage on a successful one."
    creature = f'[[creature]]\nname = "Newt"\naction = [{{ name = "Glow (1/Day)", text = "{breath}" }}]\n'
    text = printed(FIFTH + creature + STANDARD + 'panels = [["Newt"]]\n')
    assert "Wis 13 , 15-ft. cone: 10 (3d6) fire" in text
