"""A creature's Special Attacks line, and the traits that describe damage with a save."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen import limits
from sheetgen.problems import KeyPath
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.pathfinder import (
    Namesakes,
    SpecialAttacks,
    read_ability,
    read_special_attacks,
)
from sheetgen.systems.d20.reading.result import ActionReading
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.passage import Passage


@dataclass(frozen=True)
class SpecialAbility:
    """The Special Attacks line or a trait, as typed and as read."""

    place: ActionPlace
    name: str
    text: str
    passage: Passage
    reading: ActionReading


def read_special_abilities(
    creature: D20Creature, ruleset: Ruleset
) -> tuple[SpecialAttacks, list[SpecialAbility]]:
    """What the Special Attacks line says; and the line itself, followed by each trait that has a chart."""
    key, text = _find_special_line(creature)
    passage = Passage.of(text, key)
    special = read_special_attacks(passage, Namesakes(creature.trait, creature.name))
    abilities = []
    if text:
        reading = ActionReading(effects=special.effects, unread=special.unread, marks=special.marks)
        place = ActionPlace(ActionKind.SPECIAL_ATTACK, 0, key)
        abilities.append(SpecialAbility(place, "", text, passage, reading))
    if ruleset.has_saves_in_traits:
        abilities += _charted_traits(creature, special.effects)
    return special, abilities


def _find_special_line(creature: D20Creature) -> tuple[KeyPath, str]:
    """The key and the text of the Special Attacks line, which may be among the stats."""
    if not creature.special_attacks:
        for name, text in creature.stats.items():
            if loose_form(name) in ("specialattacks", "specialattack"):
                return ("stats", name), text
    return ("special_attacks",), creature.special_attacks


def _charted_traits(creature: D20Creature, listed: Sequence[AreaEffect]) -> list[SpecialAbility]:
    traits: list[SpecialAbility] = []
    for number, trait in enumerate(creature.trait):
        if "DC" not in trait.text or len(traits) == limits.ATTACKS:
            continue
        place = ActionPlace.in_list(ActionKind.TRAIT, number)
        passage = Passage.of(trait.text, (*place.key, "text"))
        reading = read_ability(trait.name, passage)
        if reading.effects and (effect := _beside_the_line(reading.effects[0], listed)):
            traits.append(
                SpecialAbility(place, trait.name, trait.text, passage, replace(reading, effects=(effect,)))
            )
    return traits


def _beside_the_line(effect: AreaEffect, listed: Sequence[AreaEffect]) -> AreaEffect | None:
    """A trait's effect, such that no chart is printed twice.

    One that the line has too is made equal to that, with its own spans. One that differs from its namesake
    in the line has no chart.
    """
    for other in listed:
        is_namesake = name_words(other.name) == name_words(effect.name)
        is_akin = is_namesake or bool(set(name_words(other.name)) & set(name_words(effect.name)))
        if is_akin and _numbers(other) == _numbers(effect):
            parts = zip(other.damage, effect.damage, strict=True)
            damage = tuple(replace(part, dice_span=own.dice_span) for part, own in parts)
            return replace(other, damage=damage, dc_span=effect.dc_span)
        if is_namesake:
            return None
    return effect


def _numbers(effect: AreaEffect) -> tuple[object, ...]:
    return effect.dc, effect.save, effect.half_on_save, [part.dice for part in effect.damage]
