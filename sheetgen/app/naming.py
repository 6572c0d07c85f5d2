"""Which of the project's entries a name means, among entries as they are typed."""

from typing import Any

from sheetgen.api.editing import FileSection
from sheetgen.app.folder import Edit
from sheetgen.source.folding import fold_name

Located = tuple[str, FileSection]
"""An entry, after the name of its file."""

# The other kinds are found from any game.
_KINDS_OF_ONE_GAME = ("creature", "pc", "spell")


def nearest(candidates: list[Located], asker: Located) -> list[Located]:
    """A name means an entry of the asker's file, or else of its game, or else of a kind that any may use."""
    return (
        [each for each in candidates if each[0] == asker[0]]
        or [each for each in candidates if each[1].system == asker[1].system]
        or [
            each
            for each in candidates
            if share_a_game(each[1], asker[1]) or each[1].kind not in _KINDS_OF_ONE_GAME
        ]
    )


def called(entries: list[Located], name: str, kinds: tuple[str, ...]) -> list[Located]:
    """The entries of some kinds that have a name."""
    return [each for each in entries if each[1].kind in kinds and fold_name(each[1].name) == fold_name(name)]


def share_a_game(one: FileSection, other: FileSection) -> bool:
    """An entry with no game is of every game."""
    return one.system is None or other.system in (None, one.system)


def as_edited(edit: Edit, located: Located) -> FileSection:
    """An entry as the edit has left it so far. None of its kind may have been removed from its file."""
    file, entry = located
    return [each for each in edit.open(file).entries if each.kind == entry.kind][entry.index]


def set_values(edit: Edit, located: Located, values: dict[str, Any]) -> None:
    """Sets some of an entry's keys, and removes those whose value is None."""
    edit.write(located[0], edit.open(located[0]).with_values(as_edited(edit, located), values))
