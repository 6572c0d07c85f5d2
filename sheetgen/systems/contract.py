"""What a game system gives to the rest of sheetgen.

A system works out a typed *analysis* of an entry or a fight. Blocks for the page and JSON for programs are
two *views* of it: neither calculates, and neither knows of the other.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from sheetgen.blocks import Block, Card, Prose, Tracker
from sheetgen.exact_json import JsonObject
from sheetgen.problems import Finding
from sheetgen.source.fields import Model
from sheetgen.systems.balance import Balance
from sheetgen.systems.built_in import BuiltInFiles, no_files
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry, VariantLayer
from sheetgen.systems.entries import Creature, Entry
from sheetgen.systems.explanation import Explanation
from sheetgen.systems.lines import LineReader
from sheetgen.systems.party_columns import Column
from sheetgen.systems.screens import PartyTable, ScreenPlan


class Analysis(Protocol):
    """All that the rules say about an entry or a fight. Each system has its own types for it."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What is wrong with the input, or could not be worked out."""


EntryT = TypeVar("EntryT", bound=Entry)
CreatureT = TypeVar("CreatureT", bound=Creature)
CharacterT = TypeVar("CharacterT", bound=Entry)
AnalysisT = TypeVar("AnalysisT", bound=Analysis)


@dataclass(frozen=True)
class CardViews(Generic[EntryT, AnalysisT]):
    """How one kind of entry is analysed, and then shown as a card or exported as JSON."""

    analyse: Callable[[ResolvedEntry[EntryT]], AnalysisT]
    card: Callable[[AnalysisT], Card]
    export: Callable[[AnalysisT], JsonObject]
    panel_card: Callable[[AnalysisT], Card] | None = None
    """A closer form of the card, for a screen."""


@dataclass(frozen=True)
class FoeParts:
    """The pieces of one kind of monster's panel on an encounter sheet."""

    title: str
    subtitle: str = ""
    badge: str = ""
    headline: tuple[tuple[str, str], ...] = ()
    """The few figures beside its title, as (label, value): ("AC", "12 (15 with bark skin)")."""
    panel: tuple[Block, ...] = ()
    """All that is needed to run it, on the front."""
    overleaf: tuple[Block, ...] = ()
    """Its charts on the back, under its title."""
    overleaf_aside: str = ""
    """What those charts are of: "halberd, halberd, haft"."""


@dataclass(frozen=True)
class FightParts:
    """The pieces of an encounter sheet. `compose/encounter.py` puts them in order, for every system."""

    foes: tuple[FoeParts, ...]
    """One for each `Foe`, in the same order."""
    tracker: Tracker
    turn_chart: tuple[Block, ...] = ()
    """Under the tracker: who acts when, in a game where that is fixed."""
    guide: tuple[Block, ...] = ()
    """How to read the charts on the back."""
    rules: tuple[Prose, ...] = ()
    """At the foot of the front: the conditions and rules that can come up in this fight."""
    overleaf_title: str = ""
    """Follows the encounter's name on the back: "a round in one throw". The `guide` goes under it."""
    overleaf: tuple[Block, ...] = ()
    """Charts on the back that are of no one monster."""
    may_shorten_charts: bool = False
    """Whether a sheet that is short of room can do with the first row for each character."""
    spare: tuple[Block, ...] = ()
    """Tables on the back that only save sums. They are the first thing that a crowded sheet gives up."""
    spare_title: str = ""


@dataclass(frozen=True)
class FightViews(Generic[CreatureT, CharacterT, AnalysisT]):
    """How an encounter is analysed, and then shown on a sheet or exported as JSON."""

    analyse: Callable[[Sequence[Foe[CreatureT]], Sequence[ResolvedEntry[CharacterT]]], AnalysisT]
    parts: Callable[[AnalysisT], FightParts]
    export: Callable[[AnalysisT], JsonObject]
    balance: Callable[[AnalysisT], Balance] | None = None
    """How hard the fight is. None for a game whose rules cannot tell."""


@dataclass(frozen=True)
class AttackCheck:
    """Whether a creature will get a chart, and what stands in the way."""

    has_chart: bool
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class TentSide:
    """The GM's side of an initiative tent. Each item is a label and its text."""

    figures: tuple[tuple[str, str], ...]
    """The largest numbers: what an attack on it needs."""
    saves: tuple[tuple[str, str], ...] = ()
    """A second row: its saves, or that game's like."""
    notes: tuple[tuple[str, str], ...] = ()
    """What makes any of those vary. If they do not fit, the tent refers to the card."""
    findings: tuple[Finding, ...] = ()
    saves_caption: str = ""
    """A word before the second row, where its labels do not say what its numbers are."""


@dataclass(frozen=True)
class SystemViews(Generic[CreatureT, CharacterT]):
    """All the code of a system that is not its keys. It is imported only when something must be made."""

    creature: CardViews[CreatureT, Any]
    fight: FightViews[CreatureT, CharacterT, Any]
    rules_page: Callable[[HouseRules], Card]
    check_attacks: Callable[[CreatureT], AttackCheck]
    """For the importers: reads the attacks without working out their odds, which takes far longer."""
    explain: Callable[[Any], Explanation] | None = None
    """How a resolved creature's text was read. None for a game whose attacks are typed as numbers."""
    spells_of: Callable[[Any], Sequence[Entry]] | None = None
    """The spells that a resolved creature casts. None for a game that has no spells."""
    topic_blocks: Callable[[HouseRules], Mapping[str, Sequence[Block]]] = lambda house_rules: {}
    """What opens each of a screen's topics, by the topic's name. A topic may have only entries."""
    party_table: Callable[[Sequence[ResolvedEntry[CharacterT]]], PartyTable] = lambda party: PartyTable(())
    """The characters on a screen."""
    character: CardViews[CharacterT, Any] | None = None
    """A character's card. By default, it lists the character's own keys."""
    tent: Callable[[Any], TentSide] | None = None
    """The tent of a resolved creature or character. By default, it has the keys that are whole numbers."""


@dataclass(frozen=True)
class EntryKind:
    """A kind of entry other than a creature or a character, such as `[[weapon]]`."""

    name: str
    model: type[Entry]
    load_views: Callable[[], CardViews[Any, Any]] | None = None
    """None for a kind that has no card of its own."""
    rules_page: str = ""
    """The name of the rules page that explains its card, if there is one."""
    title: str = ""
    """What a GM calls one, in lower case, if that is not its name."""
    about: str = ""
    """One line that says what it is for."""


@dataclass(frozen=True)
class Preset:
    """A tougher or weaker variant that the app offers for any creature."""

    name: str
    """In lower case. It follows the creature's name: "Guard (tougher)"."""
    about: str
    keys: Mapping[str, object]
    """What the variant has beside `extends`."""


@dataclass(frozen=True)
class System(Generic[CreatureT, CharacterT]):
    """One game. Each folder in the registry has a `system.py`, whose `SYSTEMS` lists its games."""

    name: str
    """As typed after `system =`."""
    title: str
    spellings: tuple[str, ...]
    """Other names that mean this game."""
    accent: str
    tint: str
    creature: type[CreatureT]
    pc: type[CharacterT]
    rules: type[Model]
    """The model of `[rules.<name>]`."""
    starter: Path
    """The TOML file that `sheetgen init` begins a project with."""
    load_views: Callable[[], SystemViews[CreatureT, CharacterT]]
    kinds: tuple[EntryKind, ...] = ()
    has_effect_charts: bool = False
    """Whether it needs the page that explains the cinematic and exact charts of a d20 game."""
    critical_wording: Mapping[str, str] | None = None
    """The text of each card of the standard critical deck in this game's terms, by the card's name."""
    built_in: BuiltInFiles = no_files
    """Gives the TOML files of the entries that come with it, for a kind of entry and the house rules."""
    screen: ScreenPlan = field(default_factory=ScreenPlan)
    """Its topics and its standard screen. By default, that is the party and the rules page."""
    vary: (
        Callable[[CreatureT, Sequence[VariantLayer[CreatureT]]], tuple[CreatureT, list[tuple[int, Finding]]]]
        | None
    ) = None
    """Rewrites a creature by `template` and `adjust`. Each finding comes with the number of its layer."""
    presets: tuple[Preset, ...] = ()
    edition: Callable[[HouseRules], int] | None = None
    """For the game whose books come in editions: the one that the house rules choose."""
    line_reader: LineReader | None = None
    """For `odds attack`. None for a game whose attacks are typed as numbers."""
    party_columns: tuple[Column, ...] = ()
    """The app's grid of characters, after their names. By default, the keys that are whole numbers."""

    @property
    def rating_name(self) -> str:
        """What it calls the rating of a creature."""
        return self.creature.rating_name
