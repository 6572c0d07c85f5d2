"""What `sheet` prints, read from its HTML and JSON, which need no layout."""

import json
import re

import pytest

CAST = """
system = "pathfinder"
[[pc]]
name = "Ayla"
ac = 20
hp = 30
[[creature]]
name = "Reed Goblin"
melee = "spear +4 (1d6+1)"
[[creature]]
name = "Bridge Ogre"
melee = "maul +9/+4 (2d8+7)"
"""
TOLL = '[[encounter]]\nname = "Toll"\ncreatures = { "Reed Goblin" = 3 }\n'
TOLL_TITLES = ["Toll", "Reed Goblin ×3", "Toll: a round in one throw", "Reed Goblin ×3"]
SCREEN = '[[screen]]\nname = "Swamp"\npanels = [["Bridge Ogre"], [{ rules = "5e" }]]\n'


@pytest.fixture
def headings(run, write, tmp_path):
    """The titles of the sheets, and of the entries on them."""

    def headings(text, *options):
        write(text)
        result = run("sheet", "--format", "html", "-o", "sheet.html", *options)
        assert result.exit_code == 0, result.output
        html = (tmp_path / "sheet.html").read_text(encoding="utf-8")
        return [re.sub("<.*?>", "", each) for each in re.findall("<h[12].*?>(.*?)</h[12]>", html)]

    return headings


@pytest.fixture
def party(run, tmp_path):
    """The characters on the first encounter's sheet."""

    def party():
        assert run("sheet", "--format", "json", "-o", "sheet.json").exit_code == 0
        encounter = json.loads((tmp_path / "sheet.json").read_text(encoding="utf-8"))["entries"][0]
        return list(encounter["foes"][0]["attacks"][0]["needs"])

    return party


def test_encounters_then_screens_then_rules(headings):
    assert headings(CAST + SCREEN + TOLL)[:-1] == [
        *TOLL_TITLES,
        *("Swamp, panel 1", "Bridge Ogre", "Swamp, panel 2", "Fifth edition"),
        "Pathfinder",
    ]


def test_with_no_encounter_the_entries_are_packed(headings):
    assert headings(CAST, "--charts", "none") == ["Reed Goblin", "Bridge Ogre", "Pathfinder"]


def test_only_an_encounter_prints_just_its_sheet(headings):
    assert headings(CAST + SCREEN + TOLL, "--only", "toll") == TOLL_TITLES


def test_a_tag_chooses_encounters(headings):
    tagged = TOLL.replace("Toll", "Raid") + 'tags = ["tonight"]\n'
    found = headings(CAST + TOLL + tagged, "--tag", "tonight")
    assert "Raid" in found
    assert "Toll" not in found


def test_the_default_party_is_the_files_or_else_the_systems(write, party):
    write('system = "pathfinder"\n[pc]\nname = "Borin"\nac = 18\nhp = 40', "input/party.toml")
    write('system = "5e"\n[pc]\nname = "Stranger"\nac = 18\nhp = 40', "input/other.toml")
    write(CAST + TOLL)
    assert party() == ["Ayla"]
    write(CAST, "input/cast.toml")
    write('system = "pathfinder"\n' + TOLL)
    assert party() == ["Ayla", "Borin"]


def test_two_characters_of_one_name_are_told_apart(run, write, party):
    write(CAST + TOLL + '[[pc]]\nname = "Ayla"\nac = 12\n')
    assert party() == ["Ayla", "Ayla (2)"]
    assert re.search(r'game.toml:1[6-8]: warning: .*"hp" is missing', run("check").stderr)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (CAST + TOLL.replace("Reed Goblin", "Red Goblin"), 1, 'Did you mean "Reed Goblin"?'),
        (CAST + TOLL + 'party = ["Ayal"]', 1, 'Did you mean "Ayla"?'),
        (CAST + SCREEN.replace("Bridge", "Brige"), 1, 'Did you mean "Bridge Ogre"?'),
        (CAST + TOLL + "party = []", 0, "it has no party"),
        (CAST.replace("ac = 20", "") + TOLL, 0, '"ac" is missing'),
        (CAST.replace("+4 (", "+4 touch (") + TOLL, 0, "gives no touch AC"),
        (
            CAST.replace('1d6+1)"', '1d6+1)"\nspecial_attacks = "trample (2d6, DC 14)"') + TOLL,
            0,
            '"saves.ref" is missing',
        ),
        (CAST.replace('"Reed Goblin"', '"Reed Goblin"\nsystem = "5e"') + TOLL, 1, 'the same "system"'),
    ],
)
def test_problems_name_their_remedy(run, write, text, status, words):
    write(text)
    result = run("sheet", "--format", "json", "-o", "sheet.json")
    assert words in result.stderr
    assert result.exit_code == status


@pytest.mark.parametrize("file", ["input/game.toml", "input/cast.toml"])
@pytest.mark.parametrize("others", ["", '[[pc]]\nname = "Borin"\nac = 12\nhp = 9\n'])
def test_a_party_with_an_error_in_one_character_gets_no_verdict(run, write, file, others):
    fight = '[[creature]]\nname = "Imp"\n[[encounter]]\nname = "Ford"\ncreatures = ["Imp"]\n'
    cast = f'system = "5e"\n[[pc]]\nname = "Ayla"\nlevel = 0\n{others}'
    write('system = "5e"\n' + fight)
    write(cast + (fight if file == "input/game.toml" else ""), file)
    result = run("balance", "input/game.toml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert '"level" must be' in result.stderr
    assert "it has no party" not in result.stderr


def test_a_key_of_the_creature_inside_adjust_is_told_the_keys_of_adjust(run, write):
    write('system = "5e"\n[[creature]]\nname = "Imp"\nadjust = { attack = 2 }\n')
    assert "The keys here are hit, damage, ac, dc, saves, hp." in run("check").stderr
