"""The abilities that a Pathfinder stat block gives by name alone, and leaves to the universal rules."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.d20.reading.wording import once_each
from sheetgen.systems.prose.text import plain


class UniversalEffect(NamedTuple):
    """The save that a rule calls for, and the conditions that it can cause, the usual one first."""

    save: str
    conditions: tuple[str, ...] = ()


UNIVERSAL_EFFECTS = {
    "bleed": UniversalEffect("", ("bleed",)),
    "burn": UniversalEffect("ref"),
    "crush": UniversalEffect("ref", ("pinned",)),
    "distraction": UniversalEffect("fort", ("nauseated",)),
    "energy drain": UniversalEffect("fort"),
    "engulf": UniversalEffect("ref", ("pinned",)),
    "entrap": UniversalEffect("fort", ("entangled", "helpless")),
    "fear aura": UniversalEffect("will"),
    "frightful presence": UniversalEffect("will", ("shaken", "panicked")),
    "grab": UniversalEffect("", ("grappled", "pinned")),
    "paralysis": UniversalEffect("fort", ("paralyzed",)),
    "petrification": UniversalEffect("fort", ("petrified",)),
    "stench": UniversalEffect("fort", ("sickened",)),
    "stun": UniversalEffect("", ("stunned",)),
    "swallow whole": UniversalEffect("", ("grappled",)),
    "trip": UniversalEffect("", ("prone",)),
    "vortex": UniversalEffect("ref"),
    "web": UniversalEffect("", ("entangled",)),
    "whirlwind": UniversalEffect("ref"),
}

_LISTS = ("specialattacks", "aura", "defensiveabilities", "sq", "specialqualities", "senses", "weaknesses")
_STATS = ("regeneration", "fasthealing")
# "sneak attack", of "sneak attack +3d6"; or "bleed", of "1d6 bleed"
_NAME = regex(r"(?:[0-9][0-9d+]* )?([a-z][a-z' -]*[a-z])")
# "undead" or "swarm", in a creature's kind
_KIND = regex(r"\b(?:(undead|construct|ooze|plant|elemental)|(swarm|incorporeal))\b")
# Their traits give only figures, which mean nothing without the rule.
_AFFLICTIONS = ("poison", "disease")


def read_bare_names(monster: Monster) -> tuple[str, ...]:
    """In lower case, each ability that it lists and no trait of its own describes, and its type's traits."""
    described = {bare(plain(trait.name)).lower() for trait in monster.entry.trait if trait.text}
    names = []
    for item in _items(monster):
        if found := _NAME.match(item.lower()):
            names.append(found[1].removeprefix("improved "))
    names = [name for name in names if name not in described]
    names += [name for name in _AFFLICTIONS if name in described]
    for with_traits, by_itself in _KIND.findall(monster.entry.kind.lower()):
        names.append(by_itself or f"{with_traits} traits")
    return once_each(names)


def _items(monster: Monster) -> Iterator[str]:
    for attack, _ in monster.attacks:
        yield from attack.riders
    for effect, _ in monster.effects:
        yield from effect.left_out
    yield from split_outside_brackets("[,;]", plain(monster.entry.special_attacks))
    for label, text in monster.entry.stats.items():
        if loose_form(label) in _LISTS:
            yield from split_outside_brackets("[,;]", plain(text))
        elif loose_form(label) in _STATS:
            yield label
