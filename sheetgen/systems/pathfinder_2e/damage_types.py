"""The game's damage types, old and new, and the warnings for words that are nearly one."""

from collections.abc import Iterator

from sheetgen.problems import Finding, KeyPath
from sheetgen.systems.misspelt_types import misspelt_in_lists, misspelt_in_text
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature, SecondStatBlock, SecondState
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell

DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "bleed", "precision", "physical", "untyped"),
    *("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void", "positive", "negative"),
    *("mental", "poison", "spirit", "good", "evil", "lawful", "chaotic"),
)
_WARD_KEYS = ("immunities", "weaknesses", "resistances")
_SPELL_KEYS = ("damage", "upcast", "critical_success", "success", "failure", "critical_failure")


def misspelt_in_stat_block(block: SecondCreature | SecondCharacter) -> list[Finding]:
    """The slips in its Strikes, its abilities and its wards."""
    texts: list[tuple[KeyPath, str]] = []
    for key, lines in (("melee", block.melee), ("ranged", block.ranged)):
        texts += [((key, number), line) for number, line in enumerate(lines)]
    wards = list(_wards(block, ()))
    if isinstance(block, SecondCreature):
        texts += [((*path, "text"), feature.text) for path, feature in block.features()]
    else:
        for number, state in enumerate(block.state):
            wards += _wards(state, ("state", number))
    return misspelt_in_text(texts, DAMAGE_TYPES) + misspelt_in_lists(wards, DAMAGE_TYPES)


def misspelt_in_spell(spell: SecondSpell) -> list[Finding]:
    """The slips in its damage, and in the results of its save."""
    return misspelt_in_text([((key,), getattr(spell, key)) for key in _SPELL_KEYS], DAMAGE_TYPES)


def _wards(holder: SecondStatBlock | SecondState, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    for key in _WARD_KEYS:
        yield (*path, key), " ".join(getattr(holder, key) or ())
