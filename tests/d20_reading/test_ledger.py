"""Every figure of a creature is counted, named, harmless or warned of."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.reading.ledger.lexer import find_figures
from sheetgen.systems.d20.ruleset import RULESETS
from sheetgen.systems.prose.flat import flatten

HOOK = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage."
SLING = "Ranged Weapon Attack: +4 to hit, range 30/120 ft., one target. Hit: 4 (1d4 + 2) bludgeoning damage."


def feature(name, text):
    return {"name": name, "text": text}


ARMS = [feature("Hook", HOOK), feature("Sling", SLING)]


def read(system="5e", **keys):
    return read_creature(D20Creature.model_validate({"name": "Mire Thing", **keys}), RULESETS[system])


def notes(monster):
    return {attack.name: [*attack.riders, *attack.left_out] for attack, _ in monster.attacks}


def mark_at(monster, key, place):
    marks = [mark for mark in monster.marks if mark.span.key == key]
    return [mark for mark in marks if mark.span.start <= place < mark.span.end][-1]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("1W6, 2 d 6, d% and ２d８−1", ["1w6", "2d6", "d%", "2d8-1"]),
        ("*Hit:* 1d8+1d6 + 2, DC 14, +3, Recharge 5–6", ["1d8", "1d6+2", "14", "+3"]),
        ("takes 5 fire damage and loses 10 hp within 20 feet", ["5", "10"]),
        ("they die; roll an extra die", ["extra die"]),
        ("It makes two hook attacks, or attacks twice.", ["makes two hook attacks", "attacks twice"]),
    ],
)
def test_the_lexer(text, figures):
    assert [figure.text for figure in find_figures(flatten(text), 0, len(text))] == figures


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("A foe that it holds is sapped for 1d6+3.", "Oddity, 1d6+3"),
        ("Anyone near it takes 5 fire damage.", "Oddity, 5 fire"),
        ("A held foe loses 10 hp each round.", "Oddity, 10 hp loss"),
        ("A foe within 5 feet of the thing takes 3 (1d6) cold damage.", "Oddity, 1d6 cold"),
        ("If a creature steps in the mud, it takes 3 (1d6) acid damage.", "Oddity, 1d6 acid"),
        ("A swallowed halfling is digested. It takes 2d8 acid damage.", "Oddity, 2d8 acid"),
        ("The thing creates a blast for 4d6 withering harm.", "Oddity, 4d6"),
        ("A held foe takes five cold damage, and then takes 3 more.", "Oddity, five cold, 3 damage"),
        ("In a rage it adds 2 to its damage rolls.", "Oddity, 2 damage"),
        ("It crits on 18-20.", "Oddity"),
        ("Roll 3d6. The nearest foe takes that much damage.", "Oddity, 3d6"),
        ("It deals 2d6 damage to objects and creatures nearby.", "Oddity, 2d6"),
        ("It heals an ally and deals 2d4 damage to a foe.", "Oddity, 2d4"),
        ("Wer es berührt, erleidet 2W6 Schaden.", "Oddity, 2w6"),
        ("A foe takes cold damage and its Strength score is reduced by 1d4.", "Oddity, 1d4 Str"),
        ("It can use a bonus action to make one kick attack.", "Oddity"),
        ("Listeners must succeed on a DC 12 Wisdom save or drop to 0 hit points.", "Oddity"),
    ],
)
def test_what_is_left_over_is_named(text, listed):
    monster = read(action=ARMS, trait=[feature("Oddity (1/Day)", text)])
    assert (monster.not_charted, monster.other_harm, monster.warnings) == ((listed,), ("Oddity",), ())


@pytest.mark.parametrize(
    "text",
    [
        "Onlookers are dazed for 1d4 rounds, and pushed 1d6 x 5 feet.",
        "It regains 9 (2d8) hit points, and an ally gains 1d10 temporary hit points.",
        "The thing takes 5 (1d10) radiant damage in daylight.",
        "It takes 2 fire damage for each minute that it is dry.",
        "It deals double damage to objects and structures.",
        "A hit deals an extra 3 (1d6) damage (included in the attack).",
        "It calls 2d4 frogs.",
        "At dawn, roll a d6. On a 6 it sheds its skin.",
        "If it takes 15 damage or more in a turn, it drops its prey (escape DC 13).",
        "It has a +4 bonus on Stealth checks, and 6 Hit Dice.",
        "Whenever it makes a melee attack, it croaks.",
    ],
)
def test_what_cannot_hurt_is_not_named(text):
    monster = read(action=ARMS, trait=[feature("Oddity", text)])
    statuses = {mark.status for mark in monster.marks if mark.span.key[0] == "trait"}
    assert (monster.not_charted, statuses) == ((), {Status.HARMLESS})


@pytest.mark.parametrize(
    ("key", "text", "hook", "sling"),
    [
        ("trait", "It deals an extra 7 (2d6) damage when it hits an unaware foe.", True, True),
        ("trait", "Its melee attacks deal one extra die of damage in the dark.", True, False),
        ("trait", "A foe caught on its hook takes 3 (1d6) damage each round.", True, False),
        ("bonus_action", "Its next Sling stone bursts for 7 (2d6) fire damage.", False, True),
        ("trait", "A creature that hits it with a melee attack takes 3 (1d6) fire damage.", False, False),
    ],
)
def test_an_ability_is_named_under_the_attacks_that_it_bears_on(key, text, hook, sling):
    monster = read(action=ARMS, **{key: [feature("Knack", text)]})
    assert notes(monster) == {"Hook": ["Knack"] * hook, "Sling": ["Knack"] * sling}


def test_a_trait_that_an_attack_mentions_is_named_under_it():
    hook = feature("Hook", f"{HOOK} The target is smeared with Bog Rot.")
    monster = read(action=[hook], trait=[feature("Bog Rot", "A smeared foe takes 5 (2d4) acid damage.")])
    assert "Bog Rot" in monster.routines[0].not_included


def test_a_rider_and_its_trait_are_named_once():
    venom = feature("Poison (Ex)", "Bite-injury; save Fort DC 13; effect 1d3 Con.")
    monster = read("pathfinder", melee="bite +4 (1d6 plus poison), 2 claws +4 (1d4)", trait=[venom])
    assert (monster.routines[0].not_included, monster.not_charted) == (["poison"], ("Poison, 1d3 Con",))


def test_a_legendary_use_of_an_attack_is_not_named_under_it():
    monster = read(action=ARMS, legendary_action=[feature("Hook", "The thing makes one Hook attack.")])
    assert (notes(monster)["Hook"], monster.other_harm) == ([], ("legendary actions",))


def test_every_trait_is_named():
    traits = [feature(f"Knack {number}", "Its hits deal an extra 1d4 damage.") for number in range(1500)]
    monster = read(action=ARMS, trait=traits)
    assert len(monster.routines[0].not_included) == len(monster.not_charted) == 1500


def test_spells_and_feats_are_named():
    stats = {
        "Feats": "Dodge, Manyshot, Power Attack",
        "Aura": "embers (5 ft., 1d6 fire)",
        "Gear": "2d6 darts",
    }
    spells = feature("Spells Known", "1st - sleep (DC 12)")
    monster = read(
        "pathfinder", melee="axe +9 (1d8)", ranged="longbow +9/+4 (1d8)", stats=stats, trait=[spells]
    )
    assert monster.not_charted == ("Manyshot", "Power Attack", "embers, 1d6 fire", "spells")
    assert notes(monster) == {"axe": [], "longbow": ["Manyshot"]}


@pytest.mark.parametrize("text", ["Prang +7, ouch 1d6+4", "Nahkampf: +7 zum Treffen, 1W6+4 Schaden"])
@pytest.mark.parametrize("others", [[], ARMS])
def test_an_attack_that_gave_nothing_is_warned_of_until_it_is_accepted(text, others):
    actions = [feature("Prod", text), *others]
    assert [finding.key for finding in read(action=actions).warnings] == [("action", 0, "text")]
    accepted = read(action=actions, attack=[{"name": "Prod"}])
    assert (accepted.warnings, len(accepted.not_charted)) == ((), 1)
    typed = read(action=actions, attack=[{"name": "Prod", "bonus": 7, "damage": "1d6+4"}])
    assert (typed.warnings, typed.not_charted) == ((), ())


def test_dice_are_warned_of_only_where_there_is_no_chart_at_all():
    sap = feature("Sap", "Saps a foe for 2d6.")
    assert "no chart at all" in read(action=[sap]).warnings[0].message
    assert read(action=[sap, *ARMS]).warnings == ()


def test_dice_that_a_table_replaces_are_not_named():
    monster = read(
        "pathfinder", melee="bite +4 (1d6), tail +4 (1d4)", attack=[{"name": "tail", "damage": "2d4"}]
    )
    assert (monster.not_charted, notes(monster)) == ((), {"bite": [], "tail": []})


DICE = "7d12"
OPENINGS = [
    *("A foe that stumbles takes", "At dusk the target also suffers", "Whoever is left standing loses"),
    *(
        "On a roll of 19, add",
        "If the mud is boiling, it deals a further",
        "Splinters fly for",
        "Dazu kommen",
    ),
]
AMOUNTS = ["{}", "45 ({})", "{} + 2", "*{}*"]
ENDINGS = ["fire damage", "damage each round", "hit points", "points of bleed", "more", "Schaden"]
CREATURES = {
    "5e": {
        "action": [
            feature("Multiattack", "The thing makes two Hook attacks."),
            *ARMS,
            feature(
                "Spew (Recharge 6)",
                "Mud flies in a 15-foot cone. Each creature there must make a DC 12 Dexterity saving throw, "
                "taking 10 (3d6) acid damage on a failed save, or half as much damage on a successful one.",
            ),
        ],
        "trait": [feature("Damp", "The thing drips. It can breathe water.")],
        "bonus_action": [feature("Slink", "The thing hides.")],
        "reaction": [feature("Duck", "The thing adds 2 to its AC.")],
        "legendary_action": [feature("Wade", "The thing moves.")],
    },
    "pathfinder": {
        "melee": ["bite +9 (1d8+4 plus grab), 2 claws +9 (1d6+4)"],
        "ranged": ["rock +5 (2d6+4)"],
        "special_attacks": "rend (2 claws, 1d6+6), breath weapon (30-ft. cone, 6d6 acid, Reflex DC 17 half)",
        "trait": [feature("Damp (Ex)", "The thing drips. It can breathe water.")],
        "stats": {"Aura": "stench (30 ft., DC 15)"},
    },
}


def text_keys(value, key=()):
    if isinstance(value, str):
        return [key] * (key[-1] != "name")
    steps = value if isinstance(value, dict) else range(len(value))
    return [found for step in steps for found in text_keys(value[step], (*key, step))]


def with_text(value, key, change):
    if not key:
        return change(value)
    copy = value.copy()
    copy[key[0]] = with_text(value[key[0]], key[1:], change)
    return copy


@pytest.mark.parametrize("system", CREATURES)
def test_a_sentence_with_dice_is_never_lost_wherever_it_is_put(system):
    chance = random.Random(7)
    for key in text_keys(CREATURES[system]) * 25:
        amount = chance.choice(AMOUNTS).format(DICE)
        sentence = f"{chance.choice(OPENINGS)} {amount} {chance.choice(ENDINGS)}."
        typed = []

        def insert(text, sentence=sentence, typed=typed):
            places = [0, len(text), *(at + 1 for at in range(len(text)) if text[at : at + 2] in (". ", ", "))]
            at = chance.choice(places)
            typed.append(f"{text[:at]} {sentence} {text[at:]}".strip())
            return typed[0]

        monster = read(system, **with_text(CREATURES[system], key, insert))
        charts = [chart for chart, _ in (*monster.attacks, *monster.effects)]
        is_counted = any(DICE in str(part.dice) for chart in charts for part in chart.damage)
        is_named = any(DICE in text for text in monster.not_charted)
        assert is_counted or is_named, typed
        assert mark_at(monster, key, typed[0].index(DICE)).status is not Status.HARMLESS, typed


PIECES = ["2d6", "(", ")", "+", "-", "7", " ", "DC", "d", "or", ",", ".", "damage", "İ", "ﬁ", "<b>", "takes"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_accounted_for(text):
    assert len(flatten(text)) == len(text)
    monster = read(melee=text, special_attacks=text, action=[feature("", text)], trait=[feature("", text)])
    for mark in monster.marks:
        assert mark.span.text_in(monster.entry)


def test_a_rolled_count_of_attacks_is_not_listed_as_damage():
    entry = D20Creature.model_validate({"name": "Quill Rat", "ranged": "1d4+1 quills +7 (1d6)"})
    assert read_creature(entry, RULESETS["pathfinder"]).not_charted == ("ranged, further quills",)
