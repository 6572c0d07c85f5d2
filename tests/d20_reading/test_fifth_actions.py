import pytest

from sheetgen.systems.d20.blocks.wording import hit_text
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.reading.fifth import read_action
from sheetgen.systems.d20.reading.line import read_any, read_any_action
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER
from sheetgen.systems.prose.passage import Passage

MELEE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
CUT = "7 (1d8 + 3) slashing damage"
FIRE = "7 (2d6) fire damage"


def only_attack(text, name="Hook"):
    reading = read_action(name, Passage.of(text))
    assert reading.unread == ()
    ((attack, _),) = reading.routines[0].attacks
    return attack


@pytest.mark.parametrize(
    "text",
    [
        f"{MELEE}{CUT}.",
        f"*Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. _Hit:_ **{CUT}**.",
        "Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slashing damage.",
        "*Melee Attack Roll:* +5 (with Advantage if it is Prone), reach 5 ft. 7 (1d8+3) Slashing damage.",
        "Melee Weapon Attack: +5 to\nhit, reach 5 ft., one target. Hit: 7 (1d8\u00a0+ 3) slash-\ning damage.",
        "+5 to hit, 1d8+3 slashing",
        "Atk +5, Dmg 1d8+3 S",
        "Melee +5 (1d8+3 slashing)",
        "To Hit: +5; Damage: 1d8+3 (7) slash",
        f"Range Weapon Attack: +5 to hit, range 30 ft., one target. Hit: {CUT}.",
        f"{MELEE}12 (2d8 + 3) slashing damage if it is raging, or {CUT} otherwise.",
        f"{MELEE}{CUT}. Hit or Miss: The hook flies back.",
    ],
)
def test_wordings(text, damage):
    attack = only_attack(text)
    assert (attack.bonuses, damage(attack.damage), attack.conditional) == ((5,), "1d8+3 slashing", False)
    assert attack.name == "Hook"


@pytest.mark.parametrize(
    ("more", "added", "left_out"),
    [
        (f" plus {FIRE}.", True, ()),
        (" plus 7 (2d6) ﬁre damage, and the target is grappled (escape DC 13).", True, ()),
        (" plus 7 (2d6) fire or cold damage (its choice).", True, ()),
        (
            f", or 8 (1d10 + 3) slashing damage if used with two hands, plus {FIRE}.",
            True,
            (),
        ),
        (f" plus {FIRE}, or 3 (1d4) slashing damage plus 3 (1d6) fire damage if it is Bloodied.", True, ()),
        (f"—or 12 (2d8 + 3) slashing damage if it charged—plus {FIRE}.", True, ("conditional 2d8+3",)),
        (f", plus {FIRE} if the attack roll had Advantage.", False, ("2d6 fire",)),
        (f" plus {FIRE} once per turn.", False, ("2d6 fire",)),
        (f" plus {FIRE} at the start of each of its turns.", False, ("2d6 fire",)),
        (
            f" plus {FIRE}, or one-half fire damage with a successful DC 10 Dexterity save.",
            False,
            ("2d6 fire",),
        ),
        (
            f" plus {FIRE}. A successful DC 10 Dexterity save reduces the fire damage by half.",
            False,
            ("2d6 fire",),
        ),
        (
            f", and it must make a DC 9 Dexterity saving throw, taking {FIRE} on a failure.",
            False,
            ("2d6 fire",),
        ),
        (". While attached, the thing halves the damage it takes.", False, ()),
        (" plus 2 (1d4) Charisma damage.", False, ()),
        (" plus PB fire damage.", False, ("extra damage",)),
        (f". The target also takes {FIRE}.", True, ()),
        (f" plus {FIRE}, assuming that it is lit.", False, ("2d6 fire",)),
        (f" plus {FIRE} the first time that it hits.", False, ("2d6 fire",)),
        (f" plus {FIRE} (DC 12 Dex negates).", False, ("2d6 fire",)),
        (f" plus {FIRE}. This extra damage applies only by day.", False, ("2d6 fire",)),
        (f" plus {FIRE} and 3 (1d6) cold damage if it is wet.", False, ("2d6 fire", "1d6 cold")),
        (" plus 3 (1d6) ongoing acid damage.", False, ("1d6 acid",)),
        (", and the target takes ongoing 5 acid damage (save ends).", False, ("5 acid",)),
        (". Its victim then loses 5 (2d4) hp a round.", False, ("2d4 hp loss",)),
        (". Add an extra damage die against giants.", False, ("extra damage dice",)),
        (". It deals double damage to sleepers.", False, ("extra damage",)),
        (". If that fells the target, the thing can make one kick attack.", False, ("follow-up attack",)),
        (
            ". It makes a DC 9 Con save. On a success, half damage. On a failure, 1d6 acid.",
            False,
            ("1d6 acid",),
        ),
        (". It makes a DC 9 Con save or is weakened, and deals half damage for a round.", False, ()),
        (" +1d6 vs giants", False, ("1d6 damage",)),
        (" (x2)", False, ("follow-up attack",)),
        (" (12 (2d8 + 3) when swollen).", False, ("conditional 2d8+3",)),
        (", and it is slowed for 1d4 rounds. The thing regains 3 (1d6) hit points.", False, ()),
        (". It makes a DC 9 Wisdom save or weeps. A weeper's speed is halved on a failed save.", False, ()),
        (". The thing can't make hook attacks against others.", False, ()),
    ],
)
def test_only_the_damage_of_every_hit_counts(more, added, left_out, damage):
    attack = only_attack(f"{MELEE}{CUT}{more}")
    assert (damage(attack.damage), attack.left_out) == ("1d8+3 slashing" + " | +2d6 fire" * added, left_out)


@pytest.mark.parametrize(
    ("more", "riders"),
    [
        (", and the target is grappled (escape DC 13). Until then it is restrained.", ("grapple",)),
        (". If the target is Large or smaller, it has the Prone condition.", ("prone",)),
        (". It must succeed on a DC 13 Strength saving throw or be knocked prone.", ("DC 13 Str save",)),
        (". If the thing moved 20 feet first, the target has the Prone condition.", ()),
    ],
)
def test_riders(more, riders):
    assert only_attack(f"{MELEE}{CUT}{more}").riders == riders


def test_kinds_of_attack():
    assert only_attack(f"Ranged Spell Attack: +5 to hit, range 60 ft. Hit: {FIRE}.").magical
    assert only_attack(f"Ranged Weapon Attack: +5 to hit, range 60 ft. Hit: {CUT}.").ranged
    assert only_attack(f"Melee or Ranged Weapon Attack: +5 to hit. Hit: {CUT}.").thrown
    assert only_attack(f"Melee Weapon Attack: +5 to hit, one prone creature. Hit: {CUT}.").conditional
    assert only_attack(MELEE + CUT, "Hook (Recharge 6)").conditional
    assert only_attack(MELEE + CUT, "+1 Hook").magical


def test_an_attack_that_deals_no_damage_is_not_a_problem():
    attack = only_attack(f"{MELEE}The target is restrained for 1d4 rounds. The net has 5 hit points.")
    assert (attack.damage, attack.riders) == ((), ("restrained",))


def test_an_attack_whose_damage_hangs_on_a_save_is_an_effect():
    text = f"{MELEE}It makes a DC 15 Constitution save, taking {FIRE} on a failure, or half as much."
    (effect,) = read_action("Spit", Passage.of(text)).effects
    assert (effect.name, effect.dc, effect.half_on_save) == ("Spit, on a hit", 15, True)


@pytest.mark.parametrize(
    "text",
    [
        f"{MELEE}1d8 + PB slashing damage.",
        f"{MELEE}7 (ld8 + 3) slashing damage.",
        f"{MELEE}seven slashing damage.",
        f"{MELEE}2d6 × 2 fire damage.",
        f"{MELEE}{CUT} if the target is a fiend.",
        "+5 to hit, 2-7 damage",
        "Nahkampfangriff: +5 zum Treffen, ein Ziel. Treffer: 7 (1W8 + 3) Hiebschaden.",
        f"Each makes a DC 12 Dex save, taking {FIRE} on a failure, or hlaf as much on a success.",
        f"Each makes a DC 12 Dex save. On a failure, {FIRE}. On a success, a quarter of the damage.",
        f"{MELEE}7 (1d0) slashing damage.",
        f"{MELEE}The target is held, and takes {FIRE} at the start of each of its turns.",
        f"Melee Weapon Attack: +3 + PB to hit. Hit: {CUT}.",
        f"Melee Weapon Attack: your spell attack modifier to hit. Hit: {CUT}.",
        f"Dexterity Saving Throw: DC 12. Failure: {FIRE}. Success: 3 (1d6) Fire damage.",
        f"It takes {CUT} plus {FIRE}, or half as much fire damage with a successful DC 11 Dexterity save.",
    ],
)
def test_doubtful_actions_warn_and_are_not_charted(text):
    reading = read_action("Hook", Passage.of(text))
    assert '"Hook"' in reading.unread[0]
    assert not reading.effects
    assert not any(routine.deals_damage for routine in reading.routines)


@pytest.mark.parametrize(
    ("text", "dc", "half"),
    [
        (
            f"Each makes a DC 12 Dexterity saving throw, taking {FIRE} on a failed save, or half as much.",
            12,
            True,
        ),
        (
            f"*Dexterity Saving Throw*: DC 12, each creature. *Failure:* {FIRE}. *Success:* Half damage.",
            12,
            True,
        ),
        (f"Dexterity Saving Throw: DC 12. Failure: {FIRE}, and the target's Speed is halved.", 12, False),
        (
            f"Each must succeed on a DC 12 Dexterity save or take {FIRE}. It then flies half its speed.",
            12,
            False,
        ),
        (
            f"Each creature takes {FIRE}, or half damage with a successful DC 12 Dexterity saving throw.",
            12,
            True,
        ),
        (
            f"All take {FIRE} and are deafened; a DC 12 Dexterity saving throw reduces damage to half.",
            12,
            True,
        ),
        (f"Each makes a DC 12 Dex save or takes {FIRE} and deals half damage for a round.", 12, False),
        (f"Each makes a DC 9 Con save or reels. Each also takes {FIRE} (DC 12 Dex half).", 12, True),
        (f"A DC 12 Dex save (with disadvantage if it is oily), taking {FIRE} on a failure.", 12, False),
        (f"Make a DC 12 Dexterity save. On a success it takes half damage. On a failure, {FIRE}.", 12, True),
        (
            f"Each makes a DC 12 Dexterity save. On a failure it takes {FIRE} and is flung. If it hits "
            "a wall, it takes 3 (1d6) force damage. If the save is successful, it takes half the damage.",
            12,
            True,
        ),
        (
            f"Each creature takes {FIRE} and must make a DC 12 Wisdom saving throw or be frightened.",
            None,
            False,
        ),
    ],
)
def test_save_actions(text, dc, half, damage):
    (effect,) = read_action("Flare (Recharge 5-6)", Passage.of(text)).effects
    assert (effect.name, damage(effect.damage)) == ("Flare", "2d6 fire")
    assert (effect.dc, effect.save, effect.half_on_save) == (dc, "dex" if dc else "", half)


@pytest.mark.parametrize(
    "text",
    [
        f"The target is swallowed, and takes {FIRE} at the start of each of the thing's turns.",
        f"It must succeed on a DC 12 Constitution save or be poisoned. While poisoned, it takes {FIRE}.",
        f"It makes a DC 12 Wisdom save or reels. If it fails by 5 or more, it takes {FIRE}.",
        f"For 1 minute, its attacks deal an extra {FIRE}.",
        "It casts spells (save DC 13, +5 to hit with spell attacks).",
    ],
)
def test_damage_that_comes_later_has_no_chart(text):
    reading = read_action("Gulp", Passage.of(text))
    assert (reading.routines, reading.effects, reading.unread) == ((), (), ())


def test_an_action_may_list_several():
    text = (
        "It uses one of these.\n**Murk Breath.** Each must succeed on a DC 9 Wisdom saving throw or sleep.\n"
        f"**Ember Breath.** Each must succeed on a DC 12 Dexterity saving throw or take {FIRE}."
    )
    assert [(each.name, each.dc) for each in read_action("Breaths", Passage.of(text)).effects] == [
        ("Ember Breath", 12)
    ]


def test_one_text_may_hold_a_whole_multiattack(counts):
    reading = read_any(Passage.of(f"Multiattack. It makes two hook attacks. Hook. {MELEE}{CUT}."), FIFTH)
    assert counts(reading.routines[0]) == {"Hook": 2}


@pytest.mark.parametrize(
    ("target", "conditional"),
    [
        ("one creature it can see", False),
        ("one Huge or smaller creature that the bog thing can see within 30 feet", False),
        ("one taget", False),
        ("one target not in the flock", False),
        ("up to two creatures in the flock's space", False),
        ("one creature stuck to the thing", True),
        ("one creature that can't see the thing", True),
        ("one target (must be asleep)", True),
    ],
)
def test_a_target_clause_beyond_number_and_size_is_a_condition(target, conditional):
    attack = only_attack(f"Melee Weapon Attack: +5 to hit, reach 5 ft., {target}. Hit: {CUT}.")
    assert attack.conditional == conditional


def test_a_type_that_is_chosen_or_shared(damage):
    chosen = only_attack(f"{MELEE}7 (1d8 + 3) damage of a type that the thing likes plus {FIRE}.")
    assert damage(chosen.damage) == "1d8+3 | +2d6 fire"
    shared = only_attack(f"{MELEE}8 (1d10 + 3) or {CUT}.")
    assert (damage(shared.damage), shared.left_out) == ("1d10+3", ())


def test_two_handed_damage_stays_with_its_attack():
    action = {"name": "Hook", "text": f"*{MELEE}*{CUT}, or 8 (1d10 + 3) slashing damage in both hands."}
    monster = read_creature(D20Creature.model_validate({"name": "Mire Thing", "action": [action]}), FIFTH)
    (routine,) = monster.routines
    assert hit_text(routine.attacks[0], FIFTH) == "1d8+3 slashing (1d10+3 two-handed)"
    assert (routine.not_included, monster.other_harm) == ([], ())


def test_spell_attacks():
    assert only_attack(f"Ranged Spell Attack: +5 to hit. Hit: {FIRE}.").is_spell
    assert only_attack(f"Ranged Attack Roll: +5. Hit: {FIRE}.", "Spark (Cantrip)").is_spell
    assert not only_attack(MELEE + CUT).is_spell


@pytest.mark.parametrize(
    ("more", "on_a_hit", "on_a_miss", "half", "left_out"),
    [
        (". Miss: 3 damage.", "", "3 slashing", False, ()),
        (". On a miss, the target still takes 2 (1d4) fire damage.", "", "1d4 fire", False, ()),
        (", or half damage on a miss.", "", "", True, ()),
        (". Hit or Miss: The target takes 3 Fire damage.", " | +3 fire", "3 fire", False, ()),
        (". Miss: 2 (1d4) fire damage if the target is near.", "", "", False, ("1d4 fire",)),
        (". Miss: Half damage if the target is near.", "", "", False, ("half damage on a miss",)),
    ],
)
def test_damage_on_a_miss(more, on_a_hit, on_a_miss, half, left_out, damage):
    attack = only_attack(f"{MELEE}{CUT}{more}")
    assert (damage(attack.damage), damage(attack.miss_damage)) == (f"1d8+3 slashing{on_a_hit}", on_a_miss)
    assert (attack.half_on_miss, attack.left_out) == (half, left_out)


def test_marks_say_what_became_of_the_words():
    text = f"{MELEE}{CUT} plus {FIRE} if it is lit, and it reels for 1d4 rounds."
    marks = read_action("Hook", Passage.of(text)).marks
    assert {(text[mark.span.start : mark.span.end], mark.status, mark.note) for mark in marks} >= {
        (f"{MELEE}{CUT}", Status.COUNTED, ""),
        (f"plus {FIRE} if it is lit", Status.NAMED, "2d6 fire"),
        ("1d4", Status.HARMLESS, "a duration or a distance"),
    }


def test_dice_without_a_chart_are_named():
    text = f"It makes a DC 12 Wisdom save or burns, taking {FIRE} at the end of each hour."
    (mark,) = read_action("Hex", Passage.of(text)).marks
    assert (mark.status, mark.note) == (Status.NAMED, "2d6 fire")


def test_an_aura_among_the_stats_is_a_save():
    line = "dread (30 ft., DC 19 Will, 5 rounds), glow (10 ft.), sour reek (Fort DC 15)"
    entry = D20Creature.model_validate({"name": "Mire Thing", "stats": {"Aura": line}})
    saves = read_creature(entry, PATHFINDER).other_saves
    assert [(save.name, save.dc, save.save) for save in saves] == [
        ("dread", 19, "will"),
        ("sour reek", 15, "fort"),
    ]
    assert saves[0].dc_span.text_in(entry) == "19"


def test_an_action_that_is_a_line_has_its_name_and_its_spans():
    text = "Ranged +5 (1d8+3/x3)"
    ((attack, _),) = read_any_action("Bow", Passage.of(text), FIFTH).routines[0].attacks
    assert (attack.name, attack.ranged, attack.damage[0].dice_span.start) == ("Bow", True, text.index("1d8"))
