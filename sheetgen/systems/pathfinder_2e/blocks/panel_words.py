"""The words of a monster's panel that are in no row: its stats, its abilities and its spells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sheetgen.blocks import Prose
from sheetgen.numbers import ordinal, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import Fact, capitalized, named_prose, one_paragraph, ticks
from sheetgen.systems.pathfinder_2e.analysis.fight import MonsterGroup
from sheetgen.systems.pathfinder_2e.blocks.card_strip import sort_stats
from sheetgen.systems.pathfinder_2e.blocks.variant import variant_facts
from sheetgen.systems.pathfinder_2e.blocks.wording import dice_text, mean_and_dice
from sheetgen.systems.pathfinder_2e.combatant import Ability, Casting, Monster, SpellList
from sheetgen.systems.pathfinder_2e.spell_amounts import cost_of
from sheetgen.systems.pathfinder_2e.symbols import symbol, with_cost, with_symbols

# These labels are in `loose_form`.
_NOT_FOR_A_FIGHT = ("environment", "habitat", "treasure", "source")
_ONLY_IN_TRACKER = ("Fort", "Ref", "Will", "Perception")


def joined(separator: str, *texts: str) -> str:
    """The texts that are not empty."""
    return separator.join(filter(None, texts))


def headline(monster: Monster) -> tuple[Fact, ...]:
    """AC, hit points, hardness and every speed."""
    stats = sort_stats(monster, feet_mark=" ft.")
    return tuple(figure for figure in stats.large + stats.small if figure[0] not in _ONLY_IN_TRACKER)


def stat_facts(monster: Monster) -> list[Prose]:
    """Every stat that the tracker and the headline lack."""
    stats = sort_stats(monster)
    facts = stats.notes + stats.others + variant_facts(monster.entry) + stats.background
    return [
        Prose(one_paragraph(text), label)
        for label, text in facts
        if loose_form(label) not in _NOT_FOR_A_FIGHT
    ]


def ability_ticks(ability: Ability, count: int) -> str:
    """A circle for each use, or one while it recharges."""
    if ability.recharge:
        return joined(" ", "recharging", ticks(1, count))
    return ticks(ability.uses or 0, count)


def ability_text(ability: Ability) -> str:
    """All its words on one line, after any traits that were typed with its name."""
    traits = ", ".join(trait for trait in ability.traits if trait.lower() not in ability.text.lower())
    return joined(" ", traits and f"({traits})", with_symbols(one_paragraph(ability.text)))


def ability_lines(abilities: Iterable[Ability], count: int) -> list[Prose]:
    """Abilities that have no row."""
    lines = []
    for ability in abilities:
        words = joined(" ", ability_ticks(ability, count), ability_text(ability))
        if ability.cost:
            lines.append(Prose(words, with_cost(ability.name, ability.cost)))
        else:
            lines.append(named_prose(ability.name, words) if words else Prose("", f"{ability.name}."))
    return lines


@dataclass(frozen=True)
class SpellWords:
    """A spell as a row or a line has it, but for its roll."""

    name: str
    """With its actions."""
    uses: str
    reach: str
    rest: str


def spell_words(casting: Casting, count: int) -> SpellWords:
    """The words of a spell, with circles for so many casters."""
    name = capitalized(casting.title)
    rank = ordinal(casting.rank) if casting.rank else ""
    if isinstance(casting.uses, int):
        uses = joined(" ", rank, ticks(casting.uses, count) or f"×{casting.uses}")
    else:
        uses = joined(" ", rank, casting.uses)
    spell = casting.spell
    if spell is None:
        return SpellWords(name, uses, "", casting.note)
    cost = cost_of(spell)
    heightened = [
        f"At {ordinal(int(least))}: {text}"
        for least, text in spell.heightened.items()
        if least.isdecimal() and len(least) <= 2 and int(least) <= (casting.rank or 0)
    ]
    healing = f"heals {dice_text(casting.healing)}" if casting.healing else ""
    facts = joined(
        "; ", casting.note, "" if cost else spell.casting_time, spell.target, spell.duration, healing
    )
    sentences = [facts, one_paragraph(spell.summary or spell.text), *heightened]
    rest = " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)
    # A range of costs is too long to stay on one line with the name.
    title = f"{name} {symbol(cost)}" if "-" in cost else with_cost(name, cost)
    return SpellWords(title, uses, joined(", ", spell.range, spell.area), rest)


def spell_list_lines(spell_list: SpellList, group: MonsterGroup) -> Iterator[Prose]:
    """The list's numbers and slots, and then each spell that has no row."""
    count = group.count
    attack = spell_list.attack_bonus
    facts = [
        "" if spell_list.dc is None else f"DC {spell_list.dc}",
        "" if attack is None else f"attack {signed(attack)}",
        *(f"{ordinal(rank)} {_pool(slots, count)}" for rank, slots in spell_list.slots),
        f"focus {_pool(spell_list.focus_points, count)}" if spell_list.focus_points else "",
        spell_list.remark,
    ]
    yield Prose(joined(", ", *facts), f"{spell_list.title}:")
    for casting in spell_list.castings:
        if not (casting.attack or casting.save):
            words = spell_words(casting, count)
            text = joined("; ", words.reach, mean_and_dice(casting.damage), words.rest)
            yield Prose(joined(" ", words.uses and f"({words.uses})", text), words.name)


def _pool(uses: int, count: int) -> str:
    return ticks(uses, count) or f"{uses} each"
