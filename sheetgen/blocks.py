"""The few shapes that every system's output takes. Cards, sheets, screens and the terminal show them.

Blocks hold finished text: nothing after them calculates. Only `Prose.text`, the values of `Facts` and a
grid's text columns may use **bold** and *italic*; every other string prints exactly as it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal

TICK = "○"
"""In any text, a circle to tick when something is spent."""
CHECK_BOX = "□"
"""In any text, a square to tick."""
ACTION = "\N{BLACK MEDIUM DIAMOND}"
"""In any text, an action to spend. Two or three of them join into one symbol."""
FREE_ACTION = "\N{WHITE MEDIUM DIAMOND}"
REACTION = "\N{ANTICLOCKWISE OPEN CIRCLE ARROW}"


@dataclass(frozen=True)
class Section:
    """A small heading, kept with the block after it. The aside is a few words on its right."""

    title: str
    aside: str = ""
    is_whole: bool = False
    """Whether its paragraphs would mislead without it, so that a card keeps them on its face if it can."""


@dataclass(frozen=True)
class Figures:
    """A row of short values over their labels, as (label, value). Big for what is looked up most."""

    items: tuple[tuple[str, str], ...]
    big: bool = True
    details: tuple[str, ...] = ()
    """Nothing, or for each item a few words that follow its label: "AC", then "natural armor"."""
    asides: tuple[str, ...] = ()
    """Nothing, or for each item a lesser value that follows its own, in small type."""
    caption: str = ""
    """A word before the row, which says what its values are."""
    aside_caption: str = ""
    """A word under the caption, in the type of the asides, which says what they are."""


@dataclass(frozen=True)
class Facts:
    """Short facts that run on in one paragraph, as (label, value)."""

    items: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Prose:
    """Paragraphs and lists, after a bold lead such as 'Bite.'"""

    text: str
    lead: str = ""
    is_term: bool = False
    """Whether the lead is a word to look up, as in a glossary, and so must stand out."""
    is_spare: bool = False
    """In an encounter sheet's rules or run on in a panel, whether to leave it out if that saves a sheet."""


@dataclass(frozen=True)
class Note:
    """A quiet line: how to roll a chart, or what it leaves out."""

    text: str
    lead: str = ""


@dataclass(frozen=True)
class ChartRow:
    """One row of a chart: its lead cells, then a result for each face of the die."""

    lead: tuple[str, ...]
    faces: tuple[int | str, ...]
    remark: str = ""
    """Stands beside the row on a sheet (a character's name), and marks the row out."""
    caption: Section | None = None
    """In a `Chart`, a line over this row that names it and those after it. If any has one, the first does."""
    strong_faces: tuple[int, ...] = ()
    """In a `GroupedChart`, the indexes of the faces that are set in bold."""


@dataclass(frozen=True)
class Chart:
    """Whole numbers to read off a die: a column a face, after any lead columns such as AC and d20.

    A narrow card sets it in parts. The last `critical_faces` columns are marked as criticals.
    Heading, chart and notes stay together.
    """

    heading: Section | None
    lead_labels: tuple[str, ...]
    face_labels: tuple[str, ...]
    rows: tuple[ChartRow, ...]
    critical_faces: int = 0
    notes: tuple[Note, ...] = ()
    has_pairs: bool = False
    """Whether a face may be two numbers, such as "7/17". Such a chart is never set large."""


@dataclass(frozen=True)
class Cell:
    """A grid cell that is more than plain text."""

    text: str
    detail: str = ""
    """Follows the text, in light type."""
    strong: bool = False
    shade: int = 0
    """How dark its background is, from 0 to 4."""
    span: int = 1
    """How many columns it takes."""


@dataclass(frozen=True)
class Grid:
    """A table of text: any table that is not a `Chart`."""

    heading: Section | None
    header: tuple[tuple[str | Cell, ...], ...]
    rows: tuple[tuple[str | Cell, ...], ...]
    label_columns: int = 1
    """How many columns at the left name the rows. They repeat if the grid is set in parts."""
    text_columns: tuple[int, ...] = ()
    """The indexes of columns that hold sentences: they wrap, sit on the left, and may use emphasis."""
    write_in: bool = False
    """Whether an empty cell is room for a pencil."""
    notes: tuple[Note, ...] = ()
    folds: bool = False
    """Whether it is a list that may be set in several runs side by side, if its rows are short."""


@dataclass(frozen=True)
class Box:
    """One box of a track. `text` is up to three characters inside it."""

    text: str = ""
    style: Literal["plain", "shaded", "heavy"] = "plain"


@dataclass(frozen=True)
class Track:
    """A labelled row of boxes, to tick or to lay chips on. It wraps."""

    label: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Picture:
    """An image file, by its checked absolute path."""

    path: str


@dataclass(frozen=True)
class RollLine:
    """A further roll of a `RollRow`, such as the same attack at a penalty."""

    roll: str
    needs: tuple[Cell, ...]


@dataclass(frozen=True)
class RollRow:
    """One attack, spell or save of a monster. A row with no name says more about the row before it."""

    name: str
    uses: str = ""
    """What it costs, and any `TICK`s: "3rd, conc." or "recharge 5–6 ○"."""
    reach: str = ""
    effect: str = ""
    """Its mean and dice, and its effect by name. It may use emphasis."""
    roll: str = ""
    """The bonus or the DC: "+6" or "Dex 14"."""
    needs: tuple[Cell, ...] = ()
    """The roll needed against each character. A detail follows in small type: "10" and "/15"."""
    more: str = ""
    """Every other word of the ability. It may use emphasis, and is set under the row, across the panel."""
    further: tuple[RollLine, ...] = ()
    """Set under its own `roll` and `needs`, so that its words run on beside them all."""
    case: str = ""
    """In a row with no name, a light label in its place: "Failure"."""

    @property
    def lines(self) -> tuple[RollLine, ...]:
        """Its own roll, and the further ones."""
        return (RollLine(self.roll, self.needs), *self.further)


@dataclass(frozen=True)
class Rolls:
    """A band of rows under one heading, such as "You roll". All the bands of a sheet line up."""

    heading: Section
    characters: tuple[str, ...]
    rows: tuple[RollRow, ...]
    by_players: bool = False
    """Whether the players roll these, which shades their columns."""


@dataclass(frozen=True)
class RunOn:
    """Short entries of one paragraph each, set one after another with no new line, to save room."""

    items: tuple[Prose, ...]


@dataclass(frozen=True)
class TrackerRow:
    """One character, or one kind of monster."""

    name: str
    initiative: str
    """What decides its turn, such as "+2". Room for the roll is beside it."""
    figures: tuple[Cell, ...]
    """One for each of the tracker's `labels`."""
    pools: tuple[Track, ...]
    """Its health: one or more for each individual. One with no boxes is room to write in, after its label."""
    reaction: str = ""
    """Its `TICK`s, if it has a reaction to spend."""
    status: str = ""
    """What is already in the room for its conditions: "concentrating on", or boxes for death saves."""
    is_character: bool = False
    pools_each: int = 1
    """How many of the pools are one individual's, and so stay on one line."""


@dataclass(frozen=True)
class Tracker:
    """Whose turn it is, how hurt each is, and in what condition. A round counter goes under it."""

    labels: tuple[str, ...]
    pool_label: str
    status_label: str
    rows: tuple[TrackerRow, ...]
    notes: tuple[Prose, ...] = ()
    """They run on after the round counter: "Brakka", "Raging: half weapon damage."."""
    order_label: str = ""
    """In a game where initiative is not rolled, what decides it, such as "DEX"."""
    round_label: str = "Round"
    initiative_label: str = ""
    """In a game where it is rolled, the head of its column, if "Init" does not say enough."""


@dataclass(frozen=True)
class RowGroup:
    """The rows of a one-throw chart that are for one character. The first lead of a row names its case."""

    label: str
    rows: tuple[ChartRow, ...]


@dataclass(frozen=True)
class GroupedChart:
    """A one-throw chart with its rows grouped by character, for the back of an encounter sheet."""

    heading: Section | None
    lead_labels: tuple[str, ...]
    """Such as ("", "d20")."""
    face_labels: tuple[str, ...]
    groups: tuple[RowGroup, ...]
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """How hard a fight is, in the box by its title. The lines may use emphasis."""

    rating: str
    lines: tuple[str, ...]
    small_print: str = ""


Block = (
    Section | Figures | Facts | Prose | Note | Chart | Grid | Track | Picture | Rolls | RunOn | GroupedChart
)


@dataclass(frozen=True)
class Card:
    """A titled run of blocks: a card, or one entry's part of a sheet."""

    title: str
    blocks: tuple[Block, ...] = ()
    subtitle: str = ""
    badge: str = ""
    family: str = "general"
    """A system's name, or "general". It picks the accent color, unless `accent` gives one."""
    style: Literal["entry", "deck", "back", "tent", "foe-tent"] = "entry"
    """A "deck" card centers an icon, its title and its text. A "back" shows only a title and art."""
    footer: str = ""
    accent: str = ""
    icon: str = ""
    pinned: tuple[Block, ...] = ()
    """Stay together, at the foot of a face that has room for them, or else on a face of their own."""
    headline: tuple[tuple[str, str], ...] = ()
    """On an encounter sheet, the figures beside its title, as (label, value)."""
    credit: str = ""
    """The books that it draws on, in small print at the foot of its front."""
    is_spare: bool = False
    """On the back of an encounter sheet, whether to leave it out if that saves a sheet."""

    @property
    def is_tent(self) -> bool:
        """Whether it is a character's or a foe's tent: its title on one side, its figures on the other."""
        return self.style in ("tent", "foe-tent")


@dataclass(frozen=True)
class Fight:
    """All that an encounter sheet has besides its cards, which are the monsters' panels."""

    tracker: Tracker
    notes: tuple[Block, ...] = ()
    """Under the title."""
    verdict: Verdict | None = None
    under_tracker: tuple[Block, ...] = ()
    rules: tuple[Prose, ...] = ()
    """At the foot of the front."""
    overleaf_title: str = ""
    guide: tuple[Block, ...] = ()
    """Under the title of the back."""
    overleaf: tuple[Card, ...] = ()
    """The charts of the back. With none, there is no back."""
    may_shorten_charts: bool = False
    """Whether to keep only the first row of each group of a monster's first chart, if that saves a sheet."""


@dataclass(frozen=True)
class Sheet:
    """Cards that flow down the columns of full pages. A "panel" is a screen insert, of one full page.

    An "encounter" has a `fight`, and its cards are as wide as the page.
    """

    title: str
    cards: tuple[Card, ...]
    subtitle: str = ""
    family: str = "general"
    style: Literal["encounter", "rules", "entries", "panel"] = "entries"
    landscape: bool = False
    accent: str = ""
    icon: str = ""
    fight: Fight | None = None
    credit: str = ""
    """The notices of the books that it draws on, in small print at the foot of each page."""


def texts_in(content: object) -> Iterator[str]:
    """Every piece of text in a sheet, a card, a block, or a sequence of them, in order."""
    if isinstance(content, str):
        yield content
    elif isinstance(content, tuple | list):
        for item in content:
            yield from texts_in(item)
    elif is_dataclass(content):
        for field in fields(content):
            yield from texts_in(getattr(content, field.name))
