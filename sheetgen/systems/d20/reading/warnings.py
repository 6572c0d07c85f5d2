"""Typing slips that leave a sound file, but make a number differ from the one that was meant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from sheetgen.dice.budget import DiceError
from sheetgen.dice.expression import Expression
from sheetgen.dice.notation import parse
from sheetgen.problems import Finding, KeyPath, quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import HitPoints
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading.arsenal import Arsenal
from sheetgen.systems.d20.reading.ledger.abilities import TRAIT, Ability, setting_of
from sheetgen.systems.d20.reading.ledger.harmless import is_of_damage
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind
from sheetgen.systems.d20.reading.multiattack import is_multiattack
from sheetgen.systems.d20.vocabulary import ACTION_KEYS, DAMAGE_TYPE_WORDS, LINE_KINDS
from sheetgen.systems.misspelt_types import misspelt_in_lists, misspelt_in_text
from sheetgen.systems.prose.text import plain

_COUNTED_KEYS = ("ac", "hp", "dr", "melee", "ranged", "resistances", "immunities", "vulnerabilities")
_LONGEST_DICE = 60
# "The troll makes three claw attacks", or "It attacks twice"
_SEVERAL_ATTACKS = regex(
    r"[^.,]{1,40} (?:makes|can make|attacks) (?:twice\b|(?:two|three|four|[2-4]) [^.,]{0,30}\battacks\b)",
    re.I,
)


def creature_warnings(
    creature: D20Creature, abilities: Sequence[Ability], hit_points: HitPoints, arsenal: Arsenal
) -> Iterator[Finding]:
    """The slips in a creature, other than text that could not be read."""
    if hit_points.dice_give is not None:
        yield Finding(
            f"hp is {hit_points.value}, but its dice give {hit_points.dice_give}. "
            f"{hit_points.value} is printed; mend the number or the dice.",
            ("hp",),
        )
    yield from _keys_under_stats(creature)
    yield from _wrong_averages(abilities)
    yield from _misspelt_damage_types(creature)
    has_a_round = creature.routine or any(routine.routine.rolls > 1 for routine in arsenal.routines)
    if not has_a_round:
        yield from _attacks_among_traits(creature, abilities, arsenal)
        yield from _misnamed_multiattacks(creature, arsenal)


def character_warnings(character: D20Character) -> Iterator[Finding]:
    """The slips in a character."""
    yield from _keys_under_stats(character)
    yield from _misspelt_damage_types(character.as_creature())


def _misspelt_damage_types(creature: D20Creature) -> Iterator[Finding]:
    texts: list[tuple[KeyPath, str]] = [(("special_attacks",), creature.special_attacks)]
    for kind in LINE_KINDS:
        texts += [((kind.value, number), line) for number, line in enumerate(creature.lines_of(kind))]
    for key in (TRAIT, *ACTION_KEYS):
        texts += [((key, number, "text"), each.text) for number, each in enumerate(getattr(creature, key))]
    texts += [(("stats", label), text) for label, text in creature.stats.items()]
    types: list[tuple[KeyPath, str]] = []
    for number, table in enumerate(creature.attack):
        texts.append((("attack", number, "damage"), table.damage or ""))
        texts += [(("attack", number, "plus"), text) for text in table.plus or ()]
        types.append((("attack", number, "type"), table.type))
    yield from misspelt_in_text(texts, DAMAGE_TYPE_WORDS)
    yield from misspelt_in_lists(types, DAMAGE_TYPE_WORDS)


def _keys_under_stats(entry: D20Creature | D20Character) -> Iterator[Finding]:
    """Finds keys that fell into [stats], as TOML gives it all below its heading. A label has a capital."""
    for key in _COUNTED_KEYS:
        if key in entry.stats and hasattr(entry, key) and not getattr(entry, key):
            yield Finding(
                f'"{key}" is under "stats", so it is printed but not counted. Move it above that table.',
                ("stats", key),
            )


def _wrong_averages(abilities: Sequence[Ability]) -> Iterator[Finding]:
    for ability in abilities:
        if ability.is_action and (wrong := _first_wrong_average(ability)):
            printed, dice = wrong
            yield Finding(
                f"{quoted(ability.typed_name)} says {printed}, but {dice} gives {dice.printed_average}. "
                "Charts follow the dice; mend the number or the dice.",
                ability.key,
            )


def _first_wrong_average(ability: Ability) -> tuple[int, Expression] | None:
    """The first printed average of damage that its dice do not give, and those dice."""
    for figure in ability.figures:
        closing = ability.text.find(")", figure.end, figure.end + _LONGEST_DICE)
        if figure.average is None or closing < 0:
            continue
        try:
            dice = parse(ability.text[figure.start : closing])
        except DiceError:
            continue
        # Books round either way, so only a whole point of difference counts.
        is_wrong = dice.dice_count and abs(max(Fraction(1), dice.mean) - figure.average) >= 1
        if is_wrong and is_of_damage(setting_of(ability, replace(figure, end=closing))):
            return figure.average, dice
    return None


def _attacks_among_traits(
    creature: D20Creature, abilities: Sequence[Ability], arsenal: Arsenal
) -> Iterator[Finding]:
    """Attacks are read only from actions."""
    traits = [ability for ability in abilities if ability.source == TRAIT]
    for trait, ability in zip(creature.trait, traits, strict=True):
        is_attack = not arsenal.attacks and _is_worded_as_an_attack(ability)
        if is_attack or (is_multiattack(trait.name) and _SEVERAL_ATTACKS.match(plain(trait.text))):
            message = f"{quoted(trait.name)} is a trait, so it is not charted. Make it an action."
            yield Finding(message, ability.key[:2])


def _is_worded_as_an_attack(ability: Ability) -> bool:
    """Whether it has a bonus to hit, and then damage."""
    has_a_roll = False
    for figure in ability.figures:
        if not has_a_roll and figure.kind is not FigureKind.BONUS:
            continue
        setting = setting_of(ability, figure)
        if figure.kind is FigureKind.BONUS:
            is_to_hit = setting.after.startswith("to hit") and "spell attacks" not in setting.after
            has_a_roll = has_a_roll or is_to_hit or setting.before.endswith(("attack:", "attack roll:"))
        elif has_a_roll and figure.kind in (FigureKind.DICE, FigureKind.FLAT) and is_of_damage(setting):
            return True
    return False


def _misnamed_multiattacks(creature: D20Creature, arsenal: Arsenal) -> Iterator[Finding]:
    """A round of several attacks is read only from an action named Multiattack."""
    if not arsenal.attacks or any(is_multiattack(action.name) for action in creature.action):
        return
    for number, action in enumerate(creature.action):
        # A name with a note, such as "Frenzy (1/Day)", is not that of its usual round.
        if "(" not in action.name and _SEVERAL_ATTACKS.match(plain(action.text)):
            yield Finding(
                f'{quoted(action.name)} is not charted as a round of attacks. Name it "Multiattack", '
                "or add a routine table.",
                ("action", number),
            )
