"""Undo and redo: the bytes of files before and after each step."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sheetgen import limits

Contents = Mapping[Path, bytes | None]
"""The bytes of some files. None stands for a file that does not exist."""


@dataclass(frozen=True)
class UndoStep:
    """One thing that the user did. Its contents are compressed."""

    label: str
    group: str
    before: Contents
    after: Contents

    @property
    def size(self) -> int:
        """The bytes that it takes."""
        return sum(len(data or b"") for data in (*self.before.values(), *self.after.values()))


class History:
    """The steps that can be undone, and those that can be done again."""

    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []

    def record(self, label: str, group: str, before: Contents, after: Contents) -> None:
        """Adds a step. Steps in a row that have one `group`, such as typing in one field, become one."""
        step = UndoStep(label, group, _packed(before), _packed(after))
        last = self.done[-1] if self.done else None
        if last and group and last.group == group and last.after == step.before and not self.undone:
            step = UndoStep(label, group, self.done.pop().before, step.after)
        self.done.append(step)
        self.undone.clear()
        total = sum(step.size for step in self.done)
        while total > limits.UNDO_BYTES and len(self.done) > 1:
            total -= self.done.pop(0).size


def _packed(contents: Contents) -> Contents:
    return {path: None if data is None else zlib.compress(data) for path, data in contents.items()}


def unpacked(contents: Contents) -> Contents:
    """A step's contents, as they go in the files."""
    return {path: None if data is None else zlib.decompress(data) for path, data in contents.items()}
