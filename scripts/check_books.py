"""Import bestiaries, and check that the ledger accounts for every die and DC, and that no panel loses a word.

    python scripts/check_books.py [--list] FOLDER...

Each FOLDER is one book: files that `sheetgen import` reads, or the TOML that it wrote. The exit status is 1
if any figure has no mark, if words are marked as named and no list has their name, or if a monster's panel
lacks a word. Figures and words are found by naive patterns, which share nothing with the readers.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from lost_words import lost_words
from pydantic import ValidationError

from sheetgen.problems import KeyPath
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.ruleset import RULESETS
from sheetgen.systems.d20.vocabulary import ACTION_KEYS
from sheetgen.systems.pathfinder_2e import combatant as second
from sheetgen.systems.pathfinder_2e.model import SecondCreature
from sheetgen.systems.pathfinder_2e.reading.combatant import features_of
from sheetgen.systems.pathfinder_2e.reading.combatant import read_creature as read_second

# The last digit of "2d6", or of "DC 15"
FIGURE = re.compile(r"(?:[0-9]d|\bd|\bDC ?)[0-9]+", re.I)
FIGHT_STATS = ("Aura", "Defensive Abilities", "Special Attacks", "SQ")


def monsters_in(folder: Path) -> Iterator[Monster | second.Monster]:
    """Each creature of 5e or either Pathfinder in the TOML files of a folder, read."""
    for path in sorted(folder.rglob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        tables = document.get("creature", [])
        if isinstance(tables, dict):
            tables = [tables]
        for table in tables:
            system = table.get("system", document.get("system"))
            try:
                if system in RULESETS:
                    yield read_creature(D20Creature.model_validate(table), RULESETS[system])
                elif system == "pathfinder-2e":
                    yield read_second(SecondCreature.model_validate(table), lambda name: None)
            except ValidationError:
                print(f"{path}: skipped a creature that is not as `sheetgen import` writes one")


def book(folder: Path) -> list[Monster | second.Monster]:
    """The creatures of a folder, which is imported first unless it has TOML."""
    if any(folder.rglob("*.toml")):
        return list(monsters_in(folder))
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "sheetgen", "import", str(folder), "-o", scratch]
        subprocess.run(command, capture_output=True, check=False)
        return list(monsters_in(Path(scratch)))


def texts_of(creature: D20Creature | SecondCreature) -> Iterator[tuple[KeyPath, str]]:
    """Each text that bears on a fight, with its key."""
    for key in ("melee", "ranged"):
        for number, line in enumerate(getattr(creature, key)):
            yield (key, number), line
    if isinstance(creature, SecondCreature):
        yield from (((*key, "text"), feature.text) for key, feature in features_of(creature))
        return
    yield ("special_attacks",), creature.special_attacks
    for key in ("trait", *ACTION_KEYS):
        for number, feature in enumerate(getattr(creature, key)):
            yield (key, number, "text"), feature.text
    for label in FIGHT_STATS:
        yield ("stats", label), creature.stats.get(label, "")


def unaccounted(monster: Monster | second.Monster) -> Iterator[str]:
    """Each figure that lies in no mark, with the words around it."""
    for key, text in texts_of(monster.entry):
        spans = [mark.span for mark in monster.marks if mark.span.key == key]
        for found in FIGURE.finditer(text):
            if not any(span.start < found.end() <= span.end for span in spans):
                yield text[max(0, found.start() - 30) : found.end() + 30]


def unshown(monster: Monster) -> Iterator[str]:
    """Each name on a mark that is in no "Not included", and not in `not_charted`."""
    names = [name for routine in monster.routines for name in routine.not_included]
    for attack, _ in monster.attacks:
        names += (*attack.riders, *attack.left_out)
    for effect, _ in monster.effects:
        names += effect.left_out
    shown = {name.casefold() for name in names}
    listed = [f"{text.casefold()}, " for text in monster.not_charted]
    for mark in monster.marks:
        name = mark.note.casefold()
        is_listed = any(text.startswith(f"{name}, ") for text in listed)
        if mark.status is Status.NAMED and name not in shown and not is_listed:
            yield mark.note


def report(folder: Path, list_warnings: bool) -> int:
    """Prints what became of one book, and gives the number of its faults."""
    monsters = book(folder)
    warned = [monster for monster in monsters if monster.warnings]
    missed = []
    for monster in monsters:
        missed += [f"  {monster.entry.name}: unaccounted for: {words!r}" for words in unaccounted(monster)]
    of_d20 = [monster for monster in monsters if not isinstance(monster, second.Monster)]
    for monster in of_d20:
        missed += [
            f"  {monster.name}: marked as named, but in no list: {name!r}" for name in unshown(monster)
        ]

    lost = [f"  {monster.name}: {fault}" for monster in of_d20 for fault in lost_words(monster)]

    share = len(warned) / max(1, len(monsters))
    print(
        f"{folder}: {len(monsters)} creatures, {len(warned)} with a warning ({share:.1%}), "
        f"{len(missed)} figures unaccounted for, {len(lost)} losses from panels"
    )
    for line in missed + lost:
        print(line)
    if list_warnings:
        for monster in warned:
            for finding in monster.warnings:
                print(f"  {monster.entry.name}: {finding.message}")
    return len(missed) + len(lost)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--list", action="store_true", help="list the warnings")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        if not folder.exists():
            parser.error(f"{folder} does not exist")
    missed = [report(folder, arguments.list) for folder in arguments.folders]
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())
