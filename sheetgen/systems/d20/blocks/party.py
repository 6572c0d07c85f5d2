"""The characters' defenses: as columns, as notes on whatever has no column, and as a screen's table."""

from collections.abc import Sequence

from sheetgen.blocks import Grid, Note
from sheetgen.numbers import plain, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import DASH, typed_list
from sheetgen.systems.d20.combatant import Character, Monster, NotedNumber
from sheetgen.systems.d20.model import D20Character, Evasion, State
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import FIFTH_DAMAGE_TYPES

EVASIONS: dict[Evasion, str] = {True: "evasion", "improved": "improved evasion", False: "no evasion"}


def party_grid(party: Sequence[Character]) -> Grid:
    """A row for each character, with a column for every defense that anyone has."""
    texts = []
    notes = []
    for character in party:
        level = {"Level": _text(character.entry.level)}
        hit_points = {"HP": _text(character.hit_points.value)}
        texts.append(
            level | armor_texts(character) | hit_points | save_texts(character) | skill_texts(character)
        )
        facts = [character.entry.kind, *other_defenses(character)]
        if text := sentences(facts, character):
            notes.append(Note(text, f"{character.name}:"))
    labels = [label for label in texts[0] if any(row[label] for row in texts)]
    rows = []
    for character, row in zip(party, texts, strict=True):
        rows.append((character.name, *(row[label] or DASH for label in labels)))
    heads = [column_head(label, party[0].ruleset) for label in labels]
    return Grid(None, (("", *heads),), tuple(rows), notes=tuple(notes))


def saves_go_by_abilities(ruleset: Ruleset) -> bool:
    """Whether the game names its saves as it does its abilities, so that a bare "Dex" may be either."""
    return "dex" in ruleset.saves


def column_head(label: str, ruleset: Ruleset) -> str:
    """A column's head. A save is called one where there is an ability by the same name."""
    if label.lower() in ruleset.saves and saves_go_by_abilities(ruleset):
        return f"{label} save"
    return "Passive" if label == "Perc." and ruleset.has_passive_perception else label


def armor_texts(fighter: Character | Monster) -> dict[str, str]:
    """Its ACs by the labels of their columns. One that is not typed is empty."""
    armor = fighter.armor
    return {"AC": _text(armor.ac), "Touch": _text(armor.touch), "Flat": _text(armor.flat_footed)}


def save_texts(fighter: Character | Monster) -> dict[str, str]:
    """Its saves by the labels of their columns. One that is not typed is empty."""
    return {save.title(): _bonus(fighter.save_bonus(save)) for save in fighter.ruleset.saves}


def skill_texts(fighter: Character | Monster) -> dict[str, str]:
    """Its CMD and Perception by the labels of their columns. One that is not typed is empty."""
    as_text = _text if fighter.ruleset.has_passive_perception else _bonus
    return {"CMD": _text(fighter.cmd.number.value), "Perc.": as_text(fighter.perception.value)}


def other_defenses(character: Character, *, with_dr: bool = True) -> list[str]:
    """A few words on each of its defenses and stats that has no column."""
    entry = character.entry
    facts = []
    if entry.evasion:
        facts.append(_evasion_text(entry.evasion, character.ruleset))
    if character.armor.has_remark:
        facts.append(f"AC {entry.ac}")
    if character.hit_points.note:
        facts.append(f"HP {entry.hp}")
    if entry.dr and with_dr:
        facts.append(f"DR {entry.dr}")
    facts += _wards(entry)
    if entry.spell_dc:
        facts.append(f"Spell DC {', '.join(map(str, entry.spell_dc))}")
    noted = {key.title(): save for key, save in character.saves.items()}
    noted["Initiative"] = character.initiative
    if entry.cmd is not None:
        noted["CMD"] = character.cmd.number
    if entry.perception is not None:
        noted["Perception"] = character.perception
    facts += [f"{label} {number.text}" for label, number in noted.items() if has_words(number)]
    for label, text in entry.stats.items():
        if not _is_in_a_column(label, text, character):
            facts.append(f"{label} {text}")
    return facts


def _evasion_text(evasion: Evasion, ruleset: Ruleset) -> str:
    """What it does, against an effect that a save halves."""
    save = ruleset.evaded_save.title()
    # Pathfinder's plain evasion is no help on a failure.
    on_a_failure = "half" if evasion == "improved" or not ruleset.has_touch_ac else "full"
    return f"{EVASIONS[evasion]} ({save} for half): none on a save, {on_a_failure} on a failure"


def sentences(facts: Sequence[str], character: Character) -> str:
    """The facts as one sentence, and then one for each of the character's states."""
    texts = ["; ".join(fact for fact in facts if fact)]
    for state in character.entry.state:
        changes = ", ".join(state_changes(state))
        texts.append(f"{state.name}: {changes}" if changes else state.name)
    return " ".join(f"{text[0].upper()}{text[1:].removesuffix('.')}." for text in texts if text)


def state_changes(state: State) -> list[str]:
    """A few words on each thing that a state changes, such as "AC 20"."""
    typed = {"AC": state.ac, "HP": state.hp}
    for key, text in state.saves.model_dump(by_alias=True, exclude_none=True).items():
        typed[key.title()] = f"+{text}" if text[0].isdigit() else text
    typed |= {"CMD": state.cmd, "DR": state.dr}
    changes = [f"{label} {text or 'none'}" for label, text in typed.items() if text is not None]
    if state.evasion is not None:
        changes.append(EVASIONS[state.evasion])
    for key in ("resistances", "immunities", "vulnerabilities"):
        if getattr(state, key) == ():
            changes.append(f"no {key}")
    return changes + _wards(state)


def _wards(entry: D20Character | State) -> list[str]:
    resisted = entry.resistances or ()
    # A resistance with no number, such as a rage's, halves the damage.
    is_halved = all(item.lower() in FIFTH_DAMAGE_TYPES for item in resisted)
    lists = {
        "half" if is_halved else "resists": resisted,
        "immune to": entry.immunities,
        "vulnerable to": entry.vulnerabilities,
    }
    return [f"{words} {typed_list(items)}" for words, items in lists.items() if items]


def _is_in_a_column(label: str, text: str, character: Character) -> bool:
    """Whether a stat is only a number that a column has."""
    numbers = {"cmd": character.cmd.number, "perception": character.perception}
    number = numbers.get(loose_form(label).removeprefix("passive"))
    return number is not None and number.text == text and not has_words(number)


def has_words(number: NotedNumber) -> bool:
    """Whether it has a note that is more than a dash."""
    return bool(number.note.strip("-–—"))


def _text(value: int | None) -> str:
    return "" if value is None else plain(value)


def _bonus(value: int | None) -> str:
    return "" if value is None else signed(value)
