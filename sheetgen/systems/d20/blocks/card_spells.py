"""A caster's spells on its card: the dice of those that deal damage, then a line for each level."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Prose, RollRow, Rolls, Section
from sheetgen.numbers import signed
from sheetgen.systems.conventions import capitalized, ticks
from sheetgen.systems.d20.blocks.spells import damage_of, dc_text, list_numbers, reach_text, save_outcome
from sheetgen.systems.d20.blocks.wording import comma_list
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.spells.casting import Casting, Spellcasting
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup


def spell_blocks(monster: Monster) -> list[Block]:
    """Each list that stands for its text. Of any other, only the dice: its text is printed as typed."""
    blocks: list[Block] = []
    in_passing: list[Casting] = []
    for listing in monster.spellcasting:
        if _stands_for_text(listing, monster):
            blocks += _list_blocks(listing)
        else:
            in_passing += listing.castings
    if rolls := _damage_rolls(in_passing):
        blocks += [Section("Spell damage"), *rolls]
    return blocks


def _stands_for_text(listing: Spellcasting, monster: Monster) -> bool:
    keys = {span.key[:-1] for span in listing.list.spans}
    return any(form.is_spell_list and form.place.key in keys for form in monster.short_forms)


def _list_blocks(listing: Spellcasting) -> list[Block]:
    spells = listing.list
    blocks: list[Block] = [Section(spells.title, list_numbers(spells, "CL"))]
    blocks += _damage_rolls(listing.castings)
    lines = [f"**{_label(group)}** {_group_text(group)}" for group in spells.groups]
    return [*blocks, Prose("\n\n".join([*lines, spells.remark]).strip())]


def _label(group: SpellGroup) -> str:
    return "Level 0" if group.label == "0" else capitalized(group.label)


def _group_text(group: SpellGroup) -> str:
    uses = ""
    if group.shared_uses:
        uses = ticks(group.shared_uses) or f"({group.shared_uses})"
    names = ", ".join(_spell_text(spell, group) for spell in group.spells)
    return f"{uses} {names}".strip()


def _spell_text(spell: ListedSpell, group: SpellGroup) -> str:
    """Such as "empowered fireball (DC 17) ○○"."""
    uses = (group.uses_each or 0) * spell.times
    details = [
        f"×{spell.times}" if spell.times > 1 and not ticks(uses) else "",
        f"DC {spell.dc}" if spell.dc is not None else "",
        f"{signed(spell.attack_bonus)} to hit" if spell.attack_bonus is not None else "",
        f"as level {spell.cast_at}" if spell.cast_at is not None else "",
        f"CL {spell.caster_level}" if spell.caster_level is not None else "",
        spell.note,
    ]
    text = " ".join([*spell.metamagic, spell.name])
    if any(details):
        text += f" ({comma_list(details)})"
    return f"{text}\N{NO-BREAK SPACE}{ticks(uses)}".rstrip()


def _damage_rolls(castings: Sequence[Casting]) -> list[Block]:
    rows = dict.fromkeys(_row(casting) for casting in castings if damage_of(casting))
    return [Rolls(Section(""), (), tuple(rows))] if rows else []


def _row(casting: Casting) -> RollRow:
    rolls = []
    if casting.attack:
        bonus = "?" if casting.attack_bonus is None else signed(casting.attack_bonus)
        rolls.append(f"{bonus} touch" if casting.is_touch else bonus)
    if casting.spell and casting.spell.save:
        rolls.append(f"{casting.spell.save.title()} {dc_text(casting)}")
    effect = "; ".join(filter(None, [damage_of(casting), save_outcome(casting)]))
    reach = reach_text(casting)
    if casting.is_touch and reach == "touch":
        reach = ""
    return RollRow(casting.name, reach=reach, effect=effect, roll=", ".join(rolls))
