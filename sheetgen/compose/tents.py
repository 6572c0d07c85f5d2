"""Which initiative tents print, and what is on each."""

from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.blocks import Block, Card, Facts, Figures
from sheetgen.compose.lineup import as_on_sheet, lineup_of
from sheetgen.compose.products import CardFile, CardSet, PrintJob
from sheetgen.compose.recipes import Art, Composition
from sheetgen.compose.selection import Selection, in_order
from sheetgen.exact_json import JsonObject
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import TentSide
from sheetgen.systems.entries import Entry
from sheetgen.systems.own_keys import plain_tent
from sheetgen.systems.registry import system_of


class _Fight(NamedTuple):
    encounter: LoadedEntry
    system: str


@dataclass(frozen=True)
class Tent:
    """The recipe of a character's or a creature's tent."""

    resolved: ResolvedEntry[Entry]
    is_character: bool

    def compose(self) -> Composition:
        """Has the entry's system give the GM's side."""
        entry = self.resolved.entry
        tent = system_of(entry.system).load_views().tent or plain_tent
        side = tent(self.resolved)
        findings = (*side.findings, *Art(entry.icon).findings())
        return Composition(findings, lambda: self._card(side), lambda: _export(side))

    def _card(self, side: TentSide) -> Card:
        entry = self.resolved.entry
        blocks: list[Block] = []
        if side.figures:
            blocks.append(Figures(side.figures))
        if side.saves:
            blocks.append(Figures(side.saves, big=False, caption=side.saves_caption))
        if side.notes:
            blocks.append(Facts(side.notes))
        return Card(
            entry.name,
            tuple(blocks),
            family=entry.system or "general",
            style="tent" if self.is_character else "foe-tent",
            accent=entry.accent or "",
            icon=entry.icon,
        )


def _export(side: TentSide) -> JsonObject:
    return {
        "figures": dict(side.figures + side.saves),
        "notes": [{"label": label, "text": text} for label, text in side.notes],
    }


def tent_files(project: ProjectReader, selection: Selection, is_filtered: bool) -> list[CardFile]:
    """One file, or none: the characters, and then each kind of monster that is in an encounter.

    A creature that is in no encounter has a tent only if a filter has chosen it.
    """
    characters = selection.of("pc")
    monsters = list(selection.monsters)
    if is_filtered:
        monsters += [loaded for loaded in selection.of("creature") if loaded.entry.count]
    first_fights: dict[LoadedEntry, _Fight] = {}
    for encounter in selection.of("encounter"):
        if (encounter.entry.count or selection.by_name) and (lineup := lineup_of(project, encounter)):
            characters += lineup.party
            monsters += lineup.creatures
            for member in lineup.party + lineup.creatures:
                first_fights.setdefault(member, _Fight(encounter, lineup.system))

    tents = []
    for side in (characters, monsters):
        for loaded in in_order(list(dict.fromkeys(side)), project.print.sort):
            copies = loaded.entry.count if loaded.kind == "pc" else 1
            if copies and (resolved := _resolve(project, loaded, first_fights.get(loaded))):
                recipe = Tent(resolved, is_character=loaded.kind == "pc")
                tents.append((PrintJob(loaded.kind, loaded.entry.name, recipe, loaded), copies))
    if not tents:
        return []
    return [CardFile("tents", (CardSet("Tents", tuple(tents)),), noun="tent")]


def _resolve(
    project: ProjectReader, loaded: LoadedEntry, fight: _Fight | None
) -> ResolvedEntry[Entry] | None:
    """The entry as its encounter's sheet has it: in that system, and under those house rules."""
    if fight is None:
        return project.resolve(loaded)
    resolved = project.resolve(loaded, fight.encounter)
    return resolved and as_on_sheet(resolved, (loaded.kind, loaded.entry.name), fight.system)
