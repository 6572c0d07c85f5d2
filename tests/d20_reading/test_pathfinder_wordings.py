"""Pathfinder lines in many wordings: every word is counted, named or warned of."""

import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sheetgen.systems.d20.marks import REPLACED, Status
from sheetgen.systems.d20.reading.pathfinder import read_ability, read_line, read_special_attacks
from sheetgen.systems.prose.passage import Passage


def read(line, **options):
    return read_line(Passage.of(line), **options)


def marked(text, marks, status):
    return [(text[mark.span.start : mark.span.end], mark.note) for mark in marks if mark.status is status]


@pytest.mark.parametrize(
    ("ending", "dealt", "named"),
    [
        ("(1d10+2) +1d4 Acid", "1d10+2 | +1d4 acid", ()),
        ("(1d10+2) plus 1d4 acid and rot", "1d10+2 | +1d4 acid", ("rot",)),
        ("(1d10+2), plus 1d4 acid", "1d10+2 | +1d4 acid", ()),
        ("(1d10+2) and 1d4 acid", "1d10+2 | +1d4 acid", ()),
        ("(1d10+2) with Deadly Aim", "1d10+2", ("with Deadly Aim",)),
        ("(1d10+2 + 3 acid)", "1d10+2 | +3 acid", ()),
        ("(1d10+2 P/S)", "1d10+2 piercing and slashing", ()),
        (
            "(3d6 half fire, half unholy)",
            "3d6 fire and unholy",
            ("DR or resistance against half its damage",),
        ),
        ("(1d10 plus 1d4+1 Dex)", "1d10", ("Dex",)),
        ("(1d10 or 1d12+1 two-handed)", "1d10", ("or 1d12+1 two-handed",)),
        ("(1d10 plus 1d4 acid, on a charge)", "1d10", ("1d4 acid",)),
        ("(1d10 plus 1d4 acid, ongoing)", "1d10", ("1d4 acid",)),
        ("(1d10 plus 1d4 acid [first hit])", "1d10", ("1d4 acid [first hit]",)),
        ("(1d10 plus 1d4 acid, Reflex half)", "1d10", ("1d4 acid",)),
        ("(1d10 plus venom; Fort DC 12, 2d4 poison)", "1d10", ("venom", "2d4 poison")),
        ("(1d10 plus grab, squeeze, 1d6+2)", "1d10", ("grab", "squeeze", "1d6+2")),
        ("(3d6 cold; DC 15)", "3d6 cold", ("the save",)),
        ("(reach 10 ft., dmg 1d10)", "1d10", ()),
    ],
)
def test_all_that_follows_the_bonus(ending, dealt, named, damage):
    reading = read(f"pick +6 {ending}")
    ((attack, _),) = reading.routines[0].attacks
    assert (damage(attack.damage), attack.riders + attack.left_out, reading.unread) == (dealt, named, ())


@pytest.mark.parametrize(
    ("line", "routines"),
    [
        ("Full Attack: Horn +9 melee (1d8) and 2 hooves +4 each (1d6)", [{"Horn": 1, "hooves": 2}]),
        ("Hoof x2 (Elk) +7 x2 (1d6/20/x2)", [{"Hoof (Elk)": 2}]),
        ("2×hooves +7 (1d6) & two horn +2 (1d4) + tail +1 (1d4)", [{"hooves": 2, "horn": 2, "tail": 1}]),
        ("three section staff +5 (1d10)", [{"three section staff": 1}]),
        ("bow +1 (+2 Str) +9 (1d8)", [{"bow +1 (+2 Str)": 1}]),
        ("touch +5, +1 pick +6 (1d6)", [{"touch": 1, "+1 pick": 1}]),
        ("pick +6 (1d6) Ranged dart +4 (1d4)", [{"pick": 1}, {"dart": 1}]),
        ("pick +6 (1d6) Space 10 ft.; Reach 5 ft.", [{"pick": 1}]),
        ("pick +6 (1d6) orawl +4 (1d4)", [{"pick": 1}, {"awl": 1}]),
    ],
)
def test_counts_and_joiners(line, routines, counts):
    reading = read(line)
    assert ([counts(routine) for routine in reading.routines], reading.unread) == (routines, ())


@pytest.mark.parametrize(
    "words",
    [
        "drei Hörner +4 (1d6)",
        "ou hache +4 (1d6)",
        "otherwise axe +4 (1d6)",
        "several horns +4 (1d6)",
        "claw twice +4 (1d6)",
        "claw/claw +4 (1d6)",
        "claw +4 gore +2 (1d6)",
        "axe +4 +0 (1d6)",
        "axe +4 (1d6) x2",
    ],
)
def test_a_doubtful_attack_is_warned_of_and_named(words, counts):
    line = f"pick +6 (1d6), {words}"
    reading = read(line)
    (routine,) = reading.routines
    assert (counts(routine), len(routine.left_out), len(reading.unread)) == ({"pick": 1}, 1, 1)
    assert [text for text, _ in marked(line, reading.marks, Status.UNREAD)] == [words]


@pytest.mark.parametrize(
    ("name", "left_out", "warnings"),
    [("talons", ("any further talons",), 1), ("vines", ("any further vines",), 0), ("jaws", (), 0)],
)
def test_a_plural_with_no_number_is_one_attack(name, left_out, warnings):
    reading = read(f"{name} +6 (1d6)")
    (routine,) = reading.routines
    assert (routine.rolls, routine.left_out, len(reading.unread)) == (1, left_out, warnings)


@pytest.mark.parametrize(
    "tail", ["tail +3 (1d8) when flying", "tail +3 (1d8; only if prone)", "tail +3 (1d8, 2/day)"]
)
def test_an_attack_with_a_condition_is_charted_apart(tail, counts):
    usual, apart = read(f"pick +6 (1d6), {tail}").routines
    assert (counts(usual), usual.left_out, counts(apart)) == ({"pick": 1}, ("tail",), {"tail": 1})


def test_another_heading_with_dice_gets_a_warning():
    reading = read("pick +6 (1d6) Special Attacks gnash (2d4)")
    assert reading.routines[0].left_out == ("Special Attacks gnash (2d4)",)
    assert "another heading" in reading.unread[0]


def test_an_action_lends_its_name(counts):
    assert counts(read("+6 melee (1d6)", name="2 Horns").routines[0]) == {"Horns": 2}


def test_marks_cover_the_attack_and_name_the_rest():
    line = "pick +6 (1d6 plus trip and 2d6 vs. elves), horn +1 (1d4)"
    marks = read(line).marks
    assert [text for text, _ in marked(line, marks, Status.COUNTED)] == line.split(", ")
    assert marked(line, marks, Status.NAMED) == [("trip", "trip"), ("2d6 vs. elves", "2d6 vs. elves")]


def test_what_a_table_replaces_is_marked_so(armed):
    line = "pick +6 (1d6 plus trip), horn 1d4"
    tables = [{"name": "pick", "bonus": 8, "plus": ["push"]}, {"name": "horn", "bonus": 1, "damage": "1d4"}]
    marks = armed("pathfinder", melee=line, attack=tables).marks
    assert {text for text, note in marked(line, marks, Status.COUNTED) if note == REPLACED} == {
        "+6",
        "trip",
        "horn 1d4",
    }


swings = st.tuples(
    st.sampled_from(["claw", "slam", "talon"]),
    st.integers(1, 4),
    st.integers(-3, 25),
    st.sampled_from(["1d4", "2d6+3", "1d8-1"]),
    st.sampled_from([(20, 2), (19, 2), (20, 3), (18, 4)]),
    st.sampled_from(["", "1d6 fire"]),
)
routines = st.lists(swings, min_size=1, max_size=3)


def worded(data, routine):
    def pick(*forms):
        return data.draw(st.sampled_from(forms))

    texts = []
    for name, count, bonus, dice, (threat, multiplier), extra in routine:
        if count > 1:
            word = ("two", "three", "four")[count - 2]
            name = pick(f"{count} {name}s", f"{word} {name}s", f"{name} x{count}", f"{name}s ({count})")
        parts = [f"{threat}{pick('-', '–')}20"] * (threat < 20) + [f"×{multiplier}"] * (multiplier > 2)
        critical = pick("/", ", ") * bool(parts) + "/".join(parts)
        hit = f"({dice}{critical})"
        if extra:
            hit = pick(
                f"({dice}{critical} plus {extra})",
                f"({dice} plus {extra} damage{critical})",
                f"({dice}{critical} + {extra})",
                f"({dice}{critical} and {extra})",
                f"{hit} plus {extra}",
                f"{hit} +{extra}",
            )
        texts.append(f"{name} {bonus:+}{pick('', ' melee')} {hit}")
    return pick("", "Melee ") + pick(", ", " and ", "; ", ", and ").join(texts)


def numbers(routine):
    found = []
    for attack, times in routine.attacks:
        weapon, *extras = attack.damage
        extra = "".join(f"{part.dice} {part.type}" for part in extras if part.extra)
        critical = (attack.threat, attack.multiplier)
        found.append((attack.name.rstrip("s"), times, *attack.bonuses, str(weapon.dice), critical, extra))
    return found


@seed(11)
@settings(max_examples=80)
@given(st.data(), st.lists(routines, min_size=1, max_size=2))
def test_a_routine_reads_back_however_it_is_worded(data, choices):
    first, *others = [worded(data, routine) for routine in choices]
    reading = read(" or ".join([first, *others]))
    assert ([numbers(routine) for routine in reading.routines], reading.unread) == (choices, ())
    assert not any(routine.left_out for routine in reading.routines)


@seed(11)
@settings(max_examples=150)
@given(st.data(), routines, st.sampled_from(["", "zq"]))
def test_one_spoiled_word_never_loses_a_number_in_silence(data, routine, spoiled):
    words = worded(data, routine).split()
    place = data.draw(st.integers(0, len(words) - 1))
    lost, words[place] = words[place], spoiled
    line = " ".join(words)
    reading = read(line)
    attacks = [attack for routine in reading.routines for attack, _ in routine.attacks]
    if reading.unread or any(attack.riders or attack.left_out for attack in attacks):
        return
    # Every roll and all the dice that are still there are counted.
    assert len(attacks) == len(routine)
    assert [str(part.dice) for attack in attacks for part in attack.damage] == re.findall(
        r"\dd\d(?:[+-]\d(?!d))?", line
    )
    was_a_count = re.fullmatch(r"x\d|\(\d\)|\d|two|three|four", lost)
    if not was_a_count:
        assert [times for _, times in reading.routines[0].attacks] == [swing[1] for swing in routine]


PIECES = (
    "bite|claws|2|two|x|x2|+|-|+5|/|(|)|[|]|1d6|1d0|99999999999|19-20|plus|and|or|orb|,|;|.|:|fire|half|swarm|"
    "DC|DC 12|Reflex|will|at|negates|rend|breath|Ranged|Space|Special Attacks|damage|deals|only|Con|"
    "save|touch"
)


@seed(11)
@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12), st.sampled_from([" ", ""]))
def test_no_soup_of_tokens_raises(pieces, gap):
    soup = gap.join(pieces)
    for text in (soup, f"{soup} +5 (1d6)", f"bite +5 (1d6 {soup}", f"bite +5 (1d6) {soup}"):
        assert all(routine.rolls > 0 and all(routine.left_out) for routine in read(text).routines)
    for text in (soup, f"rend ({soup})", f"breath (2d6 {soup}, DC 12 {soup})"):
        assert all(effect.dc is not None for effect in read_special_attacks(Passage.of(text)).effects)
    reading = read_ability("Gust", Passage.of(f"It deals 2d6 damage {soup} Reflex DC 12 {soup}"))
    assert all(effect.dc is not None for effect in reading.effects)
