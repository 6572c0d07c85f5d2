"""The pieces of an encounter sheet."""

from collections.abc import Iterator, Sequence

from sheetgen.blocks import Block, Prose, RollRow, Rolls, RunOn, Section
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.conventions import creature_badge, group_title, named_prose, one_paragraph
from sheetgen.systems.pathfinder_2e.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.pathfinder_2e.blocks import panel_words
from sheetgen.systems.pathfinder_2e.blocks.overleaf import HOW_TO_THROW, foe_charts, hindered_grids
from sheetgen.systems.pathfinder_2e.blocks.panel_attacks import attack_rows, own_save_lines
from sheetgen.systems.pathfinder_2e.blocks.panel_saves import save_rows
from sheetgen.systems.pathfinder_2e.blocks.tracker import tracker
from sheetgen.systems.pathfinder_2e.symbols import symbol

_TURN = Prose(
    f"Three actions ({symbol('1')} each, as is a Stride) and one reaction {symbol('reaction')}; "
    f"{symbol('free')} is free. Its attacks read the 1st, 2nd and 3rd lines in turn, whatever the weapon. "
    "Monsters win ties in initiative.",
    "A turn.",
    is_spare=True,
)
_HINDERED_MONSTER = Prose(
    "Its own d20s needed are higher by the value. Its AC, and the d20s to save against it, are lower.",
    "A frightened monster.",
    is_spare=True,
)
_NUMBERS = Prose(
    "Add nothing to the d20. **6/16** (4/14): success on 6 or more, critical on 16; or on 4 and 14 against "
    "an off-guard (flanked) target. ≤2: critical failure on 2 or less. A dash is never, or unknown. Bold "
    "damage is the average.",
    "The numbers.",
)


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The tracker, a panel for each kind of monster, the rules at the foot, and the charts on the back."""
    foes = tuple(map(_foe_parts, analysis.foes))
    has_charts = any(foe.overleaf for foe in foes)
    rules = [named_prose(rule.name, one_paragraph(rule.text)) for rule in analysis.rules]
    if analysis.party:
        rules[:0] = [_NUMBERS, _TURN, *_shifts(analysis.hindrances), _HINDERED_MONSTER]
    return FightParts(
        foes,
        tracker(analysis),
        guide=HOW_TO_THROW if has_charts else (),
        rules=tuple(rules),
        overleaf_title="Strikes in one throw" if has_charts else "",
        may_shorten_charts=bool(analysis.party)
        and not any(group.house_rules.has_all_rows for group in analysis.groups),
        spare=tuple(hindered_grids(analysis)),
        spare_title="Single rolls under conditions",
    )


def _shifts(hindrances: Sequence[str]) -> list[Prose]:
    """For a sheet that has no room for its table of these rolls."""
    if not hindrances:
        return []
    text = (
        "For attacks on it, the d20s needed are lower by the value; for its saves, higher. Where the d20 "
        "rolled or needed is 1 or 20, go by the total."
    )
    return [Prose(text, f"A {' or '.join(hindrances)} target.")]


def _foe_parts(foe: FoeAnalysis) -> FoeParts:
    entry = foe.group.monster.entry
    return FoeParts(
        group_title(entry.name, foe.group.count),
        entry.kind,
        creature_badge(entry),
        panel_words.headline(foe.group.monster),
        tuple(_panel(foe)),
        tuple(foe_charts(foe)),
    )


def _panel(foe: FoeAnalysis) -> Iterator[Block]:
    """Its stats, its rolls, and then its reactions, its other actions, its traits and its spells."""
    group = foe.group
    monster = group.monster
    yield from _paragraph([*own_save_lines(foe), *panel_words.stat_facts(monster)])
    attacks = tuple(attack_rows(foe))
    yield from _band(Section("You roll", "bare d20 to hit/crit (off-guard)"), attacks, foe, by_players=False)
    yield from _band(
        Section("They roll", "bare d20 for each outcome"), tuple(save_rows(foe)), foe, by_players=True
    )
    rowless = [ability for ability in monster.abilities if not ability.saves]
    reactions = [ability for ability in rowless if ability.cost == "reaction"]
    actions = [ability for ability in rowless if ability.cost not in ("", "reaction")]
    traits = [ability for ability in rowless if not ability.cost]
    for abilities in (actions, reactions, traits):
        yield from _paragraph(panel_words.ability_lines(abilities, group.count))
    for spell_list in monster.spell_lists:
        yield from _paragraph(list(panel_words.spell_list_lines(spell_list, group)))


def _paragraph(items: Sequence[Prose]) -> list[RunOn]:
    return [RunOn(tuple(items))] if items else []


def _band(heading: Section, rows: tuple[RollRow, ...], foe: FoeAnalysis, by_players: bool) -> list[Rolls]:
    names = tuple(character.name for character in foe.characters)
    return [Rolls(heading if names else Section(heading.title), names, rows, by_players)] if rows else []
