"""The reach and the range increments that a Pathfinder stat block leaves to the rules."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.base_attack import size_bonus
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.short_forms import ShortForm, ShortRow

# By what its size adds to its attacks: the feet for a long body, and for a tall one. Any smaller has none.
_REACHES = {1: (5, 5), 0: (5, 5), -1: (5, 10), -2: (10, 15), -4: (15, 20), -8: (20, 30)}
# These reach further than their wielder, or often do.
_LONG_WEAPONS = regex(
    r"glaive|guisarme|lance|long ?spear|ranseur|whip|bardiche|bec de corbin|\bbill\b|lucerne|naginata"
    r"|fauchard|horsechopper|pike|tongue|tentacle|vine",
    re.I,
)
# "Large humanoid (giant)", but not "Large monstrous humanoid"
_UPRIGHT = regex(r"(?<!monstrous )\bhumanoid\b", re.I)
# Names are singular, and have no spaces.
_NAMES_BY_INCREMENT = {
    10: "dagger club trident throwingaxe bola net shuriken harpoon",
    20: "blowgun dart spear shortspear lighthammer starknife pilum",
    30: "javelin handcrossbow chakram",
    50: "sling",
    60: "shortbow",
    70: "compositeshortbow",
    80: "lightcrossbow slingstaff",
    100: "longbow",
    110: "compositelongbow",
    120: "heavycrossbow",
}
_INCREMENTS = {name: feet for feet, names in _NAMES_BY_INCREMENT.items() for name in names.split()}
# "rock throwing (120 ft.)"
_ROCK_THROWING = regex(r"rock throwing \(([0-9]{1,3}) f(?:ee)?t\.?\)", re.I)


def with_usual_reach(form: ShortForm, monster: Monster) -> ShortForm:
    """The form with a `usual_reach` for each attack that the rules give one."""
    if not monster.ruleset.has_touch_ac:
        return form
    return replace(form, rows=tuple(replace(row, usual_reach=_words(row, monster)) for row in form.rows))


def _words(row: ShortRow, monster: Monster) -> str:
    if not isinstance(row.roll, Attack) or re.search(r"\bf(?:ee)?t\b", " ".join([row.outcome, *row.notes])):
        return ""
    if row.reach == "ranged":
        feet = _range_increment(row.name, monster)
        return f"{feet}-ft. increment" if feet else ""
    reaches = () if row.reach else _usual_reach(row.roll, monster)
    if len(reaches) > 1:
        return f"{reaches[0]} ft., or {reaches[1]} if tall"
    return f"usually {reaches[0]} ft." if reaches else ""


def _usual_reach(attack: Attack, monster: Monster) -> tuple[int, ...]:
    """The feet for its size: one figure, or those of a long and a tall body. Empty if in doubt."""
    size = size_bonus(monster)
    is_told = re.search(r"\breach\b", monster.entry.rules_text(), re.I)
    if size is None or is_told or _LONG_WEAPONS.search(attack.name):
        return ()
    long, tall = _REACHES.get(size, (0, 0))
    return (tall,) if long == tall or _UPRIGHT.search(monster.entry.kind) else (long, tall)


def _range_increment(name: str, monster: Monster) -> int | None:
    """In feet, for a well-known weapon that the stat block does not describe."""
    words = name_words(name)
    if words[-1:] == ("rock",) and (found := _ROCK_THROWING.search(monster.entry.rules_text())):
        return int(found[1])
    described = [name_words(trait.name)[-1:] for trait in monster.entry.trait]
    if not words or words[-1:] in described or "distance" in words:
        return None
    if "composite" in name.lower():
        return _INCREMENTS.get(f"composite{words[-1]}")
    return _INCREMENTS.get("".join(words[-2:])) or _INCREMENTS.get(words[-1])
