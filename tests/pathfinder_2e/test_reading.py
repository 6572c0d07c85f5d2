"""Stat blocks into typed values, and the ledger that names the rest."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.systems.explanation import Status
from sheetgen.systems.pathfinder_2e.blocks.explanation import explanation
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.combatant import Ward
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature
from sheetgen.systems.pathfinder_2e.reading.combatant import read_character, read_creature

STRIKES = ["claw +9 (agile), Damage 1d6+2 slashing", "tail +9, Damage 1d8+2 bludgeoning"]


def read(**keys):
    return read_creature(SecondCreature.model_validate({"name": "Newt", "level": 3, **keys}), lambda _: None)


def acting(text, name="Gust [two-actions]"):
    return read(melee=STRIKES, action=[{"name": name, "text": text}])


def words(parts):
    return ", ".join(f"{part.dice} {part.type} {part.kind}".removesuffix(" plain") for part in parts)


def shares(save):
    return " ".join(save.outcomes[degree].share for degree in reversed(Degree)) if save.outcomes else ""


def test_defenses_and_wards():
    monster = read(
        ac="18 (20 with shield)",
        hp="1,200, regeneration 5",
        saves={"fort": "–1", "ref": "+7 (+9 vs. traps)"},
        immunities=["negative", "death effects"],
        weaknesses=["area damage 5, cold iron 3", "newt frailties"],
        resistances=["all damage 5 (except force, or positive; double resistance vs. non-magical)"],
        stats={"Skills": "Athletics +8 (+10 to Swim, or Climb), Bog Lore +4"},
    )
    defenses = monster.defenses
    assert (defenses.ac, defenses.hp, defenses.saves) == (18, 1200, {"fort": -1, "ref": 7})
    assert defenses.wards.immunities == {"void", "death"}
    assert defenses.wards.weaknesses == (Ward("area", 5), Ward("cold iron", 3))
    assert defenses.wards.resistances == (Ward("all", 5, {"force", "vitality"}, {"non-magical"}),)
    assert monster.skills == {"athletics": 8, "bog lore": 4}
    assert not monster.warnings


def test_a_state_replaces_only_what_it_gives():
    keys = {"name": "Ayla", "ac": 20, "saves": {"ref": 9}, "state": {"name": "shield", "ac": 22}}
    [(name, state)] = read_character(SecondCharacter.model_validate(keys)).states
    assert (name, state.ac, state.saves) == ("shield", 22, {"ref": 9})


@pytest.mark.parametrize(
    ("typed", "damage", "riders", "left_out"),
    [
        ("1d8+4 piercing plus 1d6 fire and Grab", "1d8+4 piercing, 1d6 fire", ("Grab",), ()),
        ("1d6 acid, 1 persistent acid, 2 acid splash", "1d6 acid, 1 acid persistent, 2 acid splash", (), ()),
        ("1d8 slashing or piercing plus 1d4 bleed", "1d8 slashing, 1d4 bleed persistent", (), ()),
        ("1d8 negative plus Push 10 feet", "1d8 void", ("Push 10 feet",), ()),
        ("1d8 cold plus 1d6 good vs. fiends", "1d8 cold", (), ("1d6 good vs. fiends",)),
        ("1d8 cold plus, on a critical hit, 1d6 fire", "1d8 cold", (), ("on a critical hit, 1d6 fire",)),
        ("1d8 cold or 2d6 fire", "1d8 cold", (), ("or 2d6 fire",)),
        ("attach", "", ("attach",), ()),
    ],
)
def test_damage_of_a_strike(typed, damage, riders, left_out):
    [strike] = read(melee=f"jaws +9, Damage {typed}").strikes
    assert (words(strike.damage), strike.riders, strike.left_out) == (damage, riders, left_out)


def test_traits_of_a_strike():
    line = "[one-action] +1 silver pick +12 [+7/+2] (deadly 2d10, fatal d12, two-hand d8, reach 10 feet), 1d6"
    [strike] = read(melee=line).strikes
    assert (strike.name, strike.bonus, str(strike.deadly), strike.fatal) == ("+1 silver pick", 12, "2d10", 12)
    assert (strike.reach, strike.left_out) == ("10 ft.", ("two-hand d8",))
    assert {"silver", "magical"} <= strike.counts_as


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [
        ({"melee": "jaws, Damage 1d6"}, "no name and attack bonus"),
        ({"melee": "jaws +9, Damage 1d6 fire per head"}, "not understood"),
        ({"melee": "jaws +9, Damage 9999d6 fire"}, "prints as typed"),
        ({"melee": "jaws +9 [+5/+1], Damage 1d6 fire"}, "+4/-1"),
        ({"resistances": "fire 5 (by day)"}, "cold 5"),
        ({"ac": "high"}, "Start it with a number"),
    ],
)
def test_warnings(keys, remedy):
    [warning] = read(**keys).warnings
    assert remedy in warning.message


BASIC = "none half full double"


@pytest.mark.parametrize(
    ("text", "damage", "expected"),
    [
        ("It deals 4d6 cold damage (DC 20 basic Reflex save).", "4d6 cold", BASIC),
        ("Foes take 4d6 cold and 1d6 fire damage (basic Reflex DC 20).", "4d6 cold, 1d6 fire", BASIC),
        ("Foes take 4d6 cold damage. Each attempts a basic Reflex save (DC 20).", "4d6 cold", BASIC),
        ("Foes take 1d6 cold damage for each foot (DC 20 basic Reflex).", "", BASIC),
        (
            "It must succeed at a DC 20 Reflex save or take 4d6 cold damage.",
            "4d6 cold",
            "none none full full",
        ),
        (
            "DC 20 Reflex save or take 4d6 cold damage (double on a critical failure).",
            "",
            "none none none none",
        ),
        ("It deals 4d6 cold damage (Reflex DC 20).", "", ""),
        ("Plant creatures take 4d6 cold damage (DC 20 basic Reflex).", "", BASIC),
        (
            "It deals 4d6 cold damage (DC 20 Reflex). Critical Success Unaffected. Success Half damage. "
            "Failure Full damage. Critical Failure As failure, but double damage.",
            "4d6 cold",
            BASIC,
        ),
        (
            "DC 20 Reflex.\n**Success** It takes half damage.\n**Failure** It takes 4d6 cold damage.",
            "4d6 cold",
            "half half full full",
        ),
        (
            "DC 20 Reflex. Failure It takes 4d6 cold damage. Critical Failure As failure, but 9d6 damage.",
            "",
            "none none none none",
        ),
    ],
)
def test_saves(text, damage, expected):
    monster = acting(text)
    [save] = monster.abilities[0].saves
    assert (save.save, save.dc, words(save.damage), shares(save)) == ("ref", 20, damage, expected)
    assert monster.not_charted == (() if damage else ("Gust",))


def test_an_outcome_has_its_own_damage():
    text = "DC 20 Will. Failure It takes 2d6 mental damage. Critical Failure It takes 5d6 mental damage."
    [save] = acting(text).abilities[0].saves
    own = [words(save.outcomes[degree].own_damage) for degree in Degree]
    assert own == [
        "5d6 mental",
        "2d6 mental",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Constrict [one-action]", "1d8+4 bludgeoning, DC 20", ("fort", "1d8+4 bludgeoning", "")),
        ("Trample [three-actions]", "Small or smaller, tail, DC 20", ("ref", "1d8+2 bludgeoning", "")),
        ("Frightful Presence", "(aura, fear) 30 feet, DC 20", ("will", "", "30-ft. emanation")),
        ("Venom", "Saving Throw DC 20 Fortitude; Stage 1 1d6 poison damage (1 round)", ("fort", "", "")),
    ],
)
def test_short_forms(name, text, expected):
    [save] = acting(text, name).abilities[0].saves
    assert (save.save, words(save.damage), save.area) == expected


def test_cost_traits_and_limits():
    text = (
        "(incapacitation) Frequency twice per day. Effect All in a 15-foot cone must succeed at a DC 20 Will "
        "save or be flat-footed. It can't Gust for 1d4 rounds."
    )
    monster = acting(text, "Gust [one-action] to [three-actions]")
    [gust] = monster.abilities
    assert (gust.name, gust.cost, str(gust.recharge), gust.uses) == ("Gust", "1-3", "1d4", 2)
    assert (gust.saves[0].area, gust.saves[0].incapacitates_up_to) == ("15-ft. cone", 3)
    assert (monster.conditions, monster.not_charted) == (("off-guard",), ())


def test_only_one_form_of_a_breath_incapacitates():
    text = "Frost (cold); 4d6 cold damage (DC 20 basic Reflex). Gas (incapacitation); A DC 20 Will save."
    assert [save.incapacitates_up_to for save in acting(text).abilities[0].saves] == [None, 3]


@pytest.mark.parametrize(
    "text",
    ["It can use this ability once every 1d6 rounds.", "It can't use Gust or its tail for 1d6 rounds."],
)
def test_recharge(text):
    assert str(acting(text).abilities[0].recharge) == "1d6"


def test_several_strikes():
    text = "It makes two claw Strikes and one tail Strike"
    assert [strike.name for strike in acting(text).abilities[0].strikes] == ["claw", "claw", "tail"]
    spread = acting(f"{text}, each against a different target.")
    assert (spread.abilities[0].strikes, spread.not_charted) == ((), ("Gust",))


@pytest.mark.parametrize(("victims", "is_counted"), [("flat-footed creatures", True), ("its prey", False)])
def test_sneak_attack(victims, is_counted):
    trait = {"name": "Sly", "text": f"The newt deals 1d6 extra precision damage to {victims}."}
    strike = read(melee=STRIKES, trait=[trait]).strikes[0]
    expected = ("1d6 precision", ()) if is_counted else ("", ("Sly",))
    assert (words(strike.off_guard_damage), strike.left_out) == expected


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.integers(-5, 45),
    st.lists(st.tuples(st.integers(1, 9), st.sampled_from(["fire", "void"])), min_size=1, max_size=4),
    st.sampled_from([" plus ", " and ", ", "]),
)
def test_a_written_strike_reads_back(bonus, parts, joint):
    typed = [f"{count}d6+1 {type_}" for count, type_ in parts]
    monster = read(melee=f"**jaws**  {bonus:+}, Damage {joint.join(typed)}")
    [strike] = monster.strikes
    assert (strike.bonus, words(strike.damage)) == (bonus, ", ".join(typed))
    assert [part.span.text_in(monster.entry) for part in strike.damage] == [each[:5] for each in typed]


PIECES = (
    "jaws +9|, Damage|2d6|d8|1d4+1 fire damage|DC 20|basic|Reflex|save or take|(|)|[|.|,|plus|or|Failure"
    "|Success|As failure|half damage|Stage 1|deadly|makes two|claw Strikes|can't|again for|rounds"
    "|999d9999|persistent"
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=14).map(" ".join))
def test_no_figure_and_no_word_is_lost(text):
    monster = read(melee=f"jaws +9 {text}", action=[{"name": "Gust", "text": text}])
    for shown in explanation(monster).texts:
        statuses = [stretch.status for stretch in shown.stretches for _ in stretch.text]
        whole = "".join(stretch.text for stretch in shown.stretches)
        assert whole.endswith(text)
        assert all(statuses[found.end() - 1] in list(Status) for found in re.finditer(r"(d|DC )\d+", whole))
