"""What a monster can do, in the order of its card: actions, spells, its other actions, and traits."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Block, RollRow, Rolls, Section
from sheetgen.systems.d20.blocks.card_spells import spell_blocks
from sheetgen.systems.d20.blocks.rows import ability_prose, ability_rows
from sheetgen.systems.d20.blocks.stat_block import ACTION_TITLES
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.vocabulary import ActionKind

# In characters.
_LONG_TEXT = 250
_LATER_TITLES = {
    **{kind: title for kind, title in ACTION_TITLES.items() if kind is not ActionKind.ACTION},
    ActionKind.TRAIT: "Traits",
}


def ability_blocks(monster: Monster) -> list[Block]:
    """Every line, action, spell and trait, under its heading."""
    forms = [form for form in monster.short_forms if not form.is_spell_list]
    actions = [form for form in forms if form.place.kind not in _LATER_TITLES]
    # What deals damage must be on the front, though a book prints a dragon's breath last.
    actions.sort(key=lambda form: (_is_routine(form), not _deals_damage(form), _is_long(form)))

    blocks = _under("Actions", _form_blocks(actions, monster))
    blocks += spell_blocks(monster)
    for kind, title in _LATER_TITLES.items():
        of_kind = sorted((form for form in forms if form.place.kind is kind), key=_is_long)
        blocks += _under(title, _form_blocks(of_kind, monster))
    return blocks


def _is_routine(form: ShortForm) -> bool:
    return form.place.kind is ActionKind.ROUTINE_TABLE


def _deals_damage(form: ShortForm) -> bool:
    return form.is_multiattack or any(row.roll.damage for row in form.rows)


def _is_long(form: ShortForm) -> bool:
    """Whether it may go to the next face, and so should not take shorter ones with it."""
    return not form.is_multiattack and len(form.rest) + sum(len(row.rest) for row in form.rows) > _LONG_TEXT


def _under(title: str, blocks: list[Block]) -> list[Block]:
    """Only the heading says what a reaction or a legendary action costs, so it stays by them."""
    return [Section(title, is_whole=title not in ("Actions", "Traits")), *blocks] if blocks else []


def _form_blocks(forms: Sequence[ShortForm], monster: Monster) -> list[Block]:
    blocks: list[Block] = []
    for form in forms:
        prose = ability_prose(form, with_kind=False)
        rows = [Rolls(Section(""), (), _rows(form, monster))] if form.rows else []
        # What is left of a list of special attacks follows those that have rows.
        if prose and form.place.kind is ActionKind.SPECIAL_ATTACK:
            blocks += [*rows, prose]
        else:
            blocks += [prose, *rows] if prose else rows
    return blocks


def _rows(form: ShortForm, monster: Monster) -> tuple[RollRow, ...]:
    """They stand right by their ability, so they need not name it. A save that a hit brings runs on."""
    rows = []
    previous = ""
    for short, row in zip(form.rows, ability_rows(form, monster, with_kind=False), strict=True):
        if form.rest and not _is_routine(form):
            row = replace(row, uses=row.uses.removeprefix(form.name).lstrip(", "))
        if short.when and short.name == previous:
            row = replace(row, name="")
        rows.append(row)
        previous = short.name
    return tuple(rows)
