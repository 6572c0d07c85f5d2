"""Why a command does not print an entry that was asked for."""

from sheetgen.compose.selection import Selection
from sheetgen.problems import quoted
from sheetgen.project.reader import LoadedEntry
from sheetgen.systems.kinds import CARD_KINDS


def unprinted_names(selection: Selection, command: str) -> list[str]:
    """A message for each --only that matches nothing which the command prints."""
    chosen = set(selection.entries)
    messages = []
    for pattern, entries in selection.named.items():
        causes = []
        for loaded in entries:
            if loaded in chosen:
                causes.append(why_unprinted(loaded, selection, command))
        if causes and all(causes):
            messages.append(f"--only {quoted(pattern)} prints nothing: {causes[0]}")
    return messages


def why_unprinted(loaded: LoadedEntry, selection: Selection, command: str) -> str:
    """The cause and the remedy, or nothing if the command prints the entry."""
    kind = loaded.kind
    entry = f"the {kind} {quoted(loaded.entry.name)}"
    if kind == "pc":
        entry = f"the character {quoted(loaded.entry.name)}"
    if command in ("cards", "tents") and kind == "encounter" and selection.by_name:
        return ""
    if not loaded.entry.count:
        return f'{entry} has count = 0. Raise its "count" to print it.'
    if command == "tents":
        return _why_no_tent(loaded, selection, entry)
    if kind == "pc" and not (selection.by_name and command in ("cards", "build")):
        return (
            f"{quoted(loaded.entry.name)} is a character, and a character prints only by name. "
            f'Use "sheetgen cards --only" with the name, or "sheetgen tents".'
        )
    if kind == "pc" or (command == "cards" and kind == "encounter"):
        return ""
    own_command = _command_of(kind)
    if command in ("build", own_command) or command == kind == "screen":
        return ""
    if command != "sheet":
        return f'"sheetgen {command}" does not print {entry}. Use "sheetgen {own_command}".'
    if selection.has_own_sheets and not (kind == "deck" and loaded.entry.notes):
        return f"{entry} is left off when an encounter or a screen prints. Print it in a run of its own."
    return ""


def _why_no_tent(loaded: LoadedEntry, selection: Selection, entry: str) -> str:
    if loaded.kind == "creature" and not selection.by_name:
        return f"{entry} is in no encounter here. Add an [[encounter]], or name the creature with --only."
    if loaded.kind in ("creature", "pc", "encounter"):
        return ""
    return f"{entry} has no tent. Tents are for characters and for the creatures of encounters."


def _command_of(kind: str) -> str:
    if kind in CARD_KINDS:
        return "cards"
    if kind == "deck":
        return "deck"
    return "sheet"
