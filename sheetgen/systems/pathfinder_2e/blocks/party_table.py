"""The characters' numbers on a screen."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Grid, Note
from sheetgen.numbers import plain, signed
from sheetgen.systems.conventions import DASH
from sheetgen.systems.pathfinder_2e.combatant import Character
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondState
from sheetgen.systems.screens import PartyTable

_DC_BASE = 10


def party_table(party: Sequence[Character]) -> PartyTable:
    """A row for each character, with a column for each number that anyone has, and notes for the rest."""
    texts = [_columns(character) for character in party]
    labels = [label for label in texts[0] if any(row[label] != DASH for row in texts)]
    rows = []
    notes = []
    findings = []
    for character, row in zip(party, texts, strict=True):
        name = character.entry.name
        rows.append((name, *(row[label] for label in labels)))
        if text := _remarks(character.entry):
            notes.append(Note(text, f"{name}:"))
        findings += [replace(finding, about=("pc", name)) for finding in character.warnings]
    notes.append(Note(f"The DC of a save or of Perception is {_DC_BASE} more."))
    return PartyTable((Grid(None, (("", *labels),), tuple(rows), notes=tuple(notes)),), tuple(findings))


def _columns(character: Character) -> dict[str, str]:
    defenses = character.defenses
    numbers = {"Lvl": character.entry.level, "AC": defenses.ac, "HP": defenses.hp}
    saves = defenses.saves
    modifiers = {"Fort": saves.get("fort"), "Ref": saves.get("ref"), "Will": saves.get("will")}
    modifiers["Perc."] = defenses.perception
    texts = {label: DASH if value is None else plain(value) for label, value in numbers.items()}
    return texts | {label: DASH if value is None else signed(value) for label, value in modifiers.items()}


def _remarks(entry: SecondCharacter) -> str:
    """All that no column has, with a sentence for each state."""
    typed = {"HP": entry.hp, "Perception": entry.perception, **_defenses(entry)}
    facts = [entry.kind, entry.saves.note]
    facts += [f"{label} {text}" for label, text in typed.items() if text and not text.lstrip("+-").isdigit()]
    facts += [f"a {save.title()} success is critical" for save in entry.better_saves]
    stats = {"Hardness": entry.hardness, "Spell DC": entry.spell_dc, **entry.stats}
    facts += [f"{label} {value}" for label, value in stats.items() if value]
    sentences = ["; ".join(filter(None, facts))]
    for state in entry.state:
        changes = [f"{label} {text or 'none'}" for label, text in _defenses(state).items()]
        text = ", ".join(filter(None, [*changes, state.saves.note]))
        sentences.append(f"{state.name}: {text}" if text else state.name)
    return " ".join(f"{text[0].upper()}{text[1:].removesuffix('.')}." for text in sentences if text)


def _defenses(keys: SecondCharacter | SecondState) -> dict[str, str]:
    """Those that are given, as typed."""
    typed = {"AC": keys.ac, "Fort": keys.saves.fortitude, "Ref": keys.saves.reflex, "Will": keys.saves.will}
    wards = {"immune to": keys.immunities, "weak to": keys.weaknesses, "resists": keys.resistances}
    typed |= {label: ", ".join(items) for label, items in wards.items() if items is not None}
    return {label: text for label, text in typed.items() if text is not None}
