"""Reading what a creature can do only so often: uses a day, recharges and legendary actions."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import LimitedUse
from sheetgen.systems.d20.model import D20Creature

# "3/day"
_PER_PERIOD = r"(?P<count>[0-9]{1,2}) ?/ ?(?P<period>day|rest|short rest|long rest|week|turn|encounter)"
# "3/Day" or "Recharge 5", of an action's name
_USES_IN_NAME = regex(rf"{_PER_PERIOD}|recharge(?: (?P<recharge_on>[1-6]))?", re.I)
# "3 legendary actions", or "Uses: 3"
_LEGENDARY_COUNT = regex(r"([1-9]) legendary actions|(?:uses|legendary actions): ([1-9])", re.I)
_USUAL_LEGENDARY_COUNT = 3


def read_uses_in_name(name: str) -> LimitedUse | None:
    """The limit in a name such as "Fire Breath (Recharge 5-6)". Once a turn is no limit to keep track of."""
    found = _USES_IN_NAME.search(name)
    if not found:
        return None
    if found["count"]:
        if found["period"].lower() == "turn":
            return None
        return LimitedUse(name, int(found["count"]))
    if "rest" in name.lower():
        return LimitedUse(name, 1)
    if found["recharge_on"]:
        return LimitedUse(name, None, int(found["recharge_on"]))
    return LimitedUse(name, None)


def read_legendary_uses(creature: D20Creature) -> int:
    """How many legendary actions it has in a round: as its first one or a stat says, or else three."""
    if not creature.legendary_action:
        return 0
    first = creature.legendary_action[0]
    stats = [f"{label}: {text}" for label, text in creature.stats.items() if "legendary" in label.lower()]
    if found := _LEGENDARY_COUNT.search(" ".join([first.name, first.text, *stats])):
        return int(found[1] or found[2])
    return _USUAL_LEGENDARY_COUNT
