"""The shape of a page of text: a card's face or a sheet of paper, and the sizes of its type."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TypeSizes:
    """The sizes that body text may take, in points.

    Type shrinks only to save a card. It grows only to fill a page that it has to itself.
    """

    usual: float
    smallest: float
    largest: float


@dataclass(frozen=True)
class PageShape:
    """A page's size, margins and columns, in points.

    The frame (running title, page number) lies inside `margin`. Within that, the text leaves `head` free at
    the top of each page, `foot` at the bottom and `side` at both sides; on the first page, `first_head` and
    `first_foot`. `gutter` is the gap between columns.
    """

    width: float
    height: float
    margin: float
    head: float = 0
    foot: float = 0
    first_head: float = 0
    first_foot: float = 0
    side: float = 0
    columns: int = 1
    gutter: float = 0

    @property
    def text_width(self) -> float:
        """The width of all the columns, and the gaps between them."""
        return self.width - 2 * (self.margin + self.side)

    @property
    def column_width(self) -> float:
        """The width of one column."""
        return (self.text_width - (self.columns - 1) * self.gutter) / self.columns

    def column_height(self, first_page: bool) -> float:
        """The height of a column on the first page, or on a later one."""
        inside_margins = self.height - 2 * self.margin
        if first_page:
            return inside_margins - (self.first_head + self.first_foot)
        return inside_margins - (self.head + self.foot)

    def frame_css(self) -> str:
        """The @page rule for frames."""
        return f"@page {{ size: {self.width}pt {self.height}pt; margin: {self.margin}pt }}"

    def later_page_css(self) -> str:
        """The @page rule for the text of any page after the first, in one column."""
        margins = f"{self.margin + self.head}pt {self.margin + self.side}pt {self.margin + self.foot}pt"
        return f"@page {{ size: {self.width}pt {self.height}pt; margin: {margins} }}"

    def text_css(self) -> str:
        """The @page rules for the text.

        Each column is a page with wide margins, and the fitter lays a page's columns over each other.
        That is faster than CSS columns, and it breaks tables and long text as surely as pages do.
        """
        first_top = self.margin + self.first_head
        first_bottom = self.margin + self.first_foot
        rules = [self.later_page_css()]
        for column in range(self.columns):
            left = self.margin + self.side + column * (self.column_width + self.gutter)
            right = self.width - left - self.column_width
            on_every_page = f"{self.columns}n + {column + 1}"
            rules += [
                f"@page :nth({on_every_page}) {{ margin-left: {left}pt; margin-right: {right}pt }}",
                f"@page :nth({column + 1}) {{ margin-top: {first_top}pt; margin-bottom: {first_bottom}pt }}",
            ]
        return "\n".join(rules)
