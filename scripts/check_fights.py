"""Print seeded fights from a bestiary, and report how each fits the paper.

    python scripts/check_fights.py FOLDER [--fights 20] [--seed 1] [--paper letter a4] [--keep FOLDER]

FOLDER has Pathfinder or 5e creatures, as `sheetgen import` writes them. Each fight is of a caster and two
other kinds of about its CR, against four characters who have two states among them. All that is reported is
read back from the PDFs. The exit status is 1 if fewer than nine in ten fit one sheet, or if a panel is split
that could be whole.
"""

import argparse
import contextlib
import io
import random
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import tomli_w
from pypdf import PdfReader

from sheetgen.cli.main import main as sheetgen
from sheetgen.numbers import counted
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists import read_spell_lists
from sheetgen.systems.d20.ruleset import RULESETS

GOAL = Fraction(9, 10)
NAMES = ("Brenna", "Corvin", "Idris", "Maelis")
# The other two kinds are drawn from the creatures that are nearest to the caster in CR.
NEAREST = 24
GROUP_SIZES = ((1, 1, 2), (2, 3, 4, 6))
# In points: the margins and the line of the page number.
OUTSIDE_THE_TEXT = 56
TOP_MARGIN = 22

Table = dict[str, Any]


@dataclass(frozen=True)
class Creature:
    table: Table
    rating: Fraction
    is_caster: bool


@dataclass(frozen=True)
class Printed:
    sides: int
    size: float
    """Of most of the front's text, in points."""
    panels: list[tuple[str, int, float]]
    """Each one's title, the side that it starts on, and how far down, as a share of a side."""
    split: list[str]
    needlessly_split: list[str]
    charts: tuple[int, float] | None
    """Where they start."""


def creatures_in(folder: Path) -> Iterator[Creature]:
    """Each creature that has a CR."""
    for path in sorted(folder.rglob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        tables = document.get("creature", [])
        for table in [tables] if isinstance(tables, dict) else tables:
            table = {"system": document.get("system"), **table}
            if table["system"] in RULESETS:
                with contextlib.suppress(ValueError):
                    spell_lists = read_spell_lists(D20Creature.model_validate(table))
                    yield Creature(table, Fraction(str(table.get("cr"))), bool(spell_lists))


def party(system: str, level: int) -> list[Table]:
    """A brute who rages, a knight, a mage with a shield, and a rogue."""
    good, poor = 3 + level // 2, level // 4
    characters: list[Table] = []
    for number, name in enumerate(NAMES):
        character: Table = {"name": name, "level": level, "hp": 5 + level * (10, 9, 6, 7)[number]}
        character["initiative"] = (2, 0, 2, 4)[number]
        if system == "pathfinder":
            ac = (15, 19, 13, 16)[number] + level
            character["ac"] = f"{ac}, touch {12 + number + poor}, flat-footed {ac - 1 - number}"
            character |= {"cmd": 16 + level - number, "perception": level + number}
            saves = ("fort", "will", "will", "ref")[number], ("fort", "ref", "will")
        else:
            character |= {"ac": (15, 19, 13, 16)[number] + level // 5, "perception": 11 + 2 * number}
            saves = ("con", "wis", "int", "dex")[number], ("str", "dex", "con", "int", "wis", "cha")
        character["saves"] = {save: good if save == saves[0] else poor for save in saves[1]}
        characters.append(character)
    if system == "pathfinder":
        characters[0]["state"] = [
            {"name": "raging", "ac": f"{13 + level}, touch 10, flat-footed {12 + level}"}
        ]
        characters[2]["state"] = [
            {"name": "shield", "ac": f"{17 + level}, touch 14, flat-footed {14 + level}"}
        ]
    else:
        characters[0]["state"] = [{"name": "raging", "resistances": ["bludgeoning", "piercing", "slashing"]}]
        characters[2]["state"] = [{"name": "shield", "ac": characters[2]["ac"] + 5}]
    characters[3]["evasion"] = True
    return characters


def fight(creatures: list[Creature], chance: random.Random, name: str) -> Table:
    """A whole TOML document."""
    caster = chance.choice([each for each in creatures if each.is_caster])
    others = [each for each in creatures if not each.is_caster and each.table["name"] != caster.table["name"]]
    chance.shuffle(others)
    others.sort(key=lambda each: abs(each.rating - caster.rating))
    cast = [caster, *chance.sample(others[:NEAREST], 2)]
    counts = [1, *map(chance.choice, GROUP_SIZES)]
    system = caster.table["system"]
    return {
        "system": system,
        "pc": party(system, max(1, min(20, round(caster.rating) + 2))),
        "creature": [each.table for each in cast],
        "encounter": {
            "name": name,
            "creatures": {each.table["name"]: count for each, count in zip(cast, counts, strict=True)},
            "notes": "They fight until their leader falls.",
        },
    }


def print_sheet(source: Path, name: str, paper: str) -> Path:
    """The PDF of the encounter alone."""
    pdf = source.with_name(f"{source.stem}-{paper}.pdf")
    arguments = ["sheet", str(source), "--only", name, "--paper", paper, "--no-cache", "-o", str(pdf)]
    messages = io.StringIO()
    try:
        with contextlib.redirect_stdout(messages), contextlib.redirect_stderr(messages):
            sheetgen(arguments, standalone_mode=False)
    except SystemExit:
        sys.exit(f"{name} was not printed:\n{messages.getvalue()}")
    return pdf


def read_back(path: Path, kinds: int) -> Printed:
    """After the sheet's own bookmark come those of the panels, and then that of the charts."""
    pdf = PdfReader(path)
    sizes: Counter[float] = Counter()

    def count(text: str, matrix: list[float], text_matrix: list[float], _: object, size: float) -> None:
        sizes[round(abs(size * matrix[0] * text_matrix[0]), 2)] += len(text.strip())

    texts = [pdf.pages[0].extract_text(visitor_text=count), *(page.extract_text() for page in pdf.pages[1:])]
    height = float(pdf.pages[0].mediabox.height)
    marks: Any = pdf.outline[1]
    places = []
    for mark in (each for each in marks if not isinstance(each, list)):
        down = (height - float(mark.top) - TOP_MARGIN) / (height - OUTSIDE_THE_TEXT)
        places.append((mark.title, pdf.get_destination_page_number(mark) or 0, down))
    panels, charts = places[:kinds], places[kinds:]
    ends = [side + down for _, side, down in places[1:]] + [len(texts)]
    split, needless = [], []
    for (title, side, down), end in zip(panels, ends, strict=False):
        following = " ".join("".join(texts[side + 1 : side + 2]).split())
        charts_are_first = charts and charts[0][1] <= side
        if following.startswith(f"{title} continued") and not charts_are_first:
            split.append(title)
            if end - (side + down) < 1:
                needless.append(title)
    [(size, _)] = sizes.most_common(1)
    return Printed(len(texts), size, panels, split, needless, charts[0][1:] if charts else None)


def describe(printed: Printed) -> str:
    """Such as "Mage 1.31", for a panel that starts 31% of the way down the first side."""
    starts = [f"{title} {side + 1 + down:.2f}" for title, side, down in printed.panels]
    if printed.charts:
        starts.append(f"charts {sum(printed.charts) + 1:.2f}")
    split = f"; split: {', '.join(printed.split)}" if printed.split else ""
    return f"{counted(printed.sides, 'side')} at {printed.size:g} pt: {', '.join(starts)}{split}"


def summary(results: list[Printed]) -> str:
    """How many fit, in what type, and how many have every panel on the front."""
    sizes = Counter(each.size for each in results)
    return (
        f"{sum(each.sides <= 2 for each in results)} of {len(results)} on one sheet; "
        f"{sum(all(side == 0 for _, side, _ in each.panels) for each in results)} with every panel in front; "
        f"{sum(len(each.split) for each in results)} panels split, "
        f"{sum(len(each.needlessly_split) for each in results)} needlessly; "
        + ", ".join(f"{count} at {size:g} pt" for size, count in sorted(sizes.items()))
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fights", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--paper", nargs="+", default=["letter", "a4"])
    parser.add_argument("--keep", type=Path, help="a folder for each fight's TOML and PDFs")
    arguments = parser.parse_args()
    creatures = list(creatures_in(arguments.folder))
    if not any(each.is_caster for each in creatures) or sum(not each.is_caster for each in creatures) < 2:
        sys.exit(f"{arguments.folder} needs a caster and two other creatures, each with a CR.")

    chance = random.Random(arguments.seed)
    results: dict[str, list[Printed]] = {paper: [] for paper in arguments.paper}
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, arguments.fights + 1):
            name = f"Fight {number}"
            document = fight(creatures, chance, name)
            source = folder / f"fight-{number}.toml"
            source.write_text(tomli_w.dumps(document), encoding="utf-8")
            for paper, printed in results.items():
                printed.append(read_back(print_sheet(source, name, paper), len(document["creature"])))
                print(f"{name}, {paper}: {describe(printed[-1])}", flush=True)
    is_met = True
    for paper, printed in results.items():
        print(f"{paper}: {summary(printed)}")
        is_met &= sum(each.sides <= 2 for each in printed) >= GOAL * len(printed)
        is_met &= not any(each.needlessly_split for each in printed)
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
