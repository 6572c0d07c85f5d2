"""One kind of monster's panel on an encounter sheet: all that it can do, against each character."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.blocks import Block, Cell, Prose, RollRow, Rolls, RunOn, Section, texts_in
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.conventions import DASH, one_paragraph, ticks
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.analysis.hindrances import AnyRolls
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.blocks import panel_stats
from sheetgen.systems.d20.blocks.hindrances import with_holds
from sheetgen.systems.d20.blocks.needs import is_a_save, legend, need_cells, state_rows, taken_text
from sheetgen.systems.d20.blocks.overleaf import has_round_chart
from sheetgen.systems.d20.blocks.panel_checks import concentration_lines, spell_save_lines
from sheetgen.systems.d20.blocks.panel_feats import feat_lines
from sheetgen.systems.d20.blocks.panel_maneuvers import is_in_a_maneuver, maneuver_rows
from sheetgen.systems.d20.blocks.panel_spells import (
    QUICK_TIMES,
    casting_facts,
    quick_spell_lines,
    spell_lines,
    spell_rows,
)
from sheetgen.systems.d20.blocks.rows import ability_prose, ability_rows, sentence, uses_text
from sheetgen.systems.d20.blocks.wording import comma_list
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind

_BANDS = {False: ("You roll", "bare d20 or more hits"), True: ("They roll", "bare d20 or more saves")}
_QUICK_KINDS = {"reaction": ActionKind.REACTION, "bonus action": ActionKind.BONUS_ACTION}
# By edition
_WITH_A_QUICK_SPELL = {
    2014: "(with a bonus-action spell, any other that turn must be a cantrip)",
    2024: "(one slot a turn)",
}
_POINTER = "*Or one throw: see its chart.*"
# About how many letters fit on a line of a row's effect, in its reach, and on a line across the panel
_EFFECT_WIDTH = 60
_REACH_WIDTH = 26
_PANEL_WIDTH = 130


def foe_headline(foe: FoeAnalysis) -> tuple[tuple[str, str], ...]:
    """The figures beside its name."""
    return panel_stats.headline(foe.group.monster)


def foe_panel(foe: FoeAnalysis, party: Sequence[Character]) -> tuple[Block, ...]:
    """Its defenses, its slots and its round; its rolls; what it does out of turn; and every other word."""
    monster = foe.group.monster
    defenses = panel_stats.defense_facts(monster)
    spells = spell_lines(foe)
    abilities = [*_recharges(monster), *_other_abilities(foe)]
    if _length(spells) < _PANEL_WIDTH // 2:
        spells, abilities = [], spells + abilities
    # The other stats go where they are least likely to start a line.
    stats = panel_stats.other_facts(monster)
    if _length(defenses + stats) <= _PANEL_WIDTH:
        defenses += stats
    else:
        (abilities or spells or defenses).extend(stats)
    return (
        *_paragraphs([defenses, spell_save_lines(foe), casting_facts(foe), concentration_lines(foe)]),
        *_paragraphs([[*_rounds(foe), *feat_lines(monster)]]),
        *_bands(foe, party),
        *_paragraphs([_quick_actions(foe, time) for time in QUICK_TIMES]),
        *_paragraphs([_legendary_actions(foe)]),
        *_paragraphs([spells, abilities]),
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
    rows = [*_ability_rows(foe), *maneuver_rows(foe, party), *spell_rows(foe)]
    names = tuple(character.name for character in party)
    for by_players, (title, aside) in _BANDS.items():
        band = [(row, rolls) for row, rolls in rows if is_a_save(rolls) == by_players]
        if band:
            asides = [aside, *legend([rolls for _, rolls in band], party)] if party else []
            if not by_players and _makes_one_of_several(foe.group.monster):
                asides.insert(0, "one attack an action")
            distinct = {_finished(row, rolls, party): rolls for row, rolls in band}
            finished = []
            for row, rolls in distinct.items():
                finished += with_holds([row, *state_rows(rolls, party)], rolls, foe, party)
            yield Rolls(Section(title, " · ".join(asides)), names, tuple(finished), by_players)


def _makes_one_of_several(monster: Monster) -> bool:
    """Whether it has several attacks among its actions, and no way to make more than one of them."""
    forms = monster.short_forms
    if any(map(_is_a_round, forms)) or any(each.routine.rolls > 1 for each in monster.routines):
        return False
    actions = [form for form in forms if form.place.kind is ActionKind.ACTION]
    return sum(any(isinstance(row.roll, Attack) for row in form.rows) for form in actions) > 1


def _finished(row: RollRow, rolls: AnyRolls, party: Sequence[Character]) -> RollRow:
    """The row with all that depends on the party."""
    effect = "; ".join(filter(None, [row.effect, taken_text(rolls)]))
    needs = need_cells(rolls, party)
    if row.name == "Escape" and all(cell.text == DASH for cell in needs):
        needs = (Cell(""),) * len(needs)  # No character has the skills typed, so the DC says all.
    return replace(_compact(replace(row, effect=effect)), needs=needs)


def _ability_rows(foe: FoeAnalysis) -> Iterator[tuple[RollRow, AnyRolls]]:
    monster = foe.group.monster
    for form in monster.short_forms:
        rows = ability_rows(form, monster, foe.group.count, on_sheet=True)
        for row, short in zip(rows, form.rows, strict=True):
            if not is_in_a_maneuver(short, foe):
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
    rule = (
        f"{ticks(uses, count)} {uses} a round, regained as its turn starts; one at the end of another's turn."
    )
    return [Prose(rule.strip(), "Legendary actions"), *_options(forms, count)]


def _quick_actions(foe: FoeAnalysis, time: str) -> list[Prose]:
    """Its abilities and spells that take a reaction, say, after a lead that says so."""
    forms = [form for form in foe.group.monster.short_forms if form.place.kind is _QUICK_KINDS.get(time)]
    forms = [form for form in forms if not (form.is_spell_list or _is_a_round(form))]
    spells = quick_spell_lines(foe, time)
    items = [*_options(forms, foe.group.count), *spells]
    rule = ""
    if spells and time == "bonus action":
        rule = _WITH_A_QUICK_SPELL[foe.group.house_rules.table(FifthRules).edition]
    return [Prose(rule, f"{time.capitalize()}s:"), *items] if items else []


def _options(forms: Sequence[ShortForm], count: int) -> list[Prose]:
    """Abilities under a lead that gives their kind. One that has a row is only named."""
    items = []
    for form in forms:
        if prose := ability_prose(form, count, with_kind=False):
            items.append(prose)
        elif form.rows:
            cost = uses_text(replace(form, uses=0, limits=()), with_kind=False)
            items.append(Prose(f"({comma_list([cost, 'above'])})", form.name))
    return items


def _recharges(monster: Monster) -> list[Prose]:
    """The die and the timing, which "recharge 5–6" leaves to the book."""
    names: dict[str, list[str]] = {}
    for form in monster.short_forms:
        for limit in form.limits:
            word, _, faces = limit.partition(" ")
            if word == "recharge" and faces[:1].isdigit():
                names.setdefault(faces, []).append(form.name)
    texts = [f"{faces} for {comma_list(each)}" for faces, each in names.items()]
    return [Prose(f"d6 as its turn starts: {'; '.join(texts)}.", "Recharge")] if texts else []


def _other_abilities(foe: FoeAnalysis) -> Iterator[Prose]:
    """The words of every other action and trait that are under no row."""
    monster = foe.group.monster
    for form in monster.short_forms:
        has_paragraph = form.place.kind in (ActionKind.LEGENDARY, *_QUICK_KINDS.values())
        is_repeat = form.place.key[0] == "stats" and panel_stats.only_names_traits(form.rest, monster)
        is_elsewhere = form.is_spell_list or _is_a_round(form) or has_paragraph or is_repeat
        if not is_elsewhere and (prose := ability_prose(form, foe.group.count)):
            yield prose
