"""Reading `dr`, `resistances`, `immunities` and `vulnerabilities` together."""

import re
from collections.abc import Iterable

from sheetgen.regexes import regex
from sheetgen.systems.d20.model import Defenses
from sheetgen.systems.d20.protection import Protection, Ward, WardEffect
from sheetgen.systems.d20.reading.reductions import read_reductions
from sheetgen.systems.d20.reading.wards import read_wards
from sheetgen.systems.d20.ruleset import Ruleset

WARD_KEYS: dict[str, WardEffect] = {
    "immunities": "immune",
    "resistances": "resist",
    "vulnerabilities": "vulnerable",
}
"""The effect of the wards under each key."""

# "precision damage" or "sneak attacks", among a character's immunities
_STOPS_SNEAK_ATTACK = regex("precision|sneak", re.I)


def read_protection(entry: Defenses, ruleset: Ruleset) -> Protection:
    """All of an entry's DR and wards. What cannot be read counts as none."""
    wards: list[Ward] = []
    for key, effect in WARD_KEYS.items():
        wards += read_wards(effect, getattr(entry, key), ruleset).defenses
    return Protection(tuple(read_reductions(entry.dr).defenses), tuple(dict.fromkeys(wards)))


def stops_sneak_attack(immunities: Iterable[str]) -> bool:
    """Whether any of the immunities, as typed, is to a Pathfinder sneak attack."""
    return any(map(_STOPS_SNEAK_ATTACK.search, immunities))
