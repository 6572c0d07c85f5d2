"""Which face goes where on which page, for each way of printing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from sheetgen.press.geometry import CardSlots, Flip, Offset, Point, Segment, plan_slots, turns_like_a_book
from sheetgen.units import Size

LayoutName = Literal["duplex", "manual", "fold", "fronts", "single"]
"""The values of --layout."""


@dataclass(frozen=True)
class Face:
    """One side of a card: a page of a PDF, the size of the card and its bleed."""

    pdf: bytes = field(repr=False)
    page: int


BLANK = Face(b"", 0)
"""A back with nothing on it, for where every card must have one."""


@dataclass(frozen=True)
class PaperCard:
    """One physical card. `bookmark` is set on an entry's first; a `shared_back` holds no text of its own."""

    front: Face
    back: Face | None = None
    title: str = ""
    bookmark: bool = False
    shared_back: bool = False


@dataclass(frozen=True)
class PlacedFace:
    """A face on a page. Where two faces meet at a fold, the bleed on each one's `fold_side` is left off."""

    face: Face
    position: Point
    is_upside_down: bool = False
    fold_side: Literal["left", "right"] | None = None


@dataclass(frozen=True)
class OutputPage:
    """One page of a PDF of cards, with the lines to cut and to fold on."""

    size: Size
    faces: Sequence[PlacedFace]
    cuts: Sequence[Segment] = ()
    folds: Sequence[Segment] = ()
    bookmarks: Sequence[str] = ()
    is_one_card: bool = False


@dataclass(frozen=True)
class Arrangement:
    """How cards are arranged on paper."""

    layout: LayoutName
    paper: Size
    card: Size
    bleed: Fraction = Fraction(0)
    flip: Flip = "long"
    offset: Offset = (Fraction(0), Fraction(0))
    reverse_backs: bool = False
    backs_first: bool = False

    def slots(self) -> CardSlots:
        """The places for cards on a page. Raises InputError if not even one card fits."""
        if self.layout == "single":
            return CardSlots(self.card.with_margin(self.bleed), self.card, self.bleed, 1, 1)
        if self.layout == "fold":
            opened = Size(2 * self.card.width, self.card.height)
            return plan_slots(self.paper, opened, self.bleed, "card, opened flat,")
        return plan_slots(self.paper, self.card, self.bleed)

    def as_printed(self, cards: Sequence[PaperCard]) -> Sequence[PaperCard]:
        """The cards that will be cut out. In the fronts layout, every face with text is a card of its own."""
        if self.layout != "fronts":
            return cards
        one_sided = []
        for card in cards:
            one_sided.append(PaperCard(card.front, None, card.title, card.bookmark))
            if card.back and not card.shared_back:
                one_sided.append(PaperCard(card.back, None, card.title))
        return one_sided

    def pages(self, cards: Sequence[PaperCard]) -> dict[str, list[OutputPage]]:
        """The pages of each file, by what is added to the file's name: "", "-fronts" or "-backs"."""
        slots = self.slots()
        cards = self.as_printed(cards)
        if self.layout == "single":
            return {"": self._single_pages(slots, cards)}
        sheets = [cards[start : start + slots.capacity] for start in range(0, len(cards), slots.capacity)]
        if self.layout == "fold":
            return {"": [self._folding_page(slots, sheet) for sheet in sheets]}

        fronts = [_front_page(slots, sheet) for sheet in sheets]
        if not any(card.back for card in cards):
            suffix = "-fronts" if self.layout == "manual" else ""
            return {suffix: fronts}
        backs = [self._back_page(slots, sheet) for sheet in sheets]
        if self.layout == "manual":
            if self.reverse_backs:
                backs.reverse()
            return {"-fronts": fronts, "-backs": backs}

        pages = []
        for front, back in zip(fronts, backs, strict=True):
            pages += self._in_order(front, back)
        if not pages[-1].faces:
            pages.pop()
        return {"": pages}

    def _in_order(self, front: OutputPage, back: OutputPage) -> list[OutputPage]:
        return [back, front] if self.backs_first else [front, back]

    def _single_pages(self, slots: CardSlots, cards: Sequence[PaperCard]) -> list[OutputPage]:
        pages = []
        for card in cards:
            front = _single_page(slots, card.front, _bookmarks([card]))
            if card.back:
                pages += self._in_order(front, _single_page(slots, card.back, []))
            else:
                pages.append(front)
        return pages

    def _back_page(self, slots: CardSlots, cards: Sequence[PaperCard]) -> OutputPage:
        is_upside_down = not turns_like_a_book(slots.page, self.flip)
        positions = [slots.behind(front, self.flip, self.offset) for front in slots.fronts[: len(cards)]]
        faces = []
        for card, position in zip(cards, positions, strict=True):
            if card.back:
                faces.append(PlacedFace(card.back, position, is_upside_down))
        if faces:
            # No cut marks, which would double up through the paper.
            return OutputPage(slots.page, faces)
        # A printer may skip a blank page, and then put every later back on the wrong sheet.
        return OutputPage(slots.page, (), slots.cut_marks(positions))

    def _folding_page(self, slots: CardSlots, cards: Sequence[PaperCard]) -> OutputPage:
        faces = []
        folds = []
        for card, position in zip(cards, slots.fronts, strict=False):
            top_of_fold = Point(position.x + self.card.width, position.y)
            faces.append(PlacedFace(card.front, position, fold_side="right"))
            if card.back:
                faces.append(PlacedFace(card.back, top_of_fold, fold_side="left"))
            folds.append((top_of_fold, Point(top_of_fold.x, position.y + self.card.height)))
        return OutputPage(slots.page, faces, _cut_marks(slots, len(cards)), folds, _bookmarks(cards))


def _single_page(slots: CardSlots, face: Face, bookmarks: list[str]) -> OutputPage:
    faces = []
    if face != BLANK:
        faces.append(PlacedFace(face, slots.fronts[0]))
    return OutputPage(slots.page, faces, bookmarks=bookmarks, is_one_card=True)


def _front_page(slots: CardSlots, cards: Sequence[PaperCard]) -> OutputPage:
    faces = [PlacedFace(card.front, position) for card, position in zip(cards, slots.fronts, strict=False)]
    return OutputPage(slots.page, faces, _cut_marks(slots, len(cards)), bookmarks=_bookmarks(cards))


def _bookmarks(cards: Sequence[PaperCard]) -> list[str]:
    return [card.title for card in cards if card.bookmark]


@lru_cache(maxsize=2)
def _cut_marks(slots: CardSlots, card_count: int) -> tuple[Segment, ...]:
    """Remembered, as exact arithmetic is slow and every full page has the same marks."""
    return tuple(slots.cut_marks(slots.fronts[:card_count]))
