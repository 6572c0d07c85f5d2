"""Generated text: what is well formed reads back exactly, and nothing else raises."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen import limits
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.reading.fifth import read_action
from sheetgen.systems.d20.reading.pathfinder import read_line
from sheetgen.systems.d20.ruleset import RULESETS
from sheetgen.systems.prose.passage import Passage

PIECES = (
    "bite|2 claws|two|fıve|+5|-1|/+0|(|)|1d6|+2|1d0|99999999999|/19-20|/x3|plus|and|or|,|;|.|:|fire|"
    "damage|swarm|touch|to hit|Hit:|Attack Roll:|5 (1d6 + 2)|DC 12|Dexterity saving throw|Wıs|half|makes|"
    "attacks|in place of|only one of which can be|if|rend (|Fire Breath.|*|\n"
)
soup = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2), max_size=16).map(" ".join)
attacks = st.tuples(
    st.integers(1, 9), st.integers(-9, 40), st.integers(1, 20), st.integers(2, 12), st.integers(-5, 30)
)


def read_everywhere(text, system):
    actions = [
        {"name": "Multiattack", "text": f"It makes {text}"},
        {"name": "Bite", "text": f"Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) fire damage {text}"},
        {"name": "Gas", "text": text},
    ]
    keys = {"name": "x", "melee": [text, f"bite +5 (1d6 {text}"], "special_attacks": text, "action": actions}
    return read_creature(D20Creature.model_validate(keys), RULESETS[system])


@given(soup, st.sampled_from(["pathfinder", "5e"]))
def test_any_text_gives_sound_numbers_or_warnings(text, system):
    read = read_everywhere(text, system)
    assert all(0 < each.routine.rolls <= limits.ATTACKS for each in read.routines)
    assert all(each.name and all(each.riders) and all(each.left_out) for each, _ in read.attacks)
    assert all(finding.severity == "warning" and finding.key for finding in read.warnings)


@pytest.mark.parametrize("piece", ["(", "1d6+", "bite +5 (1d6) or "])
def test_long_text_gives_a_warning(piece):
    assert read_everywhere(piece * (30_000 // len(piece)), "5e").warnings


@given(st.lists(attacks, min_size=1, max_size=4), st.sampled_from([", ", " and "]))
def test_a_line_reads_back(typed, joint):
    line = joint.join(
        f"{n} hooks {bonus:+} ({dice}d{sides}{flat:+})" for n, bonus, dice, sides, flat in typed
    )
    (routine,) = read_line(Passage.of(line)).routines
    assert [(times, each.bonuses, each.damage[0].dice.bounds) for each, times in routine.attacks] == [
        (n, (bonus,), (dice + flat, dice * sides + flat)) for n, bonus, dice, sides, flat in typed
    ]


@given(
    attacks, st.sampled_from(["Melee Weapon Attack: {} to hit. Hit:", "*Melee Attack Roll:* {}, reach 5 ft."])
)
def test_an_action_reads_back(typed, opening):
    _, bonus, dice, sides, flat = typed
    roll = f"{dice}d{sides} {'-' if flat < 0 else '+'} {abs(flat)}"
    text = f"{opening.format(f'{bonus:+}')} 9 ({roll}) fire damage."
    ((attack, _),) = read_action("Hook", Passage.of(text)).routines[0].attacks
    assert (attack.bonuses, attack.damage[0].dice.bounds) == ((bonus,), (dice + flat, dice * sides + flat))
