"""Which panels a screen has, and what is on each."""

from collections.abc import Sequence

from sheetgen.compose.lineup import as_on_sheet, misfit, plays
from sheetgen.compose.pages import Panel, PanelPart, RulesSheet
from sheetgen.compose.products import Owners, PrintJob, art_of, entry_card
from sheetgen.compose.recipes import OwnedCard, closing_blocks
from sheetgen.compose.topics import Party, Topic
from sheetgen.problems import Finding, KeyPath, quoted
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.source.fields import Choice, loose_form
from sheetgen.systems.general.model import PanelItem, RulesPage, Screen, TopicName
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.screens import HOUSE_RULES, PARTY, RULES_PAGE, TOPIC_KINDS

_NO_SYSTEM = 'Put a line like system = "5e" at the top of the file.'
_EMPTY_TOPICS = {
    PARTY: "there is no party to print. Add a [[pc]] for each character.",
    HOUSE_RULES: f'there are no house rules to print. Add a [[note]] with tags = ["{HOUSE_RULES}"].',
}


def screen_jobs(project: ProjectReader, loaded: LoadedEntry, system: str | None = None) -> list[PrintJob]:
    """A job for each panel. `system` is for a screen that has none of its own."""
    screen = loaded.entry
    assert isinstance(screen, Screen)
    return _ScreenPlanner(project, loaded, screen, screen.system or system).jobs()


def rules_on_screen(loaded: LoadedEntry) -> list[str]:
    """The names of the rules pages that a screen has. A standard screen has its system's."""
    screen = loaded.entry
    assert isinstance(screen, Screen)
    names = []
    has_own_page = screen.panels is None
    for panel in screen.panels or ():
        for item in panel:
            if isinstance(item, RulesPage):
                names.append(item.rules)
            elif isinstance(item, TopicName) and loose_form(item.reference) == RULES_PAGE:
                has_own_page = True
    if has_own_page and screen.system:
        names.append(screen.system)
    return names


class _ScreenPlanner:
    """Finds all that one screen names, and reports what it cannot."""

    def __init__(
        self, project: ProjectReader, loaded: LoadedEntry, screen: Screen, system: str | None
    ) -> None:
        self._project = project
        self._loaded = loaded
        self._screen = screen
        self._system = system
        self._house_rules = project.house_rules(loaded)
        self._accent = screen.accent or ""
        self._named = {reference.key: project.find(loaded, reference) for reference in screen.references()}

    def jobs(self) -> list[PrintJob]:
        """The last panel also has the screen's notes and picture."""
        screen = self._screen
        art = art_of(self._project, self._loaded)
        panels = screen.panels or self._standard_panels()
        jobs = []
        for index, items in enumerate(panels):
            owners = Owners()
            parts = []
            for position, item in enumerate(items):
                if part := self._part(item, ("panels", index, position), owners):
                    parts.append(part)
            title = screen.name
            if len(panels) > 1:
                title += f", panel {index + 1}"
            is_last = index == len(panels) - 1
            recipe = Panel(
                title,
                tuple(parts),
                screen=owners.add(self._loaded),
                index=index,
                is_standard=screen.panels is None,
                family=self._system or "general",
                landscape=screen.orientation == "landscape",
                closing=closing_blocks(screen, self._project.print.lore) + art.picture if is_last else (),
                art=art,
                accent=self._accent,
            )
            jobs.append(PrintJob("screen", title, recipe, self._blamed(parts, owners), owners))
        return jobs

    def _blamed(self, parts: Sequence[PanelPart], owners: Owners) -> LoadedEntry:
        """The first entry that the panel names, or else the screen."""
        for part in parts:
            if isinstance(part, OwnedCard):
                return owners[part.owner]
        return self._loaded

    def _standard_panels(self) -> Sequence[Sequence[PanelItem]]:
        if self._system is None:
            self._report(
                f'it has no "panels", and no system to take the standard ones from. {_NO_SYSTEM}', ()
            )
            return []
        panels = []
        for topics in SYSTEMS[self._system].screen.panels:
            panels.append([TopicName(reference=topic) for topic in topics])
        return panels

    def _part(self, item: PanelItem, key: KeyPath, owners: Owners) -> PanelPart | None:
        if isinstance(item, RulesPage):
            return RulesSheet(item.rules, self._house_rules)
        if isinstance(item, TopicName):
            return self._topic(item.reference, key, owners)
        return self._owned_card(self._named[key], owners)

    def _owned_card(self, found: LoadedEntry | None, owners: Owners) -> OwnedCard | None:
        if found and (card := entry_card(self._project, found, self._loaded)):
            return OwnedCard(owners.add(found), card)
        return None

    def _topic(self, typed: str, key: KeyPath, owners: Owners) -> PanelPart | None:
        system = self._system
        if system is None:
            self._report(f"it has no system to look {quoted(typed)} up in. {_NO_SYSTEM}", key)
            return None
        try:
            name = Choice().read(typed, tuple(SYSTEMS[system].screen.titles))
        except ValueError as error:
            self._report(f'in {system}, "reference" {error}', key)
            return None
        if name == RULES_PAGE:
            return RulesSheet(system, self._house_rules)
        if name == PARTY:
            if members := self._party(system, owners):
                return members
        else:
            cards = [self._owned_card(found, owners) for found in self._entries_of(name, system)]
            if cards or name != HOUSE_RULES:
                return Topic(system, name, self._house_rules, tuple(filter(None, cards)), self._accent)
        if self._screen.panels:
            self._project.problems.append(self._loaded.problem(Finding(_EMPTY_TOPICS[name], key)))
        return None

    def _entries_of(self, topic: str, system: str) -> list[LoadedEntry]:
        """The built-in entries, or the user's in their place, and then the user's others with the tag."""
        entries = self._project.built_in_with_tag(self._loaded, system, TOPIC_KINDS, topic)
        for kind in TOPIC_KINDS:
            for own in self._project.at_hand(kind, system):
                if loose_form(topic) in map(loose_form, own.entry.tags):
                    entries.append(own)
        return [loaded for loaded in dict.fromkeys(entries) if loaded.entry.count]

    def _party(self, system: str, owners: Owners) -> Party | None:
        members = []
        for character in self._characters(system):
            if resolved := self._project.resolve(character, self._loaded):
                members.append(as_on_sheet(resolved, owners.add(character), system))
        if not members:
            return None
        return Party(system, tuple(members), self._accent)

    def _characters(self, system: str) -> list[LoadedEntry]:
        """Those that the screen names, or else those in its file, or else all the system's."""
        if self._screen.party is None:
            beside = [pc for pc in self._project.beside(self._loaded, "pc") if plays(pc, system)]
            return beside or [pc for pc in self._project.at_hand("pc", system) if plays(pc, system)]
        characters = []
        for index in range(len(self._screen.party)):
            found = self._named["party", index]
            if found and plays(found, system):
                characters.append(found)
            elif found:
                self._project.problems.append(self._loaded.problem(misfit(found, ("party", index), system)))
        return characters

    def _report(self, message: str, key: KeyPath) -> None:
        self._project.problems.append(self._loaded.problem(Finding(message, key, "error")))
