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
        return (
            f"{quoted(loaded.entry.name)} is a character, and characters have no card or page of their own. "
            'They appear on the sheet of an encounter: name one with "sheetgen sheet --only".'
        )
    if command == "cards" and kind == "encounter" and (selection.by_name or loaded.entry.count):
        return ""
    if not loaded.entry.count:
        return f'{entry} has count = 0. Raise its "count" to print it.'
    own_command = _command_of(kind)
    if command in ("build", own_command) or command == kind == "screen":
        return ""
    if command != "sheet":
        return f'"sheetgen {command}" does not print {entry}. Use "sheetgen {own_command}".'
    if selection.has_own_sheets and not (kind == "deck" and loaded.entry.notes):
        return f"{entry} is left off when an encounter or a screen prints. Print it in a run of its own."
    return ""


def _command_of(kind: str) -> str:
    if kind in CARD_KINDS:
        return "cards"
    if kind == "deck":
        return "deck"
    return "sheet"
