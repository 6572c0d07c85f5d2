"""The GM's side of a Pathfinder or 5e tent."""

from sheetgen.numbers import signed
from sheetgen.systems.contract import TentSide
from sheetgen.systems.d20.blocks.party import (
    EVASIONS,
    armor_texts,
    has_words,
    save_texts,
    saves_go_by_abilities,
    skill_texts,
    state_changes,
)
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.model import D20Character


def tent_side(fighter: Character | Monster) -> TentSide:
    """Its ACs, saves and perception, and whatever makes one of them vary."""
    skills = skill_texts(fighter)
    figures = armor_texts(fighter) | {"CMD": skills["CMD"]}
    saves = save_texts(fighter)
    if fighter.ruleset.has_passive_perception:
        figures["Passive Perception"] = skills["Perc."]
    else:
        saves["Perception"] = skills["Perc."]
    caption = "Saves" if saves_go_by_abilities(fighter.ruleset) else ""
    if fighter.initiative.value is not None:
        row = figures if caption else saves
        row["Init"] = signed(fighter.initiative.value)
    notes = _typed(_remarks(fighter)) + _states(fighter)
    return TentSide(_typed(figures), _typed(saves), notes, saves_caption=caption)


def _typed(texts: dict[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((label, text) for label, text in texts.items() if text)


def _remarks(fighter: Character | Monster) -> dict[str, str]:
    entry = fighter.entry
    remarks = {"AC": fighter.armor.as_it_varies}
    numbers = {key.title(): save for key, save in fighter.saves.items()}
    numbers |= {"CMD": fighter.cmd.number, "Perception": fighter.perception}
    remarks |= {label: number.text for label, number in numbers.items() if has_words(number)}
    remarks |= {"DR": entry.dr, "SR": fighter.spell_resistance.text}
    if isinstance(entry, D20Character) and entry.evasion:
        remarks[f"{fighter.ruleset.evaded_save.title()} saves:"] = EVASIONS[entry.evasion]
    return remarks


def _states(fighter: Character | Monster) -> tuple[tuple[str, str], ...]:
    if not isinstance(fighter.entry, D20Character):
        return ()
    notes = {}
    for state in fighter.entry.state:
        notes[f"{state.name[0].upper()}{state.name[1:]}:"] = ", ".join(state_changes(state))
    return _typed(notes)
