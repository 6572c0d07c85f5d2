"""The game's steps joined: an entry is read, analysed, and then shown or exported."""

from collections.abc import Sequence

from sheetgen.blocks import Card, Tracker
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.contract import AttackCheck, CardViews, FightParts, FightViews, FoeParts, SystemViews
from sheetgen.systems.own_keys import PLAIN_CHARACTER, OwnKeys, own_keys
from sheetgen.systems.pathfinder_2e.analysis.spell import analyse_spell
from sheetgen.systems.pathfinder_2e.blocks.spell_card import spell_card
from sheetgen.systems.pathfinder_2e.export_spell import export_spell
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature


def _analyse_fight(
    foes: Sequence[Foe[SecondCreature]], characters: Sequence[ResolvedEntry[SecondCharacter]]
) -> OwnKeys:
    return OwnKeys(foes[0].resolved.entry, {"names": [foe.resolved.entry.name for foe in foes]})


def _fight_parts(fight: OwnKeys) -> FightParts:
    return FightParts(tuple(FoeParts(name) for name in fight.values["names"]), Tracker((), ()))


def _check_attacks(creature: SecondCreature) -> AttackCheck:
    return AttackCheck(bool(creature.melee or creature.ranged))


SPELL_VIEWS = CardViews(analyse_spell, spell_card, export_spell)

VIEWS: SystemViews[SecondCreature, SecondCharacter] = SystemViews(
    creature=CardViews(own_keys, PLAIN_CHARACTER.card, PLAIN_CHARACTER.export),
    # The fight
    fight=FightViews(_analyse_fight, _fight_parts, PLAIN_CHARACTER.export),
    # The rules
    rules_page=lambda house_rules: Card("Pathfinder 2e", ()),
    # Reading
    check_attacks=_check_attacks,
)
