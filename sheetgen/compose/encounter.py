"""The one composer of encounter sheets. A system gives the parts, and their order is decided here."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from sheetgen.blocks import Block, Card, Cell, Fight, Grid, Note, Prose, Section, Sheet, Tracker
from sheetgen.compose.recipes import Art, Composition, EntryCard, Owner, closing_blocks
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.entries import Entry
from sheetgen.systems.general.model import Encounter
from sheetgen.systems.registry import SYSTEMS


@dataclass(frozen=True)
class EncounterSheet:
    """The recipe of an encounter's sheet. No two of its creatures, or of its characters, share a name."""

    encounter: Encounter
    system: str
    foes: tuple[tuple[EntryCard, int], ...]
    """Each kind of creature, and how many there are."""
    party: tuple[ResolvedEntry[Entry], ...]
    art: Art
    lore: bool

    def compose(self) -> Composition:
        """Has the system analyse the fight."""
        views = SYSTEMS[self.system].load_views().fight
        foes = [Foe[Any](card.resolved, count) for card, count in self.foes]
        analysis = views.analyse(foes, self.party)
        findings = (*analysis.findings, *self.art.findings())
        owners: list[Owner | None] = [None]
        for card, _ in self.foes:
            owners.append((card.kind, card.resolved.entry.name))
            findings += card.art.findings(about=owners[-1])
        return Composition(
            findings,
            content=lambda: self._sheet(views.parts(analysis)),
            export=lambda: views.export(analysis),
            card_owners=tuple(owners),
        )

    def _sheet(self, fight: FightParts) -> Sheet:
        if fight.tracker:
            return self._fight_sheet(fight, fight.tracker)
        accent = self.encounter.accent or ""
        cards = [Card("", self._overview(fight), family=self.system, accent=accent)]
        for (recipe, _), foe in zip(self.foes, fight.foes, strict=True):
            blocks = _panel_blocks(foe, fight.trackers_first)
            cards.append(
                recipe.add_common_parts(Card(foe.title, blocks, foe.subtitle, foe.badge, self.system))
            )
        return Sheet(
            self.encounter.name,
            tuple(cards),
            subtitle=f"{SYSTEMS[self.system].title} encounter",
            family=self.system,
            style="encounter",
            accent=accent,
            icon=self.encounter.icon,
        )

    def _fight_sheet(self, parts: FightParts, tracker: Tracker) -> Sheet:
        accent = self.encounter.accent or ""
        panels = []
        overleaf = []
        for (recipe, _), foe in zip(self.foes, parts.foes, strict=True):
            entry = recipe.resolved.entry
            named = Card(foe.title, family=self.system, accent=entry.accent or accent, icon=entry.icon)
            blocks = (
                (foe.panel or foe.vitals + foe.abilities) + self._notes(entry, "Notes.") + recipe.art.picture
            )
            panels.append(
                replace(named, blocks=blocks, subtitle=foe.subtitle, badge=foe.badge, headline=foe.headline)
            )
            if foe.overleaf:
                overleaf.append(replace(named, blocks=foe.overleaf, subtitle=foe.overleaf_aside))
        if parts.overleaf:
            overleaf.append(Card("", parts.overleaf, family=self.system, accent=accent))
        notes = self._notes(self.encounter)
        if self.encounter.source:
            notes += (Note(self.encounter.source, "Source"),)
        fight = Fight(
            replace(tracker, notes=self._with_characters_notes(tracker.notes)),
            notes + self.art.picture,
            parts.verdict,
            parts.turn_chart,
            parts.rules,
            parts.overleaf_title,
            parts.guide,
            tuple(overleaf),
        )
        return Sheet(
            self.encounter.name,
            tuple(panels),
            family=self.system,
            style="encounter",
            accent=accent,
            icon=self.encounter.icon,
            fight=fight,
        )

    def _notes(self, entry: Entry, lead: str = "") -> tuple[Block, ...]:
        """An entry's notes, and its description if lore is wanted."""
        blocks = []
        if entry.notes:
            blocks.append(Prose(entry.notes, lead))
        if self.lore and entry.description:
            blocks.append(Prose(entry.description, "Description."))
        return tuple(blocks)

    def _with_characters_notes(self, notes: tuple[Prose, ...]) -> tuple[Prose, ...]:
        """Each character's own notes join what the system says of that character. The rest follow."""
        joined = []
        for member in self.party:
            name = member.entry.name
            texts = [note.text for note in notes if note.lead == name]
            if member.entry.notes:
                texts.append(member.entry.notes)
            if texts:
                joined.append(Prose("\n\n".join(texts), name))
        names = {member.entry.name for member in self.party}
        return (*joined, *(note for note in notes if note.lead not in names))

    def _overview(self, fight: FightParts) -> tuple[Block, ...]:
        """What opens the sheet, before the monsters' panels."""
        blocks = [*closing_blocks(self.encounter, self.lore), *self.art.picture]
        blocks += fight.party + fight.turn_chart + fight.danger + fight.guide
        for member in self.party:
            if member.entry.notes:
                blocks.append(Prose(member.entry.notes, f"{member.entry.name}."))
        blocks.append(_initiative_grid(fight.initiative))
        return tuple(blocks)


def _panel_blocks(foe: FoeParts, trackers_first: bool) -> tuple[Block, ...]:
    if trackers_first:
        return foe.vitals + foe.trackers + foe.abilities + foe.charts + foe.background
    return foe.vitals + foe.abilities + foe.charts + foe.trackers + foe.background


def _initiative_grid(order: tuple[tuple[str, str], ...]) -> Grid:
    """Two fighters to a row, each with room for its roll and its conditions."""
    slots: list[tuple[str | Cell, ...]] = [(Cell(name, detail, strong=True), "") for name, detail in order]
    half = (len(slots) + 1) // 2
    rows = tuple(left + right for left, right in zip_longest(slots[:half], slots[half:], fillvalue=("", "")))
    return Grid(Section("Initiative", "and conditions"), (), rows, label_columns=0, write_in=True)
