"""The table of each attack and save by itself: the roll needed against each character, and its damage."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.blocks import Cell, Grid, Note, Section
from sheetgen.systems.conventions import Cells
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.analysis.single_rolls import AttackRolls, SaveRolls
from sheetgen.systems.d20.attacks import AreaEffect
from sheetgen.systems.d20.blocks.spells import cost_text, dc_text, reach_text, result_text
from sheetgen.systems.d20.blocks.wording import (
    CHARACTERS_ACROSS,
    bonus_text,
    comma_list,
    damage_text,
    hit_text,
    protection_text,
    roll_text,
)
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.ruleset import ALWAYS_SAVES, NEVER_SAVES, Ruleset
from sheetgen.systems.d20.spells.casting import Casting


@dataclass(frozen=True)
class _Row:
    """One attack or save, in words. `needs` and `protections` have an item for each character."""

    label: str
    damage: str
    needs: Sequence[str]
    protections: Sequence[Sequence[str]]

    def cells(self, positions: range) -> Cells:
        """The row, with the columns of some of the characters."""
        cells: list[str | Cell] = [self.label, self.damage]
        for position in positions:
            need = self.needs[position]
            if self.protections[position]:
                need += "\u00a0†"
            cells.append(Cell(need, strong=True))
        return tuple(cells)


def single_roll_grids(foe: FoeAnalysis, party: Sequence[Character]) -> list[Grid]:
    """The table, in as many parts as the party's columns need."""
    rows = [_attack_row(rolls, foe.group.monster.ruleset) for rolls in foe.attacks]
    rows += map(_save_row, foe.saves)
    if not rows:
        return []
    title = "One attack at a time"
    if not party:
        cells = tuple((row.label, row.damage) for row in rows)
        return [Grid(Section(title), (("", "Damage"),), cells, text_columns=(1,))]

    aside = "the d20 needed to hit"
    if any(rolls.effect.dc for rolls in foe.saves):
        aside += ", or for them to save"
    grids = []
    for start in range(0, len(party), CHARACTERS_ACROSS):
        positions = range(start, min(start + CHARACTERS_ACROSS, len(party)))
        grids.append(_grid(Section(title, aside), rows, party, positions))
    return grids


def _grid(heading: Section, rows: Sequence[_Row], party: Sequence[Character], positions: range) -> Grid:
    names = ["", ""]
    labels: list[str | Cell] = ["", "Damage"]
    protected = []
    for position in positions:
        character = party[position]
        names.append(character.name)
        labels.append(_ac_cell(character))
        protections: list[str] = []
        for row in rows:
            protections += row.protections[position]
        if protections:
            protected.append(f"{character.name}: {protection_text(dict.fromkeys(protections))}")

    notes = []
    if protected:
        notes.append(Note(f"{'; '.join(protected)}.", "†"))
    cells = tuple(row.cells(positions) for row in rows)
    return Grid(heading, (tuple(names), tuple(labels)), cells, text_columns=(1,), notes=tuple(notes))


def _ac_cell(character: Character) -> Cell:
    """The AC itself, which a modified roll needs: a 2+ or a 20 may be far past the limit."""
    if character.armor.ac is None:
        return Cell("")
    return Cell("", f"AC\u00a0{character.armor.ac}")


def _attack_row(rolls: AttackRolls, ruleset: Ruleset) -> _Row:
    attack = rolls.attack
    damage = hit_text(attack, ruleset) + _see_text(attack.left_out)
    if rolls.casting:
        damage = _spell_text(rolls.casting)
    needs = list(map(_attack_needs_text, rolls.needs))
    return _Row(f"{attack.name} {bonus_text(attack)}", damage, needs, rolls.protections)


def _save_row(rolls: SaveRolls) -> _Row:
    effect = rolls.effect
    damage = _effect_damage(effect) + _see_text(effect.left_out)
    dc = str(effect.dc)
    if rolls.casting:
        dc = dc_text(rolls.casting)
        damage = "after a hit" if rolls.casting.attack else _spell_text(rolls.casting)
    if not (effect.dc or effect.save):
        return _Row(effect.name, damage, ["hit"] * len(rolls.needs), rolls.protections)
    save = f"**DC {dc} {effect.save.title() or 'save'}:**"
    return _Row(effect.name, f"{save} {damage}", list(map(_save_need_text, rolls.needs)), rolls.protections)


def _spell_text(casting: Casting) -> str:
    return f"({comma_list([cost_text(casting), reach_text(casting)])}) {result_text(casting)}"


def _see_text(left_out: Sequence[str]) -> str:
    if left_out:
        return f"; *see text:* {', '.join(left_out)}"
    return ""


def _attack_needs_text(needs: Sequence[int] | None) -> str:
    if needs is None:
        return "?"
    return "/".join(map(roll_text, needs))


def _save_need_text(need: int | None) -> str:
    if need is None:
        return "?"
    if need == ALWAYS_SAVES:
        return "any"
    if need == NEVER_SAVES:
        return "never"
    return roll_text(need)


def _effect_damage(effect: AreaEffect) -> str:
    if not effect.damage:
        return "*see text*"
    text = f"{effect.printed_average} ({damage_text(effect.damage)})"
    if effect.half_on_save:
        return f"{text}; {effect.printed_average // 2} on a save"
    if effect.dc:
        return f"{text}; none on a save"
    return text
