"""Pathfinder's d20s under conditions, its criticals, and riders beside damage. The creatures are our own."""

import pytest

from sheetgen.blocks import Rolls, texts_in

HERO = {
    "name": "Ayla",
    "level": 5,
    "ac": "22, touch 15, flat-footed 19",
    "hp": 30,
    "cmd": 28,
    "saves": {"fort": 3, "ref": 5, "will": 2},
}
CRAB = {
    "ac": "18, touch 13, flat-footed 14",
    "abilities": {"str": 14, "dex": 18},
    "melee": "pincer +9 (2d6+5 plus grab), bite +9 (1d4)",
    "stats": {"CMB": "+10", "CMD": "22"},
}


def table(fight):
    """By roll and condition, the first character's cell."""
    found = {}
    for grid in fight.parts.spare:
        name = ""
        for row in grid.rows:
            name = row[0].strip("*").replace("\u00a0", " ") or name
            found |= {(name, label): row[2].text + row[2].detail for label in row[1].split(", ")}
    return found


def causing(condition, **keys):
    text = f"Each creature nearby must succeed at a DC 16 Reflex save or be {condition} for 1 round."
    lines = {"melee": "club +9 (1d6)", "ranged": "ray +4 touch (1d6)"}
    return {**lines, "trait": [{"name": "Jolt", "text": text}], **keys}


def panel_rows(fight):
    return [row for block in fight.foe.panel if isinstance(block, Rolls) for row in block.rows]


# With no condition, the club needs 13, the ray 11 and the save 11.
@pytest.mark.parametrize(
    ("condition", "label", "needs"),
    [
        ("dazed", "flat-footed", ["10", "8", None]),
        ("dazed", "dazed", [None, None, None]),
        ("dazed", "prone", [None, None, None]),
        ("entangled", "entangled", ["11", "9", "13"]),
        ("pinned", "pinned", ["6", "4", None]),
        ("knocked prone", "prone", ["9", "15", None]),
        ("stunned", "stunned", ["8", "6", None]),
        ("exhausted", "exhausted", ["10", "8", "14"]),
        ("shaken", "shaken", [None, None, "13"]),
        ("paralyzed", "helpless", ["2", "3", None]),
    ],
)
def test_the_d20s_under_a_condition(fought, condition, label, needs):
    found = table(fought("pathfinder", causing(condition), [HERO]))
    assert [found.get((name, label)) for name in ("Club", "Ray", "Ref 16")] == needs


def test_a_flat_footed_ac_is_not_guessed(fought):
    plain = {**HERO, "name": "Bo", "ac": "22, touch 15"}
    assert table(fought("pathfinder", causing("pinned"), [plain, HERO]))["Club", "pinned"] == "?"
    assert not fought("pathfinder", causing("pinned"), [plain]).parts.spare


def test_a_state_is_hindered_too(fought):
    hero = {**HERO, "state": [{"name": "shield", "ac": "26, touch 15, flat-footed 23"}]}
    assert table(fought("pathfinder", causing("entangled"), [hero]))["Club", "entangled"] == "11/15"


def test_a_holder_counts_its_own_penalty(fought):
    found = table(fought("pathfinder", CRAB, [HERO]))
    assert found["Pincer, bite", "pinned by it"] == "8"
    assert found["Pincer, bite", "free while it holds another"] == "15"
    assert not {"held by it", "grappled"} & {label for _, label in found}
    assert table(fought("pathfinder", CRAB, [HERO], count=2))["Pincer, bite", "grappled"] == "11"


def test_a_finesse_holder_does_not_break_even(fought):
    fight = fought("pathfinder", {**CRAB, "stats": {**CRAB["stats"], "Feats": "Weapon Finesse"}}, [HERO])
    assert table(fight)["Pincer, bite", "held by it"] == "15"
    assert "attacks −4." in panel_rows(fight)[-1].more


def test_maintaining_and_casting_need_no_sum(fought):
    rows = panel_rows(fought("pathfinder", CRAB, [HERO]))[-3:]
    # +19 against CMD 28, 26 and 21
    assert [row.needs[0].text for row in rows] == ["9", "7", "2"]
    more = rows[-1].more
    assert "AC 16 (14 if it pins)" in more
    assert more.endswith("escape DC 20; concentration DC 24/25/26/27 at spell level 0–3.")


def test_only_pathfinder_confirms_and_has_these_tables(fought):
    assert [rule.lead for rule in fought("pathfinder", CRAB, [HERO]).parts.rules].count("Criticals.") == 1
    bite = {"name": "Bite", "text": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."}
    parts = fought("5e", {"action": [bite]}, [{"name": "Ayla", "ac": 15, "hp": 30}]).parts
    assert "Criticals." not in [rule.lead for rule in parts.rules]
    assert not parts.spare
    assert not fought("pathfinder", CRAB, [HERO], charts="none").parts.spare


def test_a_chart_says_how_a_grab_goes_with_damage(fought):
    def notes(hero):
        return " ".join(texts_in(fought("pathfinder", CRAB, [hero]).foe.overleaf))

    assert "Under that number, damage but no grab." in notes(HERO)
    assert "no damage" not in notes(HERO)
    assert "At the number, grab even with no damage." in notes({**HERO, "dr": "15/-"})


def test_a_holder_saves_with_its_lowered_reflex(fought):
    fight = fought("pathfinder", CRAB | {"saves": {"ref": 6}}, [HERO | {"spell_dc": 17}])
    text = " ".join(texts_in(fight.parts.foes[0].panel)).replace("\u00a0", " ")
    assert "Ref **11**, Ref while holding **13**" in text
    assert "Ref +4, attacks" in text


def test_lost_dexterity_and_further_doses_have_rows(fought):
    poison = "Sting—injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Dex; cure 1 save."
    wasp = {"melee": "sting +9 (1d4 plus poison)", "trait": [{"name": "Poison (Ex)", "text": poison}]}
    rows = table(fought("pathfinder", wasp, [HERO]))
    assert (rows["Sting", "2\u00a0Dex lost"], rows["Sting", "4\u00a0Dex lost"]) == (
        "12",
        "11",
    )  # AC 22 less 9 is 13
    assert (rows["Fort 14", "2nd dose"], rows["Fort 14", "3rd dose"]) == ("13", "15")
