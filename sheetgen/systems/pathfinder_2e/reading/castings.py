"""A listed spell, at its rank and with its caster's numbers."""

import re
from dataclasses import replace

from sheetgen.numbers import ordinal
from sheetgen.regexes import regex
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.combatant import (
    BASIC_SAVE,
    Casting,
    Outcome,
    SaveEffect,
    SpellList,
    Strike,
)
from sheetgen.systems.pathfinder_2e.spell_amounts import amount_at, cost_of, read_amount, times_heightened
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell

# The tables for building creatures put the spell attack so far under the DC.
_DC_OVER_ATTACK = 8
# "2d6"
DICE = regex(r"\dd\d")
# "half damage" or "double the damage", but not "no persistent damage"
_SHARE = regex(r"\b(half|full|double|no) (?:the |initial )?(?:damage|initial and persistent)", re.I)
# "2d6 bludgeoning damage", at the start of an outcome or as one item of it
_OWN_DAMAGE = regex(r"(?:^|, |\band |\btakes )(\d+(?:d\d+)?(?:\+\d+)? (?:[a-z]+ ){0,2}damage)(?=[,.;]|$)")
# "As failure, but ..."
_AS_ANOTHER = regex(r"as (?:a |for )?(success|failure)", re.I)
_SHARES = {"half": Outcome("half"), "full": Outcome("full"), "double": Outcome("double"), "no": Outcome()}


def cast(listed: Casting, spell: SecondSpell, caster: SpellList) -> Casting:
    """The casting with its rolls. Its spell's summary is that of this rank, and has any unread amount."""
    damage = amount_at(spell.damage, spell, listed.rank)
    healing = amount_at(spell.healing, spell, listed.rank)
    changes = _changes_at(spell, listed.rank)
    if damage is None or healing is None:
        growth = spell.upcast and f"; +{spell.upcast} for each {spell.upcast_ranks} above its own rank"
        changes.append(f"{'Damage' if damage is None else 'Heals'} {spell.damage or spell.healing}{growth}.")
    summary = " ".join(filter(None, [spell.summary, *changes]))
    casting = replace(
        listed,
        spell=spell.model_copy(update={"summary": summary, "heightened": {}}),
        damage=damage or (),
        healing=healing[0].dice if healing else None,
    )
    if listed.uses in ("constant", "ritual"):
        return casting
    has_more = damage is None or DICE.search(f"{summary} {listed.note}")
    left_out = (f"the rest of {listed.name}",) if has_more else ()
    return replace(
        casting,
        attack=_attack(casting, spell, caster, left_out),
        save=_save(casting, spell, caster, left_out),
    )


def _changes_at(spell: SecondSpell, rank: int | None) -> list[str]:
    """The entry of the highest rank that is reached, and those like "+2" that have come into play."""
    changes = []
    reached = {}
    for label, text in spell.heightened.items():
        words = text.rstrip(".")
        found = re.fullmatch(r"(\+?)([1-9]|10)(?:st|nd|rd|th)?", label)
        if not found or rank is None:
            changes.append(f"Heightened ({label}): {words}.")
        elif not found[1]:
            reached[int(found[2])] = words
        elif times := times_heightened(spell, rank, int(found[2])):
            changes.append(f"Heightened{f' {times} times, each' if times > 1 else ''}: {words}.")
    if rank and (ranks := [each for each in reached if each <= rank]):
        changes.append(f"At {ordinal(rank)}: {reached[max(ranks)]}.")
    return changes


def _counts_as(spell: SecondSpell) -> frozenset[str]:
    area = ["area"] if spell.area else []
    return frozenset([*(trait.lower() for trait in spell.traits), "magical", "spells", *area])


def _attack(
    casting: Casting, spell: SecondSpell, caster: SpellList, left_out: tuple[str, ...]
) -> Strike | None:
    bonus = caster.attack_bonus
    if bonus is None and caster.dc is not None:
        bonus = caster.dc - _DC_OVER_ATTACK
    if not spell.attack or bonus is None:
        return None
    return Strike(
        casting.name,
        bonus,
        # With both rolls, the hit only calls for the save.
        () if spell.save else casting.damage,
        is_ranged=spell.range.lower() != "touch",
        cost=cost_of(spell) or "2",
        reach=spell.range,
        counts_as=_counts_as(spell),
        left_out=left_out,
        bonus_span=caster.attack_span,
    )


def _save(
    casting: Casting, spell: SecondSpell, caster: SpellList, left_out: tuple[str, ...]
) -> SaveEffect | None:
    if spell.save is None or caster.dc is None:
        return None
    outcomes = _outcomes(spell)
    if any(DICE.search(each.text) and not each.own_damage for each in outcomes.values()):
        left_out = (f"the rest of {casting.name}",)
    if spell.attack:
        left_out += ("the roll to hit",)
    counts_as = _counts_as(spell)
    rank = casting.rank or spell.level
    return SaveEffect(
        casting.name,
        spell.save,
        caster.dc,
        casting.damage,
        outcomes,
        spell.area,
        counts_as,
        2 * rank if rank and "incapacitation" in counts_as else None,
        left_out,
        caster.dc_span,
    )


def _outcomes(spell: SecondSpell) -> dict[Degree, Outcome]:
    """All four, or none if the spell does not say."""
    texts = {
        Degree.SUCCESS: spell.success,
        Degree.FAILURE: spell.failure,
        Degree.CRITICAL_SUCCESS: spell.critical_success,
        Degree.CRITICAL_FAILURE: spell.critical_failure,
    }
    if not spell.basic and not any(texts.values()):
        return {}
    outcomes: dict[Degree, Outcome] = {}
    for degree, text in texts.items():
        ordinary = outcomes.get(Degree.SUCCESS if degree >= Degree.SUCCESS else Degree.FAILURE)
        if not text:
            outcomes[degree] = BASIC_SAVE[degree] if spell.basic else ordinary or Outcome(text="no effect")
            continue
        outcome = BASIC_SAVE[degree] if spell.basic else Outcome()
        if like := _AS_ANOTHER.match(text):
            outcome = outcomes.get(Degree[like[1].upper()], outcome)
        if share := _SHARE.search(text):
            outcome = _SHARES[share[1].lower()]
        if (own := _OWN_DAMAGE.search(text)) and (parts := read_amount(own[1])):
            outcome = replace(outcome, own_damage=parts)
        outcomes[degree] = replace(outcome, text=text)
    return dict(sorted(outcomes.items(), reverse=True))
