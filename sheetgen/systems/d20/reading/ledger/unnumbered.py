"""What can deal damage with no figure in the stat block: spells, and a few feats."""

import re

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.ledger.abilities import STAT, TRAIT, Ability
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind

SPELLS = "spells"

# "Innate Spellcasting", "Spell-Like Abilities" or "Spells Known"
_SPELL_LIST = regex(r"spell ?casting|spell-like|(?<!to )\bspells\b|\bextracts\b|\bcantrips?\b", re.I)
# "the hag casts" or "can innately cast", but not "a creature that casts" or "casts no shadow"
_CASTING = regex(r"(?:^(?:it|he|she|the [\w' -]{1,30}?) casts|\bcan (?:innately )?cast) (?!no |a shadow)")
# The feats that add to a round, in `loose_form`.
_FEATS = {
    *("powerattack", "deadlyaim", "piranhastrike", "arcanestrike", "rapidshot", "manyshot"),
    *("vitalstrike", "twoweaponrend", "spiritedcharge", "bleedingcritical"),
}
# "pow", of "Power Attack"
_FEAT_START = regex("|".join(feat[:3] for feat in sorted(_FEATS)), re.I)


def is_spell_list(ability: Ability) -> bool:
    """Whether the ability's name says that it lists spells."""
    return bool(_SPELL_LIST.search(ability.typed_name))


def casts_a_spell(ability: Ability) -> bool:
    """Whether the ability's text has the creature cast one."""
    return "cast" in ability.words and bool(_CASTING.search(ability.words))


def is_read_as_spells(ability: Ability, monster: Monster) -> bool:
    """Whether one of the monster's spell lists was read from the ability, and it has no dice of its own."""
    for listing in monster.spellcasting:
        for span in listing.list.spans:
            if span.key == ability.key and span.start < ability.end and ability.start < span.end:
                return not any(figure.kind is FigureKind.DICE for figure in ability.figures)
    return False


def is_uncounted_feat(ability: Ability, monster: Monster) -> bool:
    """Whether it is a feat that adds to a round, and that no routine or line is named for."""
    if ability.source not in (STAT, TRAIT) or not _FEAT_START.match(ability.typed_name):
        return False
    if any(figure.kind is FigureKind.DICE for figure in ability.figures):
        return False
    feat = loose_form(ability.typed_name)
    # A bonus feat is marked "B", and a mythic one "M".
    if feat not in _FEATS and feat[:-1] not in _FEATS:
        return False
    main = monster.main_routine
    if main is None:
        return False
    if feat.startswith(("rapidshot", "manyshot")):
        return any(takes_feat(attack, ability) for attack, _ in monster.attacks)
    names = [routine.name for routine in monster.routines] + [attack.name for attack in main.attacks]
    return not any(feat in loose_form(name) for name in names)


def takes_feat(attack: Attack, feat: Ability) -> bool:
    """Whether the feat adds a shot to the attack. A line that starts "+9/+9" has Rapid Shot already."""
    name = loose_form(feat.typed_name)
    if not (attack.ranged and attack.damage) or name in loose_form(attack.name):
        return False
    if name.startswith("rapidshot"):
        return attack.bonuses[:1] != attack.bonuses[1:2]
    return name.startswith("manyshot") and "bow" in attack.name.lower() and "cross" not in attack.name.lower()
