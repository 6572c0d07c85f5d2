"""Shows whether a change to sheetgen changes any output, over whole bestiaries.

    PYTHONPATH=OLD_CHECKOUT python scripts/compare_outputs.py record DATA before [--pdf]
    PYTHONPATH=NEW_CHECKOUT python scripts/compare_outputs.py record DATA after [--pdf]
    python scripts/compare_outputs.py compare before after

Each file or folder in DATA is one book. Its record is a folder of text files: the imported TOML, every
message, and the cards and some seeded encounters as JSON and HTML. With --pdf, the text of their pages too.
"""

import argparse
import difflib
import importlib.util
import os
import random
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdfium2
import tomli_w

ENCOUNTERS_A_SYSTEM = 8
GROUP_SIZES = [1, 1, 2, 3, 5]
MOST_DIFF_LINES = 20
MOST_LINE_LENGTH = 240
MOST_FILES_SHOWN = 10

PARTIES: dict[str, list[dict[str, Any]]] = {
    "pathfinder": [
        {
            "name": "Ysolt",
            "ac": "24, touch 12, flat-footed 22",
            "hp": 70,
            "saves": {"fort": 9, "ref": 4, "will": 3},
            "dr": "3/silver",
        },
        {
            "name": "Pell",
            "ac": "19, touch 15, flat-footed 14",
            "hp": 45,
            "saves": {"fort": 3, "ref": 10, "will": 4},
            "resistances": ["fire 10"],
            "vulnerabilities": ["cold"],
        },
        {"name": "Marrow", "ac": 15},
    ],
    "5e": [
        {
            "name": "Ysolt",
            "ac": 19,
            "hp": 60,
            "abilities": {"str": 18, "dex": 10, "con": 16, "int": 8, "wis": 12, "cha": 13},
            "resistances": ["bludgeoning, piercing, and slashing from nonmagical attacks"],
        },
        {
            "name": "Pell",
            "ac": 15,
            "hp": 38,
            "saves": {"str": -1, "dex": 7, "con": 1, "int": 4, "wis": 2, "cha": 0},
            "resistances": ["fire"],
            "immunities": ["poison"],
        },
        {"name": "Marrow", "ac": 12},
    ],
}

# The name of each output, and the call that writes it.
OUTPUTS = {
    "cards": ["cards", "imported", "--lore"],
    "sheet": ["sheet", "encounters"],
}
# These are not laid out, even with --pdf.
OTHER_CHARTS = {
    "cards-exact": ["cards", "imported", "--charts", "exact"],
    "sheet-cinematic": ["sheet", "encounters", "--charts", "cinematic"],
}

# The styles and their fonts: "<style>p { margin: 0 }</style>".
STYLE_ELEMENT = re.compile(r"<style.*?</style>", re.DOTALL)
# The place before a tag that starts a line of the page: "<p class=…>", "<tr>".
LINE_START = re.compile(r"(?=<(?:article|main|section|h[1-3]|p|tr)[ >])")


@dataclass(frozen=True)
class Recorder:
    """Runs one copy of sheetgen on one book, in the folder that becomes its record."""

    code: Path
    book: Path
    folder: Path

    def run(self, log: str, *arguments: str) -> None:
        environment = os.environ | {"PYTHONPATH": str(self.code), "PYTHONUTF8": "1"}
        result = subprocess.run(
            [sys.executable, "-m", "sheetgen", *arguments],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        text = f"[exit {result.returncode}]\n[stdout]\n{result.stdout}[stderr]\n{result.stderr}"
        text = text.replace(str(self.book.parent), "DATA").replace(str(self.folder), ".")
        write(self.folder / f"{log}.log", text)

    def output(self, name: str, call: list[str]) -> None:
        """Writes one output, and keeps it as text that has lines to compare."""
        self.run(name, *call, "--no-cache", "-o", name)
        path = self.folder / name
        if not path.exists():
            print(f"  no {name}: see its log")
        elif path.suffix == ".html":
            write(path, html_body(path))
        elif path.suffix == ".pdf":
            write(path.with_suffix(".txt"), pdf_text(path))
            path.unlink()

    def record(self, with_pdf: bool) -> int:
        """Returns how many creatures were imported."""
        write(self.folder / "sheetgen.toml", '[print]\npaper = "letter"\n')
        self.run("import", "import", str(self.book), "-o", "imported")
        files = sorted((self.folder / "imported").glob("*.toml"))
        if not files:
            return 0
        self.run("check", "check", "imported")
        for system, party in PARTIES.items():
            if names := unambiguous_names(files, system):
                encounters = seeded_encounters(names, seed=f"{self.book.name} {system}")
                document = {"system": system, "pc": party, "encounter": encounters}
                write(self.folder / "encounters" / f"{system}.toml", tomli_w.dumps(document))
        for name, call in (OUTPUTS | OTHER_CHARTS).items():
            self.output(f"{name}.json", call)
            self.output(f"{name}.html", call)
        if with_pdf:
            for name, call in OUTPUTS.items():
                self.output(f"pdf/{name}.pdf", call)
        return len(files)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def html_body(path: Path) -> str:
    html = STYLE_ELEMENT.sub("", read(path))
    return LINE_START.sub("\n", html[html.index("<body") :])


def pdf_text(path: Path) -> str:
    pages = []
    for number, page in enumerate(pypdfium2.PdfDocument(path.read_bytes()), start=1):
        text = page.get_textpage().get_text_range().replace("\r\n", "\n")
        pages.append(f"--- page {number}\n{text}\n")
    return "".join(pages)


def unambiguous_names(files: list[Path], system: str) -> list[str]:
    """The names of a system's creatures, without those that two of them share."""
    names = []
    for path in files:
        document = tomllib.loads(read(path))
        if document.get("system") == system and "creature" in document:
            names.append(document["creature"]["name"])
    uses = Counter(name.casefold() for name in names)
    return [name for name in names if uses[name.casefold()] == 1]


def seeded_encounters(names: list[str], seed: str) -> list[dict[str, Any]]:
    chance = random.Random(seed)
    encounters = []
    for number in range(1, ENCOUNTERS_A_SYSTEM + 1):
        kinds = chance.sample(names, min(3, len(names)))
        creatures = {name: chance.choice(GROUP_SIZES) for name in kinds}
        encounters.append({"name": f"Fight {number}", "creatures": creatures})
    encounters[-1]["party"] = []
    return encounters


def sheetgen_location() -> Path:
    """The folder that holds the sheetgen package on the Python path."""
    spec = importlib.util.find_spec("sheetgen")
    if spec is None or spec.origin is None:
        sys.exit("sheetgen is not on the Python path.")
    return Path(spec.origin).resolve().parent.parent


def record(data: Path, out: Path, only: list[str], skip: list[str], with_pdf: bool) -> None:
    names = sorted(path.name for path in data.iterdir())
    for name in only:
        if name not in names:
            sys.exit(f"{data} has no {name}. It has {', '.join(names)}.")
    code = sheetgen_location()
    print(f"Recording the sheetgen in {code}")
    for name in only or names:
        if name in skip or name.startswith("."):
            continue
        started = time.perf_counter()
        # A record takes its name only when it is whole.
        unfinished = out.resolve() / f".{name}"
        shutil.rmtree(unfinished, ignore_errors=True)
        count = Recorder(code, data.resolve() / name, unfinished).record(with_pdf)
        if (out / name / "import.log").exists():
            shutil.rmtree(out / name)
        unfinished.rename(out / name)
        print(f"{name}: {count} creatures, {time.perf_counter() - started:.0f} s", flush=True)


def books(records: Path) -> set[str]:
    return {path.parent.name for path in records.glob("[!.]*/import.log")}


def files_of(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def first_changed_line(old: list[str], new: list[str]) -> int:
    number = 1
    for old_line, new_line in zip(old, new, strict=False):
        if old_line != new_line:
            break
        number += 1
    return number


def difference(before: Path, after: Path) -> list[str]:
    """The start of a diff of two files, or no lines if they are the same."""
    if not before.exists():
        return [f"only in {after}"]
    if not after.exists():
        return [f"only in {before}"]
    old, new = read(before), read(after)
    if old == new:
        return []
    old_lines, new_lines = old.split("\n"), new.split("\n")
    # difflib is slow on long files, so it gets only the lines around the first change.
    first = first_changed_line(old_lines, new_lines)
    window = slice(max(0, first - 4), first + 10 * MOST_DIFF_LINES)
    diff = difflib.unified_diff(old_lines[window], new_lines[window], lineterm="")
    changes = [line[:MOST_LINE_LENGTH] for line in list(diff)[3:]]
    return [f"{after}:{first}: differs from {before}", *changes[:MOST_DIFF_LINES]]


def compare_book(before: Path, after: Path) -> bool:
    """Prints what differs between two records of a book, and returns whether they are the same."""
    files = files_of(before) | files_of(after)
    note = ""
    if (before / "pdf").exists() != (after / "pdf").exists():
        files = {path for path in files if path.parts[0] != "pdf"}
        note = " (PDF text not compared: only one side has it)"
    diffs = []
    for path in sorted(files):
        if diff := difference(before / path, after / path):
            diffs.append(diff)
    print(f"{before.name}: {len(diffs)} of {len(files)} files differ{note}")
    for diff in diffs[:MOST_FILES_SHOWN]:
        print("\n".join(f"    {line}" for line in diff))
    for diff in diffs[MOST_FILES_SHOWN:]:
        print(f"    {diff[0]}")
    return not diffs


def compare(before: Path, after: Path) -> int:
    shared = sorted(books(before) & books(after))
    if not shared:
        sys.exit(f"{before} and {after} have no book in common.")
    changed = []
    for name in shared:
        if not compare_book(before / name, after / name):
            changed.append(name)
    if unpaired := sorted(books(before) ^ books(after)):
        print(f"Not compared, as only one side has them: {', '.join(unpaired)}")
    if changed:
        print(f"Different: {', '.join(changed)}")
        return 1
    print(f"The same: {', '.join(shared)}")
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    recording = commands.add_parser("record", help="Record the outputs of the sheetgen on the Python path.")
    recording.add_argument("data", type=Path, metavar="DATA")
    recording.add_argument("out", type=Path, metavar="OUT")
    recording.add_argument("--pdf", action="store_true", help="Also lay out the pages, and keep their text.")
    recording.add_argument("--only", action="append", default=[], metavar="NAME", help="Repeatable.")
    recording.add_argument("--skip", action="append", default=[], metavar="NAME", help="Repeatable.")
    comparing = commands.add_parser("compare", help="Print what differs. The status is 1 if anything does.")
    comparing.add_argument("before", type=Path, metavar="BEFORE")
    comparing.add_argument("after", type=Path, metavar="AFTER")
    options = parser.parse_args()
    if options.command == "record":
        record(options.data, options.out, options.only, options.skip, options.pdf)
    else:
        sys.exit(compare(options.before, options.after))


if __name__ == "__main__":
    main()
