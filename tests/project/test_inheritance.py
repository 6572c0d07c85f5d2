import pytest

FAMILY = """
system = "pathfinder"
[[creature]]
name = "Elder"
extends = "adult"
hp = 40
remove = ["slimy", "Speed", "wet"]
trait = [{ name = "Wise", text = "elder" }]

[[creature]]
name = "Adult"
extends = "Newt"
ac = 14
saves = { ref = 5 }
stats = { senses = "scent" }
trait = [{ name = "gills", text = "adult" }]

[[creature]]
name = "Newt"
ac = 11
hp = "2d8"
count = 4
tags = ["wet", "small"]
saves = { Fortitude = 1, ref = 2 }
stats = { Speed = "10 ft.", Senses = "none" }
trait = [{ name = "Gills", text = "newt" }, { name = "Slimy" }, { name = "Shy", text = "newt" }]
"""


def creature(name, *lines):
    return "\n".join(["[[creature]]", f'name = "{name}"', *lines, ""])


def test_three_levels(load):
    elder = load(FAMILY)["Elder"]
    assert (elder.ac, elder.hp, elder.count, elder.tags) == ("14", "40", 1, ("small",))
    assert (elder.saves.fortitude, elder.saves.reflex) == ("1", "5")
    assert elder.stats == {"Senses": "scent"}
    assert [(each.name, each.text) for each in elder.trait] == [
        ("gills", "adult"),
        ("Shy", "newt"),
        ("Wise", "elder"),
    ]


def test_a_parent_is_unchanged_and_an_empty_list_clears(load):
    entries = load(FAMILY + creature("Bare", 'extends = "Elder"', "trait = []"))
    assert (len(entries["Newt"].trait), entries["Bare"].trait) == (3, ())


def test_a_line_of_thousands(load):
    line = (creature(f"G{n}", f'extends = "G{n + 1}"') for n in range(2000))
    assert load("".join(line) + creature("G2000", "ac = 9"))["G0"].ac == "9"


def test_a_cycle_is_named_once(errors):
    text = "".join(creature(a, f'extends = "{b}"') for a, b in ("DA", "AB", "BC", "CA"))
    (message,) = errors(text)
    assert message.startswith("input/game.toml:12:")
    assert '"A" -> "B" -> "C" -> "A"' in message


def test_an_entry_that_extends_itself(errors):
    assert '"A" -> "A"' in errors(creature("A", 'extends = "A"'))[0]


def test_unknown_names_get_suggestions(errors):
    text = FAMILY + creature("A", 'extends = "Nwet"') + creature("B", 'extends = "Newt"', 'remove = "Slimey"')
    parent, removed = errors(text)
    assert 'no creature is named "Nwet". Did you mean "Newt"?' in parent
    assert removed.endswith('it inherits nothing named "Slimey". Did you mean "Slimy"?')


def test_a_parents_mistake_is_reported_once_where_it_was_typed(errors):
    for slip in ("initiative = true", 'system = "gurps"'):
        (message,) = errors(creature("A", slip) + creature("B", 'extends = "A"'))
        assert message.startswith('input/game.toml:3: error: creature "A"')


def test_a_broken_parent_outside_the_path_is_reported(write, errors):
    write('system = "gurps"\n' + creature("A"), "input/other.toml")
    (message,) = errors(creature("B", 'extends = "A"'), "input/game.toml")
    assert message.startswith("input/other.toml:1: error:")


def test_the_system_is_inherited(write, load):
    write('system = "hero"\n' + creature("A"), "input/other.toml")
    assert load(creature("B", 'extends = "A"'))["B"].system == "hero"


def test_a_name_resolves_in_the_file_then_the_system_then_the_project(write, load):
    child = 'system = "5e"\n' + creature("Child", 'extends = "Newt"')
    write('system = "pathfinder"\n' + creature("Newt", "ac = 1"), "input/a.toml")
    write('[[table]]\nname = "Newt"\nrows = ["of another kind"]', "input/c.toml")
    assert load(child, "input/game.toml")["Child"].ac == "1"
    write('system = "5e"\n' + creature("Newt", "ac = 2"), "input/b.toml")
    assert load(child, "input/game.toml")["Child"].ac == "2"
    assert load(child + creature("Newt", "ac = 3"), "input/game.toml")["Child"].ac == "3"


def test_the_projects_default_system_counts_in_resolving(write, load):
    write('system = "5e"', "sheetgen.toml")
    write(creature("Newt", "ac = 1"), "input/a.toml")
    write('system = "pathfinder"\n' + creature("Newt", "ac = 2"), "input/b.toml")
    assert load('system = "5e"\n' + creature("Child", 'extends = "Newt"'))["Child"].ac == "1"


def test_an_entry_may_extend_its_namesake_in_another_file(write, load):
    write(creature("Newt", "ac = 1"), "input/a.toml")
    assert load(creature("Newt", 'extends = "Newt"'), "input/game.toml")["Newt"].ac == "1"


def test_names_match_however_their_accents_and_dashes_are_encoded(load):
    text = creature("Ve\u0301ra’s Half–Newt", "ac = 1") + creature("B", 'extends = "véra\'s  half-newt"')
    assert load(text)["B"].ac == "1"


def test_namesakes_both_print_but_a_reference_to_them_is_an_error(write, exact, errors):
    twins = 'system = "5e"\n' + creature("Newt") * 2
    write(twins)
    assert [each["name"] for each in exact("cards")] == ["Newt", "Newt"]
    (message,) = errors(twins + creature("B", 'extends = "Newt"'))
    assert "input/game.toml:2 or input/game.toml:4" in message


@pytest.mark.parametrize(
    ("line", "is_doubtful"),
    [
        ('ac = "+3"', True),
        ("AC = +3", True),
        ("hp = -5", True),
        ('hp = "+2d8"', True),
        ('cr = "+1"', True),
        ('abilities = { str = "+4" }', True),
        ("ac = 3", False),
        ('saves = { will = "+3" }', False),
        ("initiative = +3", False),
    ],
)
def test_a_signed_number_on_a_variant_is_said_to_replace(run, write, line, is_doubtful):
    parent = 'name = "Eft"\nac = 13\nhp = 9\nabilities = { str = 12 }'
    write(f'system = "5e"\n[[creature]]\n{parent}\n[[creature]]\nname = "Big Eft"\nextends = "Eft"\n{line}\n')
    result = run("check")
    warnings = [line for line in result.stderr.splitlines() if ": warning:" in line]
    assert result.exit_code == 0
    assert [":10:" in line and "does not add" in line for line in warnings] == [True] * is_doubtful
