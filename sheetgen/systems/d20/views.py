"""The d20 games' steps joined: an entry is read, analysed, and then shown or exported."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.characters import CharacterAnalysis, character_views
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.contract import AttackCheck, CardViews, FightViews, SystemViews, TentSide
from sheetgen.systems.d20.analysis.balance import analyse_balance
from sheetgen.systems.d20.analysis.creature import CreatureAnalysis, analyse_creature
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.analysis.feats import feats_worked_out
from sheetgen.systems.d20.analysis.fight import FightAnalysis, analyse_fight
from sheetgen.systems.d20.analysis.means import analyse_means
from sheetgen.systems.d20.blocks.card import creature_card
from sheetgen.systems.d20.blocks.character_card import character_blocks, level_badge
from sheetgen.systems.d20.blocks.explanation import explanation
from sheetgen.systems.d20.blocks.fight import fight_parts
from sheetgen.systems.d20.blocks.games import FIFTH_WORDING, PATHFINDER_WORDING, GameWording
from sheetgen.systems.d20.blocks.party import party_grid
from sheetgen.systems.d20.blocks.rules_page import rules_page, rules_topics
from sheetgen.systems.d20.blocks.tent import tent_side
from sheetgen.systems.d20.built_in_files import BUILT_IN_FILES
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.export import export_creature, export_fight
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading.arsenal import read_arsenal
from sheetgen.systems.d20.reading.combatant import (
    read_as_creature,
    read_character,
    read_creature,
    read_defenses,
)
from sheetgen.systems.d20.reading.distances import with_distances
from sheetgen.systems.d20.reading.rule_book import rules_in_play
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER, Ruleset
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.entries import Entry
from sheetgen.systems.explanation import Explanation
from sheetgen.systems.rule_book import rule_book_of
from sheetgen.systems.screens import PartyTable
from sheetgen.systems.spell_book import SpellBook

D20Views = SystemViews[D20Creature, D20Character]


def _read(ruleset: Ruleset, resolved: ResolvedEntry[D20Creature]) -> Monster:
    digest = partial(built_in_entries, BUILT_IN_FILES[ruleset.name], "spell", Spell, resolved.house_rules)
    book = SpellBook(resolved.every(Spell), digest)
    return read_creature(resolved.entry, ruleset.under(resolved.house_rules), book)


def _spells_of(ruleset: Ruleset, resolved: ResolvedEntry[D20Creature]) -> list[Entry]:
    if "spell" not in resolved.entry.mentions():
        return []
    return [casting.spell for casting in _read(ruleset, resolved).castings if casting.spell]


def _analyse_creature(ruleset: Ruleset, resolved: ResolvedEntry[D20Creature]) -> CreatureAnalysis:
    return analyse_creature(_read(ruleset, resolved), resolved.house_rules)


def _analyse_character(
    ruleset: Ruleset, resolved: ResolvedEntry[D20Character]
) -> CharacterAnalysis[D20Character]:
    analysis = analyse_creature(read_as_creature(resolved.entry, ruleset), resolved.house_rules)
    return CharacterAnalysis(resolved, analysis, analysis.findings)


def _analyse_fight(
    ruleset: Ruleset, foes: Sequence[Foe[D20Creature]], characters: Sequence[ResolvedEntry[D20Character]]
) -> FightAnalysis:
    party = [read_character(character.entry, ruleset) for character in characters]
    groups = []
    for foe in foes:
        monster = with_distances(_read(ruleset, foe.resolved))
        groups.append(MonsterGroup(monster, foe.count, foe.resolved.house_rules))
    books = []
    for foe, group in zip(foes, groups, strict=True):
        book = rule_book_of(BUILT_IN_FILES[ruleset.name], foe.resolved)
        book = replace(book, worked_out=feats_worked_out(group.monster))
        books.append((group.monster, book))
    return replace(analyse_fight(groups, party), rules=rules_in_play(books))


def _party_table(ruleset: Ruleset, characters: Sequence[ResolvedEntry[D20Character]]) -> PartyTable:
    party = [read_character(character.entry, ruleset) for character in characters]
    findings = []
    for character in party:
        findings += [replace(finding, about=("pc", character.name)) for finding in character.warnings]
    return PartyTable((party_grid(party),), tuple(findings))


def _tent(ruleset: Ruleset, resolved: ResolvedEntry[D20Creature | D20Character]) -> TentSide:
    """A tent has no attacks, so they are not read."""
    entry = resolved.entry
    if isinstance(entry, D20Character):
        character = read_defenses(entry, ruleset)
        return replace(tent_side(character), findings=character.warnings)
    monster = read_defenses(entry, ruleset)
    return replace(tent_side(monster), findings=monster.warnings)


def _check_attacks(ruleset: Ruleset, creature: D20Creature) -> AttackCheck:
    """Gives the warnings of text that could not be read. Slips in numbers are left for `check`."""
    arsenal = read_arsenal(creature, ruleset)
    monster = read_creature(creature, ruleset)
    unread = {mark.note for mark in monster.marks if mark.status is Status.UNREAD}
    findings = []
    for finding in monster.warnings:
        is_why_no_chart = not arsenal.deals_damage and finding.key[:1] == ("trait",)
        if finding in arsenal.findings or finding.message in unread or is_why_no_chart:
            findings.append(finding)
    return AttackCheck(arsenal.deals_damage, tuple(findings))


def _explain(ruleset: Ruleset, resolved: ResolvedEntry[D20Creature]) -> Explanation:
    monster = _read(ruleset, resolved)
    return explanation(monster, analyse_means(monster))


def _views(ruleset: Ruleset, wording: GameWording) -> D20Views:
    creature = CardViews(partial(_analyse_creature, ruleset), creature_card, export_creature)
    return SystemViews(
        creature=creature,
        character=character_views(
            creature, partial(_analyse_character, ruleset), character_blocks, level_badge
        ),
        fight=FightViews(partial(_analyse_fight, ruleset), fight_parts, export_fight, analyse_balance),
        rules_page=partial(rules_page, ruleset, wording),
        check_attacks=partial(_check_attacks, ruleset),
        explain=partial(_explain, ruleset),
        spells_of=partial(_spells_of, ruleset),
        topic_blocks=partial(rules_topics, ruleset, wording),
        party_table=partial(_party_table, ruleset),
        tent=partial(_tent, ruleset),
    )


PATHFINDER_VIEWS = _views(PATHFINDER, PATHFINDER_WORDING)
FIFTH_VIEWS = _views(FIFTH, FIFTH_WORDING)
