"""One kind of monster's panel on an encounter sheet: all that it can do, against each character."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.blocks import Block, Prose, RollRow, Rolls, RunOn, Section, texts_in
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.blocks import panel_stats
from sheetgen.systems.d20.blocks.needs import AnyRolls, is_a_save, legend, need_cells, state_rows
from sheetgen.systems.d20.blocks.overleaf import has_round_chart
from sheetgen.systems.d20.blocks.panel_maneuvers import maneuver_rows
from sheetgen.systems.d20.blocks.panel_spells import casting_facts, spell_lines, spell_rows
from sheetgen.systems.d20.blocks.rows import ability_prose, ability_rows, sentence, ticks, uses_text
from sheetgen.systems.d20.blocks.wording import comma_list, one_paragraph
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind

_BANDS = {False: ("You roll", "the d20 that hits"), True: ("They roll", "the d20 that saves")}
_POINTER = "*Or one throw: see its chart.*"
# About how many letters fit on a line of a row's effect, in its reach, and on a line across the panel
_EFFECT_WIDTH = 60
_REACH_WIDTH = 26
_PANEL_WIDTH = 130


def foe_headline(foe: FoeAnalysis) -> tuple[tuple[str, str], ...]:
    """The figures beside its name."""
    return panel_stats.headline(foe.group.monster)


def foe_panel(foe: FoeAnalysis, party: Sequence[Character]) -> tuple[Block, ...]:
    """Its defenses, its slots and its round; its rolls; and then every other word."""
    monster = foe.group.monster
    defenses = panel_stats.defense_facts(monster)
    rounds = _rounds(foe)
    spells = spell_lines(foe)
    abilities = list(_other_abilities(foe))
    if _length(spells) < _PANEL_WIDTH // 2:
        spells, abilities = [], spells + abilities
    # The other stats go where they are least likely to start a line.
    stats = panel_stats.other_facts(monster)
    if _length(defenses + stats) <= _PANEL_WIDTH and not rounds:
        defenses += stats
    else:
        (abilities or spells or defenses).extend(stats)
    return (
        *_paragraphs([defenses, casting_facts(foe), rounds]),
        *_bands(foe, party),
        *_paragraphs([_legendary_actions(foe), spells, abilities]),
    )


def _paragraphs(groups: Sequence[list[Prose]]) -> list[RunOn]:
    """A paragraph for each group, but for groups that fit on one line together."""
    paragraphs: list[list[Prose]] = []
    for group in filter(None, groups):
        items = [replace(item, text=one_paragraph(item.text)) for item in group]
        if paragraphs and _length(paragraphs[-1] + items) <= _PANEL_WIDTH:
            paragraphs[-1] += items
        else:
            paragraphs.append(items)
    return [RunOn(tuple(items)) for items in paragraphs]


def _length(items: Sequence[Prose]) -> int:
    return sum(map(len, texts_in(items)))


def _is_a_round(form: ShortForm) -> bool:
    return form.is_multiattack or form.place.kind in (*LINE_KINDS, ActionKind.ROUTINE_TABLE)


def _rounds(foe: FoeAnalysis) -> list[Prose]:
    """Its Multiattack or full attacks. The one that has a chart says so."""
    routine = foe.charted_routine if has_round_chart(foe) else None
    items = []
    for form in filter(_is_a_round, foe.group.monster.short_forms):
        if prose := ability_prose(form, foe.group.count):
            if routine and routine.routine.rolls > 1 and routine.place == form.place:
                prose = replace(prose, text=f"{prose.text} {_POINTER}")
            items.append(prose)
    return items


def _bands(foe: FoeAnalysis, party: Sequence[Character]) -> Iterator[Rolls]:
    rows = [*_ability_rows(foe), *maneuver_rows(foe), *spell_rows(foe)]
    names = tuple(character.name for character in party)
    for by_players, (title, aside) in _BANDS.items():
        band = [(row, rolls) for row, rolls in rows if is_a_save(rolls) == by_players]
        if band:
            asides = [aside, *legend([rolls for _, rolls in band], party)] if party else []
            distinct = {replace(_compact(row), needs=need_cells(rolls, party)): rolls for row, rolls in band}
            finished = [each for row, rolls in distinct.items() for each in (row, *state_rows(rolls, party))]
            yield Rolls(Section(title, " · ".join(asides)), names, tuple(finished), by_players)


def _ability_rows(foe: FoeAnalysis) -> Iterator[tuple[RollRow, AnyRolls]]:
    monster = foe.group.monster
    for form in monster.short_forms:
        for row, short in zip(ability_rows(form, monster, foe.group.count), form.rows, strict=True):
            yield row, foe.row_rolls[short.roll]


def _compact(row: RollRow) -> RollRow:
    """The row in as few lines as may be. The line under it is much wider than its effect."""
    if len(row.reach) > _REACH_WIDTH:
        row = replace(row, reach="", more=f"{sentence(row.reach)} {row.more}".strip())
    whole = f"{sentence(row.effect)} {row.more}".strip() if row.more else row.effect
    if len(whole) <= _EFFECT_WIDTH or (not row.more and len(whole) <= 2 * _EFFECT_WIDTH):
        return replace(row, effect=whole, more="")
    clauses = split_outside_brackets("; ", row.effect)
    count = len(clauses)
    while count > 1 and len("; ".join(clauses[:count])) > _EFFECT_WIDTH:
        count -= 1
    if count == len(clauses):
        return row
    more = f"{sentence('; '.join(clauses[count:]))} {row.more}".strip()
    return replace(row, effect="; ".join(clauses[:count]), more=more)


def _legendary_actions(foe: FoeAnalysis) -> list[Prose]:
    """How many it has, and then each, with its cost. One that has a row is only named."""
    monster, count = foe.group.monster, foe.group.count
    forms = [form for form in monster.short_forms if form.place.kind is ActionKind.LEGENDARY]
    if not forms:
        return []
    uses = monster.legendary_uses
    rule = f"{ticks(uses, count)} {uses} a round, one at the end of another's turn."
    items = [Prose(rule.strip(), "Legendary actions")]
    for form in forms:
        if prose := ability_prose(form, count, with_kind=False):
            items.append(prose)
        elif form.rows:
            cost = uses_text(replace(form, uses=0, limits=()), with_kind=False)
            items.append(Prose(f"({comma_list([cost, 'above'])})", form.name))
    return items


def _other_abilities(foe: FoeAnalysis) -> Iterator[Prose]:
    """The words of every other action and trait that are under no row."""
    for form in foe.group.monster.short_forms:
        is_elsewhere = form.is_spell_list or _is_a_round(form) or form.place.kind is ActionKind.LEGENDARY
        if not is_elsewhere and (prose := ability_prose(form, foe.group.count)):
            yield prose
