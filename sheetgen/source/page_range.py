"""A choice of pages, as it is typed after --pages."""

from sheetgen.regexes import regex

# "41", "12-30" or "12-", which goes on to the last page
_PART = regex(r"(?P<first>[0-9]{1,6})(?P<dash> ?[-–] ?(?P<last>[0-9]{1,6})?)?")
OPEN_END = 1_000_000
"""The `stop` of a range that goes on to the last page."""

PageRanges = tuple[range, ...]
"""Pages, counted from 1."""


def read_page_ranges(typed: str) -> PageRanges:
    """The pages of text such as "12-30,41". Raises ValueError, with a message for the user."""
    ranges = []
    for part in typed.split(","):
        found = _PART.fullmatch(part.strip())
        if not found:
            raise ValueError(f'"{part.strip()}" is not a page or a range. Write pages as in 12-30,41.')
        first = int(found["first"])
        stop = OPEN_END if found["dash"] else first + 1
        if found["last"]:
            stop = int(found["last"]) + 1
        if first < 1:
            raise ValueError("pages are counted from 1.")
        if stop <= first:
            raise ValueError(f'"{found[0]}" runs backward. Put the lower page first.')
        ranges.append(range(first, stop))
    return tuple(ranges)
