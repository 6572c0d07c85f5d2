"""The ability damage and drain that a Pathfinder creature can deal."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.prose.text import plain

_ABILITY = (
    r"\b(?:Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?)\b"
)
# "1d4 points of Strength and Wisdom drain" or "1 Dex;", but not "+4 Str" or "DC 20 Str check"
_HARM = regex(
    r"(?<![\w+−–-])(?<!DC )[0-9]{1,2}(?:d[0-9]{1,2}(?:\+[0-9]{1,2})?)? "
    r"(?:points? of )?(?:permanent |temporary )?"
    rf"(?P<abilities>{_ABILITY}(?:(?:,| and| or|, and|, or) {_ABILITY}){{0,5}})"
    r"(?: (?P<kind>damage|drain|bleed)|(?=[;,.)/]|$| (?:and|plus|or|per|each)\b))",
    re.I | re.M,
)


def ability_harm(monster: Monster) -> set[tuple[str, str]]:
    """Such as ("damage", "dex") and ("drain", "con"), from its own text and its spells for a fight."""
    lines = [each.spell.line for each in monster.castings if each.spell and not each.spell.is_utility]
    harm = set()
    for line in (*monster.entry.rules_text().splitlines(), *lines):
        for found in _HARM.finditer(plain(line)):
            kind = "drain" if (found["kind"] or "").lower() == "drain" else "damage"
            harm |= {(kind, name[:3].lower()) for name in re.findall(_ABILITY, found["abilities"], re.I)}
    return harm
