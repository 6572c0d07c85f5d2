"""Reading what a creature can do only so often: uses a day, recharges, spell slots and legendary actions."""

import re
from collections import Counter
from collections.abc import Iterator

from sheetgen.dice.notation import tidy
from sheetgen.systems.d20.combatant import LimitedUse
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists import read_spell_lists
from sheetgen.systems.d20.reading.spell_lists.labels import ordinal
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellList
from sheetgen.systems.d20.vocabulary import PROSE_KINDS

# "3/day"
_PER_PERIOD = r"(?P<count>[0-9]{1,2}) ?/ ?(?P<period>day|rest|short rest|long rest|week|turn|encounter)"
# "3/Day" or "Recharge 5", of an action's name
_USES_IN_NAME = re.compile(rf"{_PER_PERIOD}|recharge(?: (?P<recharge_on>[1-6]))?", re.I)
# "smite good 1/day", or "breath weapon (30-ft. cone, usable every 1d4 rounds"
_USES_IN_SPECIAL = re.compile(
    r"(?P<name>[a-z][a-z' -]{2,40}?) (?:\([^()]{0,80}?)?"
    rf"(?:{_PER_PERIOD}|every (?P<rounds>\w{{1,4}}) rounds)",
    re.I,
)
# "breath weapon (", of "breath weapon (30-ft. cone, 6d6 fire)", which gives no rate of its own
_PLAIN_BREATH = re.compile(r"breath weapon \((?![^()]{0,200}(?:rounds?|day|hour|minute|usable))", re.I)
# "3 legendary actions", or "Uses: 3"
_LEGENDARY_COUNT = re.compile(r"([1-9]) legendary actions|uses: ([1-9])", re.I)
_USUAL_LEGENDARY_COUNT = 3


def read_limited_uses(creature: D20Creature) -> tuple[LimitedUse, ...]:
    """All of a creature's limited uses. Of two with one name, the later counts."""
    features = list(creature.trait)
    for kind in PROSE_KINDS:
        features += creature.actions_of(kind)

    uses = []
    for feature in features:
        if in_name := read_uses_in_name(feature.name):
            uses.append(in_name)
    limited_titles = {use.name.partition("(")[0].strip() for use in uses}
    lists = read_spell_lists(creature)
    for spells in lists:
        uses += _spells(spells, has_own_limit=spells.title in limited_titles)
    uses += _special_attacks(creature.special_attacks)
    if creature.legendary_action:
        uses.append(_legendary_actions(creature.legendary_action[0].text))
    # Last, as they are many, and a page has room for only so many tracks.
    uses += _prepared_spells(lists)
    by_name = {use.name: use for use in uses}
    return tuple(by_name.values())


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


def _spells(spells: SpellList, *, has_own_limit: bool) -> Iterator[LimitedUse]:
    """Slots and innate spells. The spell of "Misty Step (3/Day)" has its uses already, under that name."""
    for group in spells.groups:
        if group.level is not None:
            if group.level and group.shared_uses:
                yield LimitedUse(f"{ordinal(group.level)}-level spells", group.shared_uses)
        elif has_own_limit and not spells.stands_for_text:
            continue
        elif group.shared_uses:
            yield LimitedUse(f"{spells.title} ({group.label})", group.shared_uses)
        elif group.uses_each:
            for spell in group.spells:
                yield LimitedUse(_full_name(spell), group.uses_each)


def _prepared_spells(lists: tuple[SpellList, ...]) -> Iterator[LimitedUse]:
    """Each has its level in its name, as the same spell may be innate too, or prepared at another level."""
    counts: Counter[str] = Counter()
    for spells in lists:
        for group in spells.groups:
            if group.level and group.uses_each:
                for spell in group.spells:
                    counts[f"{_full_name(spell)} ({group.label})"] += spell.times
    for name, count in counts.items():
        yield LimitedUse(name, count)


def _full_name(spell: ListedSpell) -> str:
    return " ".join([*spell.metamagic, spell.name])


def _special_attacks(text: str) -> Iterator[LimitedUse]:
    for found in _USES_IN_SPECIAL.finditer(tidy(text)):
        name = found["name"].strip()
        if found["count"]:
            yield LimitedUse(f"{name} ({found['count']}/{found['period']})", int(found["count"]))
        else:
            yield LimitedUse(f"{name} (every {found['rounds']} rounds)", None)
    if _PLAIN_BREATH.search(text):
        yield LimitedUse("breath weapon (every 1d4 rounds)", None)  # As a dragon's does.


def _legendary_actions(introduction: str) -> LimitedUse:
    count = _USUAL_LEGENDARY_COUNT
    if found := _LEGENDARY_COUNT.search(introduction):
        count = int(found[1] or found[2])
    return LimitedUse("Legendary actions, each round", count)
