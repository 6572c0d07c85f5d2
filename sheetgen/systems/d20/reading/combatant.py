"""Reading a whole entry, once, into a `Combatant`."""

from dataclasses import replace
from fractions import Fraction

from sheetgen.source.fields import split_rating
from sheetgen.systems.d20.combatant import Character, CharacterState, Combatant, EntryT, Monster
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading import skills, vitals
from sheetgen.systems.d20.reading.advantage import with_advantage_damage
from sheetgen.systems.d20.reading.arsenal import Arsenal, read_arsenal
from sheetgen.systems.d20.reading.castings import read_spellcasting, uncharted_spells
from sheetgen.systems.d20.reading.defense_warnings import defense_warnings
from sheetgen.systems.d20.reading.defenses import read_protection, stops_sneak_attack
from sheetgen.systems.d20.reading.fight_rules import read_fight_rules
from sheetgen.systems.d20.reading.ledger.abilities import abilities_of
from sheetgen.systems.d20.reading.ledger.account import settle
from sheetgen.systems.d20.reading.maneuvers import read_maneuver_defense, read_maneuvers, with_estimated_cmd
from sheetgen.systems.d20.reading.multiattack import is_multiattack
from sheetgen.systems.d20.reading.other_saves import read_other_saves
from sheetgen.systems.d20.reading.reductions import read_lone_dr, read_short_dr
from sheetgen.systems.d20.reading.short import with_short_forms
from sheetgen.systems.d20.reading.speeds import read_speeds
from sheetgen.systems.d20.reading.spell_lists import read_spell_lists
from sheetgen.systems.d20.reading.strike_feats import has_weapon_finesse, read_power_attack, read_vital_strike
from sheetgen.systems.d20.reading.tables import names_amended
from sheetgen.systems.d20.reading.terms import with_terms
from sheetgen.systems.d20.reading.uses import read_legendary_uses
from sheetgen.systems.d20.reading.warnings import character_warnings, creature_warnings
from sheetgen.systems.d20.reading.xp import read_xp
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.spell_book import SpellBook


def read_creature(entry: D20Creature, ruleset: Ruleset, book: SpellBook[Spell] | None = None) -> Monster:
    """Reads a stat block. It never fails: what cannot be read is in the result's `warnings`.

    With no book to look them up in, its spells are left unread, and named as a whole.
    """
    defenses = read_defenses(entry, ruleset)
    arsenal = read_arsenal(entry, ruleset)
    challenge_rating, _ = split_rating(entry.cr)
    monster = replace(
        defenses,
        warnings=arsenal.findings,
        challenge_rating=challenge_rating,
        typed_xp=read_xp(entry),
        actions=arsenal.actions,
        routines=arsenal.routines,
        amended_attacks=_amended_attacks(entry, arsenal),
        legendary_uses=read_legendary_uses(entry),
        other_saves=read_other_saves(entry, arsenal, ruleset),
        maneuvers=read_maneuvers(defenses, arsenal),
        cmd=with_estimated_cmd(defenses),
        marks=arsenal.marks,
    )

    if book:
        lists = read_spell_lists(entry)
        monster = replace(
            monster, spellcasting=tuple(read_spellcasting(monster, spells, book) for spells in lists)
        )

    abilities = list(abilities_of(entry))
    multiattacks = [number for number, action in enumerate(entry.action) if is_multiattack(action.name)]
    monster = with_short_forms(with_advantage_damage(settle(monster, abilities, multiattacks)))
    slips = creature_warnings(entry, abilities, monster.hit_points, arsenal)
    return replace(
        with_terms(monster),
        warnings=(*defenses.warnings, *slips, *monster.warnings),
        fight_rules=read_fight_rules(monster, abilities),
        power_attack=read_power_attack(monster),
        vital_strike=read_vital_strike(monster),
        has_weapon_finesse=has_weapon_finesse(monster),
        not_charted=(*monster.not_charted, *uncharted_spells(monster.spellcasting)),
    )


def read_character(entry: D20Character, ruleset: Ruleset) -> Character:
    """Reads a player character. It never fails: slips are in the result's `warnings`."""
    character = read_defenses(entry, ruleset)
    arsenal = read_arsenal(entry.as_creature(), ruleset)
    warnings = [*character.warnings, *character_warnings(entry), *arsenal.findings]
    states = []
    for number, state in enumerate(entry.state):
        in_state = read_defenses(entry.in_state(state), ruleset)
        states.append(CharacterState(state.name, in_state))
        for finding in in_state.warnings:
            is_inherited = finding in character.warnings or finding.key[0] not in {*state.changes(), "saves"}
            if not is_inherited:
                warnings.append(replace(finding, key=("state", number, *finding.key)))
    character = replace(
        character,
        warnings=tuple(warnings),
        states=tuple(states),
        actions=arsenal.actions,
        routines=arsenal.routines,
        marks=arsenal.marks,
    )
    return with_terms(character)


def read_as_creature(entry: D20Character, ruleset: Ruleset) -> Monster:
    """Reads a character as a stat block, for its card. It has a character's warnings, and its level as CR."""
    character = read_character(entry, ruleset)
    return replace(
        read_creature(entry.as_creature().model_copy(update={"stats": _as_stats(entry, ruleset)}), ruleset),
        warnings=character.warnings,
        challenge_rating=Fraction(entry.level) if entry.level else None,
        perception=character.perception,
        cmd=character.cmd,
    )


def _as_stats(entry: D20Character, ruleset: Ruleset) -> dict[str, str]:
    """Its Perception and CMD as a stat block has them, and then its own stats."""
    stats = {}
    if entry.perception:
        is_bare_number = entry.perception[0].isdigit()
        if is_bare_number and ruleset.has_passive_perception:
            stats["Passive Perception"] = entry.perception
        else:
            stats["Perception"] = f"+{entry.perception}" if is_bare_number else entry.perception
    if entry.cmd:
        stats["CMD"] = entry.cmd
    for label, text in entry.stats.items():
        if stats.setdefault(label, text) != text:
            stats[label] += f" ({text})"
    return stats


def read_defenses(entry: EntryT, ruleset: Ruleset) -> Combatant[EntryT]:
    """Reads all of an entry but its attacks, its spells and its states."""
    abilities = vitals.read_abilities(entry)
    return Combatant(
        entry=entry,
        ruleset=ruleset,
        armor=vitals.read_armor(entry.ac),
        hit_points=vitals.read_hit_points(entry.hp, ruleset),
        initiative=vitals.read_initiative(entry, abilities, ruleset),
        saves=vitals.read_saves(entry),
        abilities=abilities,
        speeds=read_speeds(entry.stats),
        protection=read_protection(entry, ruleset),
        is_immune_to_sneak_attack=stops_sneak_attack(entry.immunities),
        lone_dr=read_lone_dr(entry.dr),
        short_dr=read_short_dr(entry.dr),
        perception=skills.read_perception(entry, abilities, ruleset),
        cmd=read_maneuver_defense(entry),
        spell_resistance=vitals.read_stat(entry.stats, "sr", "spellresistance"),
        escape_bonus=skills.read_escape_bonus(entry, abilities),
        warnings=tuple(defense_warnings(entry, ruleset)),
    )


def _amended_attacks(entry: D20Creature, arsenal: Arsenal) -> frozenset[str]:
    names = [attack.name for attack, _ in arsenal.attacks]
    amended = set()
    for table in entry.attack:
        has_only_a_name = table.model_dump(exclude_defaults=True).keys() == {"name"}
        if not has_only_a_name:
            amended.update(names_amended(table, names))
    return frozenset(amended)
