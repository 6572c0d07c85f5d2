"""Encounter sheets made of blocks, with no game behind them, to try the frame alone."""

import io
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from pypdf import PdfReader

from sheetgen import units
from sheetgen.blocks import (
    CHECK_BOX,
    TICK,
    Card,
    Cell,
    ChartRow,
    Fight,
    GroupedChart,
    Note,
    Prose,
    RollRow,
    Rolls,
    RowGroup,
    RunOn,
    Section,
    Sheet,
    Track,
    Tracker,
    TrackerRow,
)
from sheetgen.compose.recipes import Composition
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.pipeline.typesetter import Typesetter
from sheetgen.render.theme import Appearance

PARTY = ("Ayla", "Borin", "Cass", "Durga")
RULES = (
    Prose("Cannot act, move or speak, and any blow from close by is a critical.", "Held."),
    Prose("Attacks at disadvantage. To stand takes half its speed.", "Floored."),
    Prose("On damage, a save or the spell ends.", "Focus."),
)


def words(stem, count):
    return " ".join(f"{stem}{number}" for number in range(count))


def tracker_row(name, count=1, is_character=False):
    figures = (Cell("16", strong=True), Cell("+2", shade=1), Cell("+4"), Cell(""))
    pools = tuple(Track(f"{number + 1}: 11" if count > 1 else "58", ()) for number in range(count))
    status = f"{TICK * 3} {CHECK_BOX * 3}" if is_character else ""
    return TrackerRow(name, "+2", figures, pools, TICK, status, is_character)


def band(party, rows=2, by_players=False, name="Spear", more=""):
    needs = tuple(Cell(str(11 + number), "/19" if number == 2 else "") for number in range(len(party)))
    roll = "Dex 14" if by_players else "+5"
    row = RollRow(name, "", "10 ft.", "**8** (1d10+3) piercing", roll, needs, more)
    heading = (
        Section("They roll", "the d20 that saves") if by_players else Section("You roll", "the d20 that hits")
    )
    return Rolls(heading, party, tuple(replace(row, name=f"{name} {n}") for n in range(rows)), by_players)


def panel(title, *blocks):
    headline = (("AC", "12 (15 with a shield)"), ("HP", "58"), ("Speed", "30 ft."))
    return Card(title, blocks, "Medium humanoid", "CR 3", "made-up", headline=headline)


def chart(party, rows=4, top=40):
    faces = tuple(top * face // 12 for face in range(1, 13))
    cases = ("plain", "advantage", "disadvantage", "paralyzed")
    lines = tuple(ChartRow((cases[number % 4], "any"), faces) for number in range(rows))
    return GroupedChart(
        None, ("", "d20"), tuple(map(str, range(1, 13))), tuple(RowGroup(n, lines) for n in party)
    )


def fight(panels, party=PARTY, charts=(), rows=None, **parts):
    """`charts` has the blocks on the back for each of the first panels."""
    if rows is None:
        rows = [tracker_row(name, is_character=True) for name in party]
        rows += [tracker_row(card.title) for card in panels]
    tracker = Tracker(("AC", "Dex", "Wis", "Unused"), "Hit points", "Conditions", tuple(rows))
    overleaf = tuple(
        Card(card.title, blocks, "spear, spear", family="made-up")
        for card, blocks in zip(panels, charts, strict=False)
    )
    parts = {"notes": (Prose("They run when the chief falls."),), "rules": RULES, **parts}
    whole = Fight(
        tracker, overleaf_title="one throw", guide=(Note("Throw two dice."),), overleaf=overleaf, **parts
    )
    return Sheet("The Ford", tuple(panels), family="made-up", style="encounter", fight=whole)


def spells(count):
    return RunOn(tuple(Prose(f"{TICK} does a thing.", f"Spell{number}") for number in range(count)))


@dataclass
class Ready:
    sheet: Sheet

    def compose(self):
        return Composition((), lambda: self.sheet)


@cache
def typesetter(paper, theme, templates):
    look = Appearance(theme, templates, (("made-up", "#7a3410", "#f6ecdf"),))
    setup = PageSetup(
        units.read_card_size("poker"), Fraction(0), units.read_paper(paper), look, look.text_scale(), ()
    )
    return Typesetter(setup, "sheet.css")


def printed(sheet, paper="letter", theme="classic", templates=None):
    """The PDF's bytes. The audit must have found nothing."""
    batch = typesetter(paper, theme, templates).typeset([Ready(sheet)], tagged=True)
    faults = batch.problems + batch.parts[0].findings
    assert not faults, faults
    return batch.pdf


def page_texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
