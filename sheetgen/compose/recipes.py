"""Recipes: plain values that hold all that a card or sheet depends on, and can make it.

A recipe is its own key in the cache, and it can be sent to another process.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from sheetgen import files
from sheetgen.assets import Assets
from sheetgen.blocks import Block, Card, Facts, Picture, Prose, Section, Sheet
from sheetgen.exact_json import JsonObject
from sheetgen.problems import Finding, KeyPath, quoted, suggestion
from sheetgen.render.icons import icon_name, icon_names
from sheetgen.systems.balance import Balance
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.entries import Entry
from sheetgen.systems.kinds import card_views

Owner = tuple[str, str]
"""One of the entries on a sheet, as (kind, name). A second entry of one name has a number after it."""


@dataclass(frozen=True)
class Composition:
    """A recipe, analysed. Its two views are made only when they are asked for."""

    findings: tuple[Finding, ...]
    content: Callable[[], Card | Sheet]
    export: Callable[[], JsonObject] = dict
    card_owners: tuple[Owner | None, ...] = ()
    """Whose text each card of a sheet holds. None, or no item, stands for the print job's own entry."""
    overflow: Callable[[Sequence[str]], Finding] | None = None
    """For what should take one page: the finding if it does not, given the titles of the cards left over."""
    balance: Balance | None = None
    """For an encounter, how hard it is."""
    will_be_remade: bool = False
    """Whether the run will analyse it again with more steps, so that only its findings are of use."""


class Recipe(Protocol):
    """Anything that can be made into one card or one sheet."""

    def compose(self) -> Composition:
        """Does the analysis."""


@dataclass(frozen=True)
class Art:
    """An icon's name and an image's checked path, typed in the table at `key`."""

    icon: str = ""
    image: Path | None = None
    key: KeyPath = ()
    image_key: str = "image"

    def findings(self, about: Owner | None = None) -> tuple[Finding, ...]:
        """Errors for an icon that does not exist, and for an image that cannot be used."""
        findings = []
        if self.icon and icon_name(self.icon) not in icon_names():
            findings.append(Finding(_unknown_icon(self.icon), (*self.key, "icon"), "error", about))
        if self.image and (fault := _image_fault(self.image)):
            findings.append(Finding(fault, (*self.key, self.image_key), "error", about))
        return tuple(findings)

    @property
    def picture(self) -> tuple[Block, ...]:
        """The image as a block, if there is one."""
        if self.image is None:
            return ()
        return (Picture(str(self.image)),)


def _unknown_icon(icon: str) -> str:
    names = sorted(icon_names())
    longer = [name for name in names if icon_name(icon) in name]
    near = suggestion(icon, longer, cutoff=0) or suggestion(icon, names)
    return f"there is no icon {quoted(icon)}.{near} The names are listed at lucide.dev/icons."


def _image_fault(image: Path) -> str:
    try:
        _, media_type = Assets([image.parent]).load(image.as_uri())
    except ValueError as error:
        return str(error)
    if not media_type.startswith("image/"):
        return f"cannot use {files.shown(image)}: it is not a PNG, JPEG or SVG image."
    return ""


@dataclass(frozen=True)
class EntryCard:
    """The card of a creature, an effect, a table or any other entry. `lore` adds its description."""

    kind: str
    resolved: ResolvedEntry[Entry]
    art: Art
    lore: bool

    def compose(self, on_panel: bool = False) -> Composition:
        """Has the entry's system analyse it."""
        views = card_views(self.kind, self.resolved.entry.system)
        card = views.panel_card if on_panel and views.panel_card else views.card
        analysis = views.analyse(self.resolved)
        return Composition(
            findings=(*analysis.findings, *self.art.findings()),
            content=lambda: self.add_common_parts(card(analysis)),
            export=lambda: views.export(analysis),
        )

    def add_common_parts(self, card: Card) -> Card:
        """The card with what any entry may have: notes, description, source, art and color."""
        entry = self.resolved.entry
        blocks = _join_blocks(card.blocks, closing_blocks(entry, self.lore)) + self.art.picture
        return replace(card, blocks=blocks, accent=entry.accent or "", icon=entry.icon)


@dataclass(frozen=True)
class OwnedCard:
    """An entry's card on a page of several, with what its findings call the entry."""

    owner: Owner
    card: EntryCard

    def compose(self, on_panel: bool = False) -> Composition:
        """The card's own, with the entry named in its findings and in its JSON."""
        own = self.card.compose(on_panel)
        opening = {"kind": self.card.kind, "name": self.card.resolved.entry.name}
        return Composition(
            tuple(replace(finding, about=self.owner) for finding in own.findings),
            own.content,
            lambda: {"entries": [{**opening, **own.export()}]},
        )


@dataclass(frozen=True)
class DeckFace:
    """One card of a deck, or the back that they share."""

    card: Card
    art: Art

    def compose(self) -> Composition:
        """Puts the picture above the text."""
        card = replace(self.card, blocks=self.art.picture + self.card.blocks)
        return Composition(self.art.findings(), lambda: card)


def closing_blocks(entry: Entry, lore: bool) -> tuple[Block, ...]:
    """An entry's notes, its description if `lore` is wanted, and its source."""
    blocks: list[Block] = []
    if entry.notes:
        blocks += [Section("Notes"), Prose(entry.notes)]
    if lore and entry.description:
        blocks += [Section("Description"), Prose(entry.description)]
    if entry.source:
        blocks.append(Facts((("Source", entry.source),)))
    return tuple(blocks)


def _join_blocks(first: tuple[Block, ...], second: tuple[Block, ...]) -> tuple[Block, ...]:
    """Both runs of blocks. Facts that meet share a paragraph, which saves a line."""
    if first and second and isinstance(first[-1], Facts) and isinstance(second[0], Facts):
        return (*first[:-1], Facts(first[-1].items + second[0].items), *second[1:])
    return first + second


def joined_exports(compositions: list[Composition]) -> JsonObject:
    """One list of the entries that each of them exports."""
    entries = []
    for composition in compositions:
        exported = composition.export().get("entries", [])
        assert isinstance(exported, list)
        entries += exported
    return {"entries": entries}


def card_of(composition: Composition) -> Card:
    """The content of a recipe that makes a card."""
    card = composition.content()
    assert isinstance(card, Card)
    return card
