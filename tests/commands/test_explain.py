import re

import click
import pytest

from sheetgen.cli import explain

HOUND = """system = "5e"

[[creature]]
name = "Tar Hound"

[[creature.trait]]
name = "Keen Nose"
text = "It smells fear."

[[creature.action]]
name = "Multiattack"
text = "The hound makes two bite attacks."

[[creature.action]]
name = "Bite"
text = '''*Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + 3) piercing damage.
If the target is prone, it takes an extra 3 (1d6) fire damage.'''

[[creature.reaction]]
name = "Splash"
text = "When it is hit, the attacker takes 5 (2d4) fire damage."

[[creature]]
name = "Eft"
system = "pathfinder"
melee = "bite +4 (1d4), zwei Klauen +4 (1d0)"

[[pc]]
name = "Wren"

[[encounter]]
name = "Kennel"
creatures = ["Tar Hound"]
"""


def marked(output, status):
    return " | ".join(re.findall(rf"\[{status}: ([^\]]*)\]", output))


def test_each_part_is_marked_and_the_round_follows(run, write):
    write(HOUND)
    result = run("explain", "--only", "Tar Hound")
    assert (result.exit_code, result.stderr) == (0, "")
    assert all(words in marked(result.stdout, "counted") for words in ("two", "+5", "1d8 + 3"))
    assert all(words in marked(result.stdout, "named") for words in ("1d6", "2d4"))
    assert "Keen Nose: It smells fear.\n" in result.stdout
    assert "2 × Bite +5: 1d8+3 piercing" in result.stdout
    # Each bite hits on 10 to 20, and a 20 adds a d8: 2 × (0.55 × 7.5 + 0.05 × 4.5).
    assert "Mean damage against AC 15: 8.70" in result.stdout
    assert "Splash" in result.stdout.partition("Not charted")[2]
    assert "Eft" not in result.stdout
    assert "\x1b" not in result.stdout


def test_a_save_after_a_hit_is_shown_with_its_damage_and_touch_ac_is_named(run, write):
    fang = (
        "Melee Weapon Attack: +4 to hit. Hit: 4 (1d4 + 2) piercing damage, and the target must make a DC 11 "
        "Constitution saving throw, taking 7 (2d6) poison damage on a failed save, or half on a success."
    )
    write(f'system = "5e"\n[creature]\nname = "Asp"\naction = {{ name = "Fang", text = "{fang}" }}')
    write('system = "pathfinder"\n[creature]\nname = "Shade"\nmelee = "chill +4 touch (1d6)"', "input/b.toml")
    output = run("explain").stdout
    assert "2d6 poison; DC 11 Con save for half" in output
    assert "against AC and touch AC 15" in output


def test_every_word_is_shown_as_typed(run, write):
    write(HOUND)
    unmarked = re.sub(r"\[(?:counted|named|harmless|not read): |\]", "", run("explain").stdout)
    typed = re.search(r"'''(.*)'''", HOUND, re.DOTALL)[1]
    assert " ".join(typed.split()) in unmarked


def test_what_is_not_read_is_marked_and_warned_of(run, write):
    write(HOUND)
    result = run("explain", "--only", "Eft")
    assert "Klauen" in marked(result.stdout, "not read")
    assert "game.toml:26: warning" in result.stderr
    assert result.exit_code == 0


def test_a_terminal_gets_color_and_wrapped_lines_unless_color_is_refused(run, write, monkeypatch):
    write(HOUND)
    monkeypatch.setattr(explain, "_is_terminal", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.delenv("NO_COLOR", raising=False)
    colored = run("explain", "--only", "Tar Hound").stdout
    assert click.style("two", fg="green", bold=True) in colored
    assert "[counted" not in colored
    assert max(map(len, click.unstyle(colored).splitlines())) <= 60
    monkeypatch.setenv("NO_COLOR", "1")
    plain = run("explain", "--only", "Tar Hound").stdout
    assert "[counted:" in plain
    assert "\x1b" not in plain


def test_an_encounter_stands_for_its_creatures(run, write):
    write(HOUND)
    assert run("explain", "--only", "Kennel").stdout == run("explain", "--only", "Tar Hound").stdout


def test_control_characters_in_a_text_do_not_reach_the_terminal(run, write):
    write(HOUND.replace("It smells", r"It \u001b[2J smells").replace('"Eft"', r'"E\u001bft"'))
    assert "\x1b" not in run("explain").stdout


@pytest.mark.parametrize(
    ("text", "arguments", "status", "words"),
    [
        (HOUND, ["--only", "Wren"], 1, "[[pc]]"),
        (HOUND, ["--only", "Tar Hund"], 1, 'Did you mean "Tar Hound"?'),
        ('[pc]\nname = "Wren"', [], 1, "no creature was found"),
        ('[creature]\nname = "Eft"', [], 0, "it has no system"),
        ('system = "hero"\n[creature]\nname = "Volt"', [], 0, "typed as numbers"),
    ],
)
def test_where_there_is_nothing_to_explain_it_says_why(run, write, text, arguments, status, words):
    write(text)
    result = run("explain", *arguments)
    assert result.exit_code == status
    assert words in result.output


@pytest.mark.parametrize(
    ("game", "trait", "text"),
    [
        ("5e", "Innate Spellcasting", "Its spell save DC is 13. At will: ray of frost, mud song"),
        ("pathfinder", "Spell-Like Abilities (CL 3rd)", "At will—ray of frost, mud song"),
        ("pathfinder-2e", "Primal Innate Spells", "DC 18, attack +8; Cantrips (1st) ray of frost, mud song"),
    ],
)
def test_every_game_tells_which_spells_it_found(run, write, game, trait, text):
    write(f'system = "{game}"\n[[creature]]\nname = "Hag"\ntrait = [{{ name = "{trait}", text = "{text}" }}]')
    output = run("explain").stdout
    assert "Found, with their rules: Ray of Frost\n" in output
    assert "not found, so only named: mud song\n" in output.lower()


@pytest.mark.parametrize(("game", "template"), [("pathfinder", "advanced"), ("pathfinder-2e", "elite")])
def test_a_variants_changes_are_listed(run, write, game, template):
    write(f'system = "{game}"\n[[creature]]\nname = "Eel"\nac = 15\ntemplate = "{template}"')
    assert re.search(rf"Changes\s+Already counted: {template}", run("explain").stdout)
