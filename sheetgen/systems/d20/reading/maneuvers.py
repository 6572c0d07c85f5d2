"""Reading CMB and CMD with their notes, the riders that call for them, and the escape DCs of 5e."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from sheetgen.dice.notation import tidy
from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import Maneuver, ManeuverDefense, Monster
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading.arsenal import Arsenal
from sheetgen.systems.d20.reading.base_attack import estimated_cmb, estimated_cmd, maneuver_feat_bonus
from sheetgen.systems.d20.reading.title import read_title
from sheetgen.systems.d20.reading.vitals import read_noted_number, read_stat
from sheetgen.systems.d20.vocabulary import PROSE_KINDS
from sheetgen.systems.prose.text import plain

_GRAB_BONUS = 4
_MAINTAIN_BONUS = 5
_GRAPPLE = "grapple"
# Each maneuver, and a pattern for its forms: "trip", "tripped" or "tripping".
_FORMS = {
    _GRAPPLE: r"grappl(?:e|es|ed|ing)|grab(?:s|bing)?",
    "trip": r"trip(?:s|ped|ping)?",
    "bull rush": r"bull[ -]?rush(?:es|ed|ing)?",
    "disarm": r"disarm(?:s|ed|ing)?",
    "sunder": r"sunder(?:s|ed|ing)?",
    "overrun": r"overrun(?:s|ning)?",
    "dirty trick": r"dirty tricks?",
    "drag": r"drag(?:s|ged|ging)?",
    "reposition": r"reposition(?:s|ed|ing)?",
    "steal": r"steal(?:s|ing)?",
    "push": r"push(?:es|ed|ing)?",
    "pull": r"pull(?:s|ed|ing)?",
}
_NAMES = {name: regex(rf"\b(?:{forms})\b") for name, forms in _FORMS.items()}
# "+14 grapple, " and "25 vs. bull rush or trip", each up to the next number or "can't"
_CLAUSE = regex(r"([+-]?[0-9]{1,3}|can(?:'|’|no)t be)((?:(?!can(?:'|’|no)t be)[^0-9+()-]|-(?![0-9]))*)")
# The words of "vs. trip or when grappling" that limit nothing
_FILLER = regex(r"\b(?:vs|versus|against|to|when|on|for|or|and|an?|checks?|attempts?)\b|[.,;/*]")
# "grab" or "trip", as a rider; or "pull (tongue, 5 ft.)", but not "steal breath"
_RIDER = regex(r"(?:improved )?(grab|trip|push|pull|bull rush|disarm|sunder|drag)(?: ?\(.*)?")
# "grab (Large)" in a list of special attacks
_LISTED_GRAB = regex(r"(?:^|[,;] ?)(?:improved )?grab(?: ?\(|[,;]|$)")
# "blood drain (1d2 Con)"
_BLOOD_DRAIN = regex(r"\bblood drain \(([0-9][^()]{0,40})\)", re.I)
# "escape DC 13", "escape DC of 13" or "DC 13 to escape"
_ESCAPE_DC = regex(r"\bescape:? DC(?: of| is|:)? ?([0-9]{1,2})\b|\bDC ?([0-9]{1,2}) to escape\b", re.I)


def read_maneuver_defense(entry: D20Creature | D20Character) -> ManeuverDefense:
    """A character's `cmd`, or else the CMD among the entry's stats."""
    number = read_stat(entry.stats, "cmd")
    if isinstance(entry, D20Character) and entry.cmd is not None:
        number = read_noted_number(("cmd",), entry.cmd)
    exceptions = {}
    immunities = set()
    for name, value, limit in _clauses(number.note):
        if value is None and not limit:
            immunities.add(name)
        elif value is not None and not limit and number.value is not None:
            # "+4 vs. trip" adds to it, and "25 vs. trip" stands in its place.
            exceptions[name] = int(value) + (number.value if value[0] in "+-" else 0)
    return ManeuverDefense(number, exceptions, frozenset(immunities))


def with_estimated_cmd(monster: Monster) -> ManeuverDefense:
    """Its CMD, with an estimate if none is printed."""
    if monster.cmd.number.text or not monster.ruleset.has_maneuvers:
        return monster.cmd
    return replace(monster.cmd, estimate=estimated_cmd(monster))


def read_maneuvers(monster: Monster, arsenal: Arsenal) -> tuple[Maneuver, ...]:
    """The maneuvers that its attacks bring or that it has a bonus for; or in 5e, each of its escape DCs."""
    creature = monster.entry
    if not monster.ruleset.has_maneuvers:
        return _escapes(creature)
    cmb = read_stat(creature.stats, "cmb")
    estimate = None if cmb.text else estimated_cmb(monster)
    carriers = _carriers(creature, arsenal)
    printed: dict[str, Maneuver] = {}
    for name, value, limit in _clauses(cmb.note):
        if value is not None and (name not in printed or not limit):
            printed[name] = Maneuver(name, int(value), against=name, note=limit)

    maneuvers = []
    for name in dict.fromkeys([*carriers, *printed]):
        bonus = cmb.value if estimate is None else estimate + maneuver_feat_bonus(monster, name)
        if bonus is not None and name == _GRAPPLE:
            bonus += _GRAB_BONUS
        maneuver = printed.get(name, Maneuver(name, bonus, against=name))
        if estimate is not None:
            maneuver = replace(maneuver, note="bonus estimated", is_estimate=True)
        if maneuver.bonus is None:
            continue
        sources = tuple(dict.fromkeys(carriers.get(name, ())))
        is_grab = name == _GRAPPLE and name in carriers
        maneuvers.append(replace(maneuver, name="grab" if is_grab else name, sources=sources))
        if name == _GRAPPLE:
            found = _BLOOD_DRAIN.search(creature.special_attacks)
            held = replace(maneuver, name="maintain", bonus=maneuver.bonus + _MAINTAIN_BONUS)
            maneuvers.append(replace(held, drain=found[1] if found else ""))
    return tuple(maneuvers)


def _clauses(note: str) -> Iterator[tuple[str, str | None, str]]:
    """Each maneuver in a note, its number (None for "can't be"), and any words that limit that."""
    for opening, words in _CLAUSE.findall(tidy(note).lower()):
        names = [name for name, pattern in _NAMES.items() if pattern.search(words)]
        for name in names:
            words = _NAMES[name].sub("", words)
        limit = " ".join(words.split()).strip(",; ") if _FILLER.sub("", words).strip() else ""
        for name in names:
            yield name, None if opening.startswith("can") else opening, limit


def _carriers(creature: D20Creature, arsenal: Arsenal) -> dict[str, list[str]]:
    """By maneuver, the names of the attacks that bring it."""
    carriers = defaultdict(list)
    for attack, _ in arsenal.attacks:
        for rider in attack.riders:
            if found := _RIDER.fullmatch(rider.lower()):
                carriers[_GRAPPLE if found[1] == "grab" else found[1]].append(attack.name)
    if _LISTED_GRAB.search(plain(creature.special_attacks).lower()):
        carriers.setdefault(_GRAPPLE, [])
    return carriers


def _escapes(creature: D20Creature) -> tuple[Maneuver, ...]:
    sources: dict[int, list[str]] = defaultdict(list)
    for feature in chain(*map(creature.actions_of, PROSE_KINDS), creature.trait):
        for found in _ESCAPE_DC.finditer(plain(feature.text)):
            sources[int(found[1] or found[2])].append(read_title(plain(feature.name)).name)
    return tuple(
        Maneuver("escape", dc=dc, sources=tuple(dict.fromkeys(names))) for dc, names in sources.items()
    )
