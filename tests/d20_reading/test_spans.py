"""Every number that is read remembers where it stands in the text as typed."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.text import NormalizedText, plain

HOOK = "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) slashing damage."

gaps = st.sampled_from([" ", "  ", "\u00a0", " \n ", "\u2009", " \u200b"])
marks = st.sampled_from([("", ""), ("*", "*"), ("**", "**"), ("_", "_"), ("<b>", "</b>")])
openings = st.sampled_from(
    ["", "“The beast’s ﬁrst” – so  they say — is quick¹. ", "*A cafe\u0301’s  bane.* "]
)
bonuses = st.builds("{}{}".format, st.sampled_from("+-–−"), st.integers(0, 30))
dice = st.builds(
    "{}d{}{}".format,
    st.integers(1, 9),
    st.sampled_from([4, 6, 8, 12]),
    st.sampled_from(["", "+3", " + 5", "–1", "  −  2"]),
)
numbers = st.integers(1, 40).map(str)


def read(ruleset, **keys):
    return read_creature(D20Creature.model_validate({"name": "Mire Thing", **keys}), ruleset)


def typed(monster, *spans):
    """What is typed at each span."""
    return [span and span.text_in(monster.entry) for span in spans]


def roughen(data, template, **values):
    """The template with odd spaces between its words, and emphasis around its values."""
    first, *words = template.split(" ")
    spaced = first + "".join(data.draw(gaps) + word for word in words)
    return spaced.format(**{name: value.join(data.draw(marks)) for name, value in values.items()})


@seed(10)
@given(st.lists(st.sampled_from([*"a5-*_ \n—’½ﬁİ¹−×\u00a0\u00ad\u200b\u0301", "<b>"]) | st.text(max_size=2)))
def test_a_range_of_plain_text_maps_back_to_what_became_it(pieces):
    text = f"{''.join(pieces)} 12d6 {''.join(pieces)}"
    for normalized in (NormalizedText.of_prose((), text), NormalizedText.of_value((), text).lower()):
        start = normalized.text.index("12d6")
        span = normalized.span(start, start + 4)
        assert text[span.start : span.end] == "12d6"
        assert normalized.span(0, len(normalized.text)).end <= len(text)


@seed(10)
@given(st.data(), openings, bonuses, numbers, dice, numbers, dice, numbers)
def test_fifth_edition_attack(data, opening, bonus, average, weapon, extra_average, extra, dc):
    template = (
        "*Melee Weapon Attack:* {bonus} to hit, reach 5 ft. _Hit:_ {average} ({weapon}) slashing damage "
        "plus {extra_average} ({extra}) fire damage. It must succeed on a DC {dc} Strength saving throw."
    )
    values = {"average": average, "weapon": weapon, "extra_average": extra_average, "extra": extra}
    text = opening + roughen(data, template, bonus=bonus, dc=dc, **values)
    monster = read(FIFTH, action=[{"name": "Hook", "text": text}])
    ((attack, _),) = monster.attacks
    first, second = attack.damage
    assert typed(monster, *attack.bonus_spans) == [bonus]
    spans = (first.average_span, first.dice_span, second.average_span, second.dice_span)
    assert typed(monster, *spans) == list(values.values())
    assert typed(monster, monster.other_saves[0].dc_span, monster.actions[0].dcs[0].span) == [dc, dc]


@seed(10)
@given(st.data(), openings, numbers, numbers, dice)
def test_fifth_edition_breath(data, opening, dc, average, amount):
    template = (
        "Each creature must make a DC {dc} Dexterity saving throw, taking {average} ({amount}) fire damage "
        "on a failed save, or half as much damage on a successful one."
    )
    text = opening + roughen(data, template, dc=dc, average=average, amount=amount)
    monster = read(FIFTH, bonus_action=[{"name": "Breath", "text": text}])
    ((effect, _),) = monster.effects
    (part,) = effect.damage
    assert typed(monster, effect.dc_span, part.average_span, part.dice_span) == [dc, average, amount]
    assert effect.dc_span.key == ("bonus_action", 0, "text")


@seed(10)
@given(st.data(), bonuses, bonuses, dice, bonuses, dice, dice)
def test_pathfinder_line(data, first, second, sword, third, claw, fire):
    template = "+1 “king’s” sword {first}/{second} ({sword}/19–20), 2 claws {third} ({claw} plus {fire} fire)"
    values = {"first": first, "second": second, "sword": sword, "third": third, "claw": claw, "fire": fire}
    monster = read(PATHFINDER, melee=roughen(data, template, **values))
    spans = []
    for attack in monster.actions[0].attacks:
        spans += attack.bonus_spans
        spans += [part.dice_span for part in attack.damage]
        assert not any(part.average_span for part in attack.damage)
    assert typed(monster, *spans) == list(values.values())


@seed(10)
@given(gaps, numbers, numbers, numbers, numbers, dice, bonuses, numbers, numbers)
def test_defenses(gap, ac, touch, flat, hp, hit_dice, bonus, dr, second_dr):
    monster = read(
        PATHFINDER,
        ac=f"AC {ac}, Touch {touch}, flat–footed {flat} (“*mage’s* armor”)".replace(" ", gap),
        hp=f"hp{gap}{hp}{gap}({hit_dice})",
        initiative=f"{bonus}{gap}(+9 afloat)",
        saves={"fort": f"{bonus}{gap}(+9 vs. venom)"},
        abilities={"str": f"{ac}{gap}(raging)"},
        dr=f"DR {dr}/İron ({second_dr} at night); {second_dr}/–".replace(" ", gap),
    )
    armor = monster.armor
    assert typed(monster, armor.ac_span, armor.touch_span, armor.flat_footed_span) == [ac, touch, flat]
    assert typed(monster, monster.hit_points.span, monster.hit_points.dice_span) == [hp, hit_dice]
    assert typed(monster, monster.initiative.span, monster.saves["fort"].span) == [bonus, bonus]
    assert typed(monster, monster.abilities["str"].number.span) == [ac]
    first, second = (reduction.amount_span for reduction in monster.protection.reductions)
    assert typed(monster, first, second) == [dr, second_dr]
    assert second.start > monster.entry.dr.index(";")


def test_like_attacks_are_equal_but_each_has_its_own_place():
    monster = read(PATHFINDER, melee=["bite +5 (1d6),", "gore +5 (1d6) or bite +5 (1d6)"])
    bite, gore, second_bite = monster.actions[0].attacks
    assert (bite, hash(bite)) == (second_bite, hash(second_bite))
    assert [attack.name for attack, _ in monster.attacks] == ["bite", "gore"]
    spans = [attack.bonus_spans[0] for attack in (bite, gore, second_bite)]
    assert [(span.key, span.start) for span in spans] == [
        (("melee", 0), 5),
        (("melee", 1), 5),
        (("melee", 1), 22),
    ]


def test_special_attacks_with_the_same_dice_are_told_apart():
    line = "constrict (2d6+4), rend (2 claws, 2d6+4), trample (2d6+4, DC 17)"
    monster = read(PATHFINDER, melee="2 claws +5 (1d4)", stats={"Special Attacks": line})
    ((trample, _),) = monster.effects
    assert trample.damage[0].dice_span.start == line.rindex("2d6")
    assert monster.routines[0].rend.damage[0].dice_span.start == line.index("2d6+4), trample")
    assert typed(monster, trample.dc_span) == ["17"]


def test_flat_damage_is_not_taken_for_a_distance():
    text = "Melee Weapon Attack: +5 to hit (+7 to hit at night), reach 5 ft. Hit: 5 piercing damage."
    ((attack, _),) = read(FIFTH, action=[{"name": "Nip", "text": text}]).attacks
    assert attack.damage[0].dice_span.start == text.index("5 piercing")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"attack": [{"name": "Hook", "magical": True}]}, ["+5", "1d8 + 3"]),
        ({"attack": [{"name": "Hook", "bonus": 7}]}, ["1d8 + 3"]),
        ({"routine": [{"name": "Rage", "attacks": {"hook": 1}, "damage_bonus": 2}]}, ["+5", None]),
    ],
)
def test_a_number_that_a_table_changes_has_no_span(keys, expected):
    monster = read(FIFTH, action=[{"name": "Hook", "text": HOOK}], **keys)
    (attack,) = monster.routines[0].attacks
    assert typed(monster, *attack.bonus_spans, attack.damage[0].dice_span) == expected


def test_an_action_has_its_kind_uses_and_reach():
    (action,) = read(FIFTH, reaction=[{"name": "Hook (Recharge 5–6)", "text": f"*{HOOK}*"}]).actions
    assert (action.kind, action.reach, plain(action.text)) == (ActionKind.REACTION, 10, HOOK)
    assert (action.uses.count, action.uses.recharge_on) == (None, 5)
