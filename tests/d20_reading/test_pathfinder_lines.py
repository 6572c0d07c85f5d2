import pytest

from sheetgen.systems.d20.reading.line import read_any
from sheetgen.systems.d20.reading.pathfinder import read_line, read_special_attacks
from sheetgen.systems.d20.ruleset import PATHFINDER
from sheetgen.systems.prose.passage import Passage


def only_attack(line):
    reading = read_any(Passage.of(line), PATHFINDER)
    assert reading.unread == ()
    ((attack, _),) = reading.routines[0].attacks
    return attack


@pytest.mark.parametrize(
    ("line", "routines"),
    [
        ("bite +9 (1d8+4), 2 claws +9 (1d6+4)", [{"bite": 1, "claws": 2}]),
        (
            "Bite +9 melee (1d8) and two claws +4 melee (1d6); or sling +2 ranged (1d4)",
            [{"Bite": 1, "claws": 2}, {"sling": 1}],
        ),
        ("3 +1 flaming hooks +12 (1d4+3 plus 1d6 fire)", [{"+1 flaming hooks": 3}]),
        ("reed bow (+5 Str) +9 (1d8+5/x3)", [{"reed bow (+5 Str)": 1}]),
        ("bite +5 (1d6) or2 claws +5 (1d4)", [{"bite": 1}, {"claws": 2}]),
        ("bite +5 (1d6) orspiked tail +5 (1d4)", [{"bite": 1}, {"spiked tail": 1}]),
        ("bite +5 (1d6) or\n  gore +5 (1d4) or", [{"bite": 1}, {"gore": 1}]),
        ("bite +5 (1d6+1, 2 claws +3 (1d4", [{"bite": 1, "claws": 2}]),
        ("bite +5 (1d6 plus grab, trip, and rot or fear)", [{"bite": 1}]),
        ("2 hooks +6/+6 (1d6)", [{"hooks": 1}]),
        ("2 clubs +12/+7 (1d6)", [{"clubs": 2}]),
        ("nine winds blade +5 (1d8)", [{"nine winds blade": 1}]),
        ("2 claws +5* (1d4+2*)", [{"claws": 2}]),
        ("claw x2 +5 (1d4)", [{"claw": 2}]),
        ("—", []),
    ],
)
def test_lines_split_into_routines(line, routines, counts):
    reading = read_line(Passage.of(line))
    assert ([counts(each) for each in reading.routines], reading.unread) == (routines, ())


@pytest.mark.parametrize(
    ("hit", "dealt", "threat", "multiplier", "riders", "left_out"),
    [
        ("2d4+19/19-20/x4", "2d4+19", 19, 4, (), ()),
        ("1D8 + 6/19–20/ × 3", "1d8+6", 19, 3, (), ()),
        ("1d12+3, x3", "1d12+3", 20, 3, (), ()),
        ("1d3–4", "1d3-4", 20, 2, (), ()),
        ("1d6-20", "1d6-20", 20, 2, (), ()),
        ("1d6+2 plus poison/18-20", "1d6+2", 18, 2, ("poison",), ()),
        ("1d4/19-20plus poison", "1d4", 19, 2, ("poison",), ()),
        ("1 plus poison", "1", 20, 2, ("poison",), ()),
        ("entangle", "", 20, 2, ("entangle",), ()),
        ("1d4 Wisdom drain", "", 20, 2, ("Wisdom drain",), ()),
        ("1d8 plus 1d6 acid and grab", "1d8 | +1d6 acid", 20, 2, ("grab",), ()),
        ("1d8+4+1d6 cold", "1d8+4 | +1d6 cold", 20, 2, (), ()),
        ("1d8+3 and 1d6 fire", "1d8+3 | +1d6 fire", 20, 2, (), ()),
        ("3d6 fire and 3d6 sonic", "3d6 fire | 3d6 sonic", 20, 2, (), ()),
        ("2d6 fire or cold", "2d6 fire", 20, 2, (), ()),
        ("1d8 plus 1d4 bleed", "1d8", 20, 2, ("bleed",), ("bleed",)),
        ("1d8 plus 2d6 vs. good", "1d8", 20, 2, (), ("2d6 vs. good",)),
        ("1d8 plus 2d6 fire, Reflex DC 14 half", "1d8", 20, 2, (), ("2d6 fire",)),
        ("1d6+1 nonlethal", "1d6+1", 20, 2, ("nonlethal",), ()),
        ("—", "", 20, 2, (), ()),
    ],
)
def test_damage_in_parentheses(hit, dealt, threat, multiplier, riders, left_out, damage):
    attack = only_attack(f"maw +5 ({hit})")
    assert (damage(attack.damage), attack.threat, attack.multiplier) == (dealt, threat, multiplier)
    assert (attack.riders, attack.left_out) == (riders, left_out)


def test_bonuses_may_be_negative_or_lack_a_sign():
    assert only_attack("pole –3/−8 (1d4)").bonuses == (-3, -8)
    assert only_attack("stars +2/2 (1d2)").bonuses == (2, 2)


@pytest.mark.parametrize(
    ("line", "touch"),
    [
        ("tongue +3 touch (1d4)", True),
        ("chill touch +3 (1d4 cold)", True),
        ("spit +4 ranged touch", True),
        ("+1 ghost touch mace +3 (1d8)", False),
    ],
)
def test_touch_attacks(line, touch):
    assert only_attack(line).touch is touch


@pytest.mark.parametrize(
    ("name", "magical", "bypasses"),
    [
        ("mwk mithral axe", False, {"silver"}),
        ("bow (+4 Str)", False, set()),
        ("+2 holy axe", True, {"good"}),
        ("+3 axe", True, {"silver", "cold iron"}),
        ("+5 axe", True, {"silver", "cold iron", "adamantine", "good", "evil", "lawful", "chaotic"}),
    ],
)
def test_a_name_says_what_a_weapon_bypasses(name, magical, bypasses):
    attack = only_attack(f"{name} +9 (1d8)")
    assert (attack.magical, set(attack.bypasses)) == (magical, bypasses)


def test_abilities_that_the_line_omits_are_named():
    assert only_attack("+1 flaming burst holy axe +9 (1d8 plus 1d6 fire)").left_out == ("burst", "holy")


def test_a_swarm_has_no_roll_to_hit(damage):
    (swarm,) = read_line(Passage.of("swarm (2d6 plus distraction)")).effects
    assert (damage(swarm.damage), swarm.dc, swarm.left_out) == ("2d6", None, ("distraction",))


def test_a_rolled_number_of_attacks_counts_the_least(counts):
    (routine,) = read_line(Passage.of("1d4+2 shards +9 (1d6)")).routines
    assert (counts(routine), routine.left_out) == ({"shards": 3}, ("further shards",))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pike 2d8+18", "expected a name"),
        ("pike +5", "no damage"),
        ("pike +5 (1d12+4/3)", "after a slash"),
        ("pike +5 (ld8+2)", "is not damage"),
        ("pike +5 (1d8) bite +5 (1d4)", "no comma"),
        ("pike +5 (99999999d6)", "limit of 500"),
        ("pike +5 (1d8/x99)", "x1 to x10"),
        ("101 pikes +5 (1d8)", "limit of 100"),
        ("4 pikes +5/+5/+0 (1d8)", "not clear"),
    ],
)
def test_doubtful_lines_are_not_charted(line, cause):
    reading = read_line(Passage.of(line))
    assert reading.routines == ()
    assert cause in reading.unread[0]


def test_the_rest_of_a_routine_names_what_was_not_read(counts):
    reading = read_line(Passage.of("pike 2d8+18, bite +4 (1d8)"))
    assert (counts(reading.routines[0]), reading.routines[0].left_out) == ({"bite": 1}, ("pike",))
    assert len(reading.unread) == 1


def test_special_attacks(damage):
    special = read_special_attacks(
        Passage.of(
            "breath weapon (30-ft. cone, 6d6 fire damage, Reflex DC 17 half, usable every 1d4 rounds), "
            "constrict (1d6+4), paralysis (1d4 rounds, DC 14), pounce, rend (2 claws, 1d6+7), "
            "sneak attack +2d6, "
            "trample (2d6+9, DC 19), wail (3d6 sonic, Will DC 15 negates), acid blood (1d6 acid, DC 13)"
        )
    )
    assert (special.rend.attack, special.rend.hits, damage(special.rend.damage)) == ("claw", 2, "1d6+7")
    assert special.left_out == ("constrict", "sneak attack")
    assert [
        (e.name, damage(e.damage), e.dc, e.save, e.half_on_save, e.left_out) for e in special.effects
    ] == [
        ("breath weapon", "6d6 fire", 17, "ref", True, ()),
        ("trample", "2d6+9", 19, "ref", True, ()),
        ("wail", "3d6 sonic", 15, "will", False, ()),
    ]


def test_a_rend_of_several_sizes_is_left_out():
    special = read_special_attacks(Passage.of("rend (2 arms 2d6; 3 arms 3d6)"))
    assert (special.rend, special.left_out) == (None, ("rend",))
