"""A monster's panel on an encounter sheet, and the rules at the sheet's foot."""

import json

from sheetgen.blocks import Rolls, RunOn
from sheetgen.systems.d20.model import FifthRules
from tests.cards import text_of

AYLA = {
    "name": "Ayla",
    "ac": "15, touch 12",
    "hp": 30,
    "cmd": 18,
    "evasion": True,
    "saves": {"str": 1, "dex": 6, "con": 2, "wis": 0, "fort": 2, "ref": 6, "will": 0},
    "state": [{"name": "shield", "ac": "20, touch 12"}],
}
BORIN = {**AYLA, "name": "Borin", "ac": 18, "evasion": False, "state": [], "resistances": ["poison"]}
BITE = {
    "name": "Bite",
    "text": "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage, and "
    "the target is grappled (escape DC 12).",
}
GAS = {
    "name": "Gas (Recharge 5-6)",
    "text": "Each creature within 10 feet must make a DC 14 Dexterity saving throw, taking 14 (4d6) poison "
    "damage on a failed save, or half as much damage on a successful one.",
}
DROPPED = ["Unconscious", "Prone", "Dying"]
TWICE = {"name": "Multiattack", "text": "The thing makes two bite attacks."}


def caster(lines, **keys):
    text = f"It is a 5th-level spellcaster (spell save DC 13, +5 to hit with spell attacks).\n\n{lines}"
    return {"trait": [{"name": "Spellcasting", "text": text}], **keys}


def band(fight, title):
    """Each row's name, uses, roll and d20s."""
    (found,) = (b for b in fight.foe.panel if isinstance(b, Rolls) and b.heading.title == title)
    return [(row.name, row.uses, row.roll, *(c.text + c.detail for c in row.needs)) for row in found.rows]


def paragraphs(fight):
    return {
        item.lead: item.text for block in fight.foe.panel if isinstance(block, RunOn) for item in block.items
    }


def foot(fight):
    return [rule.lead.removesuffix(".") for rule in fight.parts.rules]


def test_the_bands_have_the_d20_for_each_character(fought):
    fight = fought("5e", {"action": [TWICE, BITE, GAS]}, [AYLA, BORIN], count=2)
    assert band(fight, "You roll") == [("Bite ×2", "", "+4", "11/16", "14")]
    assert band(fight, "They roll")[0] == ("Gas", "recharge 5–6 ○○", "Dex 14", "8 ev.", "8 res.")
    assert band(fight, "They roll")[1][:3] == ("Escape", "an action", "DC 12")
    assert paragraphs(fight)["Multiattack."] == "Two bite attacks. *Or one throw: see its chart.*"


def test_an_aura_among_the_traits_has_a_row(fought):
    text = (
        "Any creature that starts its turn nearby must succeed on a DC 25 Wisdom saving throw or be charmed."
    )
    fight = fought("5e", {"trait": [{"name": "Allure", "text": text}]}, [AYLA])
    assert band(fight, "They roll") == [("Allure", "", "Wis 25", "never")]


def test_pathfinder_iteratives_maneuvers_and_dr(fought):
    creature = {"melee": "slam +9/+4 (1d8+4 plus grab), swarm (1d6)", "stats": {"CMB": "+8"}}
    fight = fought("pathfinder", creature, [{**BORIN, "dr": "2/-", "resistances": []}])
    assert band(fight, "You roll") == [
        ("Slam", "", "+9/+4", "9/14 DR"),
        ("Swarm", "", "no roll", "hits DR"),
        ("Grab", "on a hit", "+12", "6"),
        ("Maintain", "standard", "+17", "2"),
    ]


def test_a_state_has_a_row_of_its_own_under_iterative_attacks(fought):
    fight = fought("pathfinder", {"melee": "axe +9/+4 (1d8)"}, [AYLA, {**BORIN, "resistances": []}])
    assert band(fight, "You roll") == [("Axe", "", "+9/+4", "6/11", "9/14"), ("", "", "", "11/16", "")]
    assert "The same: shield" in text_of(fight.foe.panel)


def test_stats_are_said_once_and_lore_stays_off(fought):
    stats = {"Speed": "30 ft., fly 60 ft.", "SR": "15", "Senses": "scent; Perception +4", "Feats": "Dodge"}
    stats |= {"Environment": "bogs", "Treasure": "double", "XP": "400"}
    creature = {"ac": "17, touch 12, flat-footed 15 (+5 natural)", "hp": 30, "dr": "5/magic", "stats": stats}
    fight = fought("pathfinder", {**creature, "abilities": {"str": 17, "con": "-"}}, [AYLA])
    assert fight.foe.headline == (
        *(("AC", "17"), ("HP", "30"), ("DR", "5/magic")),
        *(("SR", "15"), ("Speed", "30 ft., fly 60 ft.")),
    )
    assert paragraphs(fight) == {
        "Checks": "Str\u00a0+3, Con\u00a0–",
        "Senses": "scent",
        "Feats": "Dodge",
        "AC": "(+5 natural)",
    }


def test_legendary_actions_have_their_count_and_costs(fought):
    rule = "The thing can take 2 legendary actions, choosing from the options below."
    actions = [
        {"text": rule},
        {"name": "Slide", "text": "It moves."},
        {**GAS, "name": "Gas (Costs 2 Actions)"},
    ]
    assert paragraphs(fought("5e", {"legendary_action": actions}, [AYLA])) == {
        "Legendary actions": "○○ 2 a round, regained as its turn starts; one at the end of another's turn.",
        "Slide.": "It moves.",
        "Gas": "(costs 2, above)",
    }


def test_a_casters_slots_rows_and_lines(fought):
    lines = "Cantrips (at will): fire bolt, light\n\n2nd level (3 slots): misty step, mud lance\n\n"
    creature = caster(lines + "3rd level (2 slots): fireball")
    fight = fought("5e", creature, [AYLA])
    assert band(fight, "You roll") == [("Fire Bolt", "at will", "+5", "10/15")]
    assert band(fight, "They roll") == [("Fireball", "3rd", "Dex 13", "7 ev.")]
    found = paragraphs(fight)
    assert found["Slots"].split() == ["2nd", "○○○", "3rd", "○○"]
    assert found["Misty Step"].startswith("(2nd) Teleports")
    assert (found["Look up before play"], found["Out of a fight"]) == ("mud lance (2nd).", "Light (at will).")
    assert "half on a save (14)" in text_of(fight.foe.panel)
    assert "Light" in paragraphs(fought("5e", creature, [AYLA], has_all_rows=True))


def test_a_spell_that_is_also_cast_in_passing_is_one_row(fought):
    blast = {"name": "Blast", "text": "The thing uses Spellcasting to cast *Fireball*."}
    fight = fought("5e", caster("2/day: fireball", legendary_action=[blast]), [AYLA])
    assert [row[:2] for row in band(fight, "They roll")] == [("Fireball", "2/day ○○")]
    assert [save["name"] for save in fight.tables["foes"][0]["saves"]] == ["Fireball"]


def test_a_routine_table_has_rows_for_the_numbers_that_it_changes(fought):
    routine = {"name": "Rage", "attacks": {"claw": 2}, "to_hit": 2}
    fight = fought("pathfinder", {"melee": "claw +5 (1d6)", "routine": [routine]}, [BORIN])
    assert band(fight, "You roll") == [("Claw", "", "+5", "13"), ("Claw ×2", "Rage", "+7", "11")]


def test_the_foot_has_what_can_come_up_and_no_more(fought):
    creature = caster(
        "2nd level (2 slots): hold person", action=[BITE], stats={"Condition Immunities": "prone"}
    )
    fight = fought("5e", creature, [AYLA])
    assert foot(fight) == ["Grappled", "Paralyzed", "Concentration", "Grappling", *DROPPED]
    assert fight.tables["conditions"] == ["grappled", "paralyzed"]
    assert foot(fought("5e", {"action": [GAS]}, [AYLA])) == DROPPED


def test_the_foot_is_of_the_edition_in_force(fought):
    texts = [
        fought("5e", {"action": [BITE]}, [AYLA], rules=[FifthRules(edition=edition)]).parts.rules[0].text
        for edition in (2014, 2024)
    ]
    assert ["disadvantage" in text for text in texts] == [False, True]


def test_universal_rules_are_given_for_bare_names_only(fought):
    creature = {
        "kind": "NE Medium undead",
        "melee": "bite +4 (1d6 plus trip)",
        "special_attacks": "pounce, stench",
        "trait": [{"name": "Stench (Ex)", "text": "It smells of roses."}],
    }
    expected = ["Prone", "Pounce", "Trip", "Undead Traits", "Death and dying", "Criticals"]
    assert foot(fought("pathfinder", creature, [AYLA])) == expected


FIGHT = """system = "5e"
pc = [{ name = "Ayla", ac = 15, hp = 30, saves = { wis = 1 } }]
spell = [{ name = "Mud Curse", save = "wis", condition = "hexed" }]
encounter = { name = "Bog", creatures = { Hag = 1 } }
[[creature]]
name = "Hag"
trait = [{ name = "Innate Spellcasting", text = "(spell save DC 13) At will: mud curse, hold person" }]
action = [{ name = "Slop", text = "The target is mired." }]
"""
OWN = """system = "5e"
condition = [
  { name = "Mired", text = "Half speed, and prone if it runs." },
  { name = "Hexed", text = "Bad luck." },
  { name = "Paralyzed", text = "OUR RULE" },
  { name = "Stunned", text = "Unused." },
]
note = [{ name = "Concentration", text = "OUR NOTE" }]
"""


def test_the_users_own_conditions_are_printed_and_a_change_to_one_is_seen(run, write, tmp_path):
    def sheet(form):
        assert run("sheet", "--format", form, "-o", f"sheet.{form}").exit_code == 0
        return (tmp_path / f"sheet.{form}").read_text(encoding="utf-8")

    write(FIGHT)
    write(OWN, "input/own.toml")
    assert json.loads(sheet("json"))["entries"][0]["conditions"] == ["hexed", "mired", "paralyzed", "prone"]
    assert all(text in sheet("html") for text in ("OUR RULE", "OUR NOTE"))
    write(OWN.replace("OUR RULE", "NEW RULE"), "input/own.toml")
    assert "NEW RULE" in sheet("html")
