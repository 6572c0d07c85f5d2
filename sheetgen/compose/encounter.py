"""The one composer of encounter sheets. A system gives the parts, and their order is decided here."""

from dataclasses import dataclass, replace
from typing import Any

from sheetgen.blocks import Block, Card, Fight, Note, Prose, Sheet
from sheetgen.compose.recipes import Art, Composition, EntryCard, Owner
from sheetgen.systems.balance import Balance
from sheetgen.systems.balance_export import export_balance
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.contract import FightParts
from sheetgen.systems.entries import Entry
from sheetgen.systems.general.model import Encounter
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.verdict import forecast_small_print, verdict_of

_ESTIMATE = "The estimate."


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
        # The sheet, the JSON and `check` all need this, if only for its findings.
        balance = Balance(())
        if views.balance and foes and self.party:
            balance = views.balance(analysis)
        findings = (*analysis.findings, *balance.findings, *self.art.findings())
        owners: list[Owner | None] = [None]
        for card, _ in self.foes:
            owners.append((card.kind, card.resolved.entry.name))
            findings += card.art.findings(about=owners[-1])
        return Composition(
            findings,
            content=lambda: self._sheet(views.parts(analysis), balance),
            export=lambda: views.export(analysis) | export_balance(balance),
            card_owners=tuple(owners),
            balance=balance,
        )

    def _sheet(self, parts: FightParts, balance: Balance) -> Sheet:
        accent = self.encounter.accent or ""
        panels = []
        overleaf = []
        for (recipe, _), foe in zip(self.foes, parts.foes, strict=True):
            entry = recipe.resolved.entry
            named = Card(foe.title, family=self.system, accent=entry.accent or accent, icon=entry.icon)
            blocks = foe.panel + self._notes(entry, "Notes.") + recipe.art.picture
            panels.append(
                replace(named, blocks=blocks, subtitle=foe.subtitle, badge=foe.badge, headline=foe.headline)
            )
            if foe.overleaf:
                overleaf.append(replace(named, blocks=foe.overleaf, subtitle=foe.overleaf_aside))
        rules = parts.rules
        closing = parts.overleaf
        # The small print is no reason for a sheet to have a back.
        if (small_print := forecast_small_print(balance)) and (overleaf or closing):
            closing += (Note(small_print, _ESTIMATE),)
        elif small_print:
            rules += (Prose(small_print, _ESTIMATE),)
        if parts.spare:
            overleaf.append(
                Card(parts.spare_title, parts.spare, family=self.system, accent=accent, is_spare=True)
            )
        if closing:
            overleaf.append(Card("", closing, family=self.system, accent=accent))
        notes = self._notes(self.encounter)
        if self.encounter.source:
            notes += (Note(self.encounter.source, "Source"),)
        fight = Fight(
            replace(parts.tracker, notes=self._with_characters_notes(parts.tracker.notes)),
            notes + self.art.picture,
            verdict_of(balance),
            parts.turn_chart,
            rules,
            parts.overleaf_title,
            parts.guide,
            tuple(overleaf),
            parts.may_shorten_charts,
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
