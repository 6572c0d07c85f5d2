"""What a creature can do, in the order of its card: Strikes, actions, reactions, spells and traits."""

from collections.abc import Sequence
from itertools import groupby

from sheetgen.blocks import Block, Prose, RollRow, Rolls, RunOn, Section
from sheetgen.numbers import ordinal, signed
from sheetgen.systems.conventions import capitalized, named_prose, ticks
from sheetgen.systems.pathfinder_2e.blocks.typography import run_in_with_bold
from sheetgen.systems.pathfinder_2e.blocks.wording import (
    bonus_text,
    dice_text,
    hit_text,
    mean_and_dice,
    save_text,
)
from sheetgen.systems.pathfinder_2e.combatant import (
    Ability,
    Casting,
    Character,
    Monster,
    SpellList,
    Strike,
)
from sheetgen.systems.pathfinder_2e.spell_amounts import cost_of
from sheetgen.systems.pathfinder_2e.symbols import with_cost, with_symbols

_SHARED_USES = ("cantrip", "constant")


def ability_blocks(monster: Monster | Character) -> list[Block]:
    """Every Strike, ability and spell, under its heading."""
    if isinstance(monster, Character):
        return _under("Strikes", _strike_blocks(monster))
    abilities = sorted(monster.abilities, key=_urgency)
    under: dict[str, list[Ability]] = {"action": [], "reaction": [], "trait": []}
    for ability in abilities:
        if ability.cost == "reaction" or ability.key[0] == "reaction":
            under["reaction"].append(ability)
        else:
            under["action" if ability.cost or ability.key[0] == "action" else "trait"].append(ability)
    blocks = _under("Actions", _strike_blocks(monster) + _paragraphs(under["action"]))
    blocks += _under("Reactions", _paragraphs(under["reaction"]))
    for listing in monster.spell_lists:
        blocks += _spell_blocks(listing)
    return blocks + _under("Traits", _paragraphs(under["trait"]))


def _urgency(ability: Ability) -> tuple[bool, bool]:
    """What deals damage must be on the front, though a book may print a dragon's breath last."""
    deals_damage = any(save.damage for save in ability.saves)
    return not deals_damage, not (deals_damage and ability.recharge)


def _under(title: str, blocks: list[Block]) -> list[Block]:
    return [Section(title), *blocks] if blocks else []


def _strike_blocks(fighter: Monster | Character) -> list[Block]:
    """A row for each Strike. A line that could not be read is printed as typed."""
    rows = tuple(map(_strike_row, fighter.strikes))
    blocks: list[Block] = [Rolls(Section(""), (), rows)] if rows else []
    read = {strike.bonus_span.key for strike in fighter.strikes if strike.bonus_span}
    for kind, lines in (("melee", fighter.entry.melee), ("ranged", fighter.entry.ranged)):
        unread = [line for number, line in enumerate(lines) if (kind, number) not in read]
        blocks += [Prose(with_symbols(line), kind.title()) for line in unread if line]
    return blocks


def _strike_row(strike: Strike) -> RollRow:
    traits = f"*{', '.join(strike.traits)}*" if strike.traits else ""
    is_said = "range" in traits or "thrown" in traits
    aim = ", ".join(filter(None, ["ranged" if strike.is_ranged and not is_said else "", traits]))
    name = with_cost(capitalized(strike.name), strike.cost)
    hit = with_symbols("; ".join(filter(None, [hit_text(strike), strike.rest])))
    return RollRow(name, reach=aim, effect=hit, roll=bonus_text(strike))


def _paragraphs(abilities: Sequence[Ability]) -> list[Block]:
    """Those that are only a name share a line."""
    paragraphs = [_prose(ability) for ability in abilities]
    names = tuple(prose for prose in paragraphs if not prose.text)
    return [*(prose for prose in paragraphs if prose.text), *([RunOn(names)] if names else [])]


def _prose(ability: Ability) -> Prose:
    unsaid = ", ".join(trait for trait in ability.traits if trait.lower() not in ability.text.lower())
    circles = _ticks(ability.uses or int(ability.recharge is not None))
    words = [circles, f"({unsaid})" if unsaid else "", with_symbols(run_in_with_bold(ability.text))]
    name = with_symbols(ability.name)
    if ability.cost:
        return Prose(" ".join(filter(None, words)), with_cost(name, ability.cost))
    return named_prose(name, *words)


def _ticks(uses: int) -> str:
    return ticks(uses) or (f"×{uses}" if uses else "")


def _spell_blocks(listing: SpellList) -> list[Block]:
    """The dice of those that deal damage or heal, then a line for each rank."""
    numbers = [
        f"DC {listing.dc}" if listing.dc is not None else "",
        f"attack {signed(listing.attack_bonus)}" if listing.attack_bonus is not None else "",
        f"focus {_ticks(listing.focus_points)}" if listing.focus_points else "",
    ]
    blocks: list[Block] = [Section(listing.title, ", ".join(filter(None, numbers)))]
    rows = dict.fromkeys(_spell_row(each) for each in listing.castings if each.damage or each.healing)
    if rows:
        blocks.append(Rolls(Section(""), (), tuple(rows)))
    lines = []
    for label, castings in groupby(listing.castings, lambda casting: _rank_label(casting, listing)):
        lines.append(f"{label} {', '.join(map(_listed_spell, castings))}".strip())
    text = "\n\n".join([*lines, listing.remark]).strip()
    return [*blocks, Prose(with_symbols(text))] if text else blocks


def _rank_label(casting: Casting, listing: SpellList) -> str:
    rank = ordinal(casting.rank) if casting.rank else ""
    if casting.uses in _SHARED_USES:
        name = "Cantrips" if casting.uses == "cantrip" else "Constant"
        return f"**{name} ({rank})**" if rank else f"**{name}**"
    slots = _ticks(dict(listing.slots).get(casting.rank or 0, 0))
    return f"**{rank}** {slots}".strip() if rank else ""


def _listed_spell(casting: Casting) -> str:
    """Such as "fly (self only) ○○"."""
    details = ", ".join(filter(None, ["at will" if casting.uses == "at will" else "", casting.note]))
    text = f"{casting.name} ({details})" if details else casting.name
    return f"{text}\N{NO-BREAK SPACE}{_ticks(casting.uses)}" if isinstance(casting.uses, int) else text


def _spell_row(casting: Casting) -> RollRow:
    rolls = [signed(casting.attack.bonus)] if casting.attack else []
    if casting.save:
        rolls.append(save_text(casting.save) + (" basic" if casting.spell and casting.spell.basic else ""))
    attack = None if casting.save else casting.attack
    effects = [hit_text(attack) if attack else mean_and_dice(casting.damage)]
    if casting.healing:
        effects.append(f"heals {dice_text(casting.healing)}")
    spell = casting.spell
    # Bare dice would mislead where they are for each dart, or for one way of casting it.
    if spell and spell.summary and (not rolls or "-" in cost_of(spell)):
        effects.append(spell.summary[0].lower() + spell.summary[1:].removesuffix("."))
    reach = ", ".join(filter(None, [spell.range, spell.area])) if spell else ""
    rank = ordinal(casting.rank) if casting.rank else ""
    name = with_cost(capitalized(casting.title), cost_of(spell) if spell else "")
    return RollRow(
        name,
        "cantrip" if casting.uses == "cantrip" else rank,
        reach,
        "; ".join(filter(None, effects)),
        ", ".join(rolls),
    )
