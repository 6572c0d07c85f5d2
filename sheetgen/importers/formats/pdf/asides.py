"""Moves sidebars, captions and lore out of the stat blocks that they interrupt. Their typeface tells them."""

from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from sheetgen.importers.formats.pdf.printed_lines import PrintedLine
from sheetgen.regexes import regex

# "+4 to hit", "Attack Roll:" or "Poison (Ex)", which belong to a block in whatever typeface
_RULES = regex(r"[0-9] to hit|Attack(?: Roll)?:|\((?:Ex|Su|Sp)\)|^(?:Melee|Ranged|Speed|Hit Points|hp) ")
# The statistics that show which typefaces a block has.
_LINES_FROM_ARMOR = 4
_FEWEST_LINES = 2
_TITLES_OF_ATTACKS = ("actions", "offense", "offence")


def with_asides_moved(lines: list[PrintedLine]) -> list[PrintedLine]:
    """The lines, with each block's asides at its end, under the title "Description"."""
    starts = [index for index, line in enumerate(lines) if line.gives_armor]
    if not starts:
        return lines
    moved = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        moved += _mend_block(lines[start:end], is_last=end == len(lines))
    return moved


def _mend_block(lines: list[PrintedLine], *, is_last: bool) -> list[PrintedLine]:
    """`lines` go from one AC to the next, so they end with the top of the next block."""
    own = {family for line in lines[:_LINES_FROM_ARMOR] if not line.heading_size for family in line.families}

    def is_foreign(line: PrintedLine) -> bool:
        return line.is_name or (own.isdisjoint(line.families) and not line.is_section_title)

    block: list[PrintedLine] = []
    asides: list[PrintedLine] = []
    done = 0
    for foreign, group in groupby(lines, is_foreign):
        run = list(group)
        prose = [line for line in run if not line.heading_size]
        is_aside = len(prose) >= _FEWEST_LINES and not any(_RULES.search(line.text) for line in prose)
        names = [index for index, line in enumerate(run) if line.is_name]
        # The block goes on after a sidebar. After the next creature's name, it does not.
        is_sidebar = is_aside and names == [0] and _goes_on(lines[done + len(run) :], is_last=is_last)
        if names and not is_sidebar and _has_sections_left(block, lines[done + names[-1] + 1 :]):
            # A sidebar in the block's own typeface has no clear end, so it stays where it is.
            block += [replace(line, heading_size=0.0) for line in run]
        elif names and not is_sidebar:
            before_name = run[: names[0]]
            (asides if is_aside and len(before_name) >= _FEWEST_LINES else block).extend(before_name)
            return [*block, *_as_description(asides), *lines[done + names[0] :]]
        else:
            (asides if foreign and is_aside else block).extend(run)
        done += len(run)
    # With no name below, it is not known where this block ends.
    return [*block, *_as_description(asides)] if is_last else lines


def _goes_on(rest: list[PrintedLine], *, is_last: bool) -> bool:
    return bool(rest) and (is_last or any(line.is_name for line in rest))


def _has_sections_left(block: list[PrintedLine], rest: list[PrintedLine]) -> bool:
    """Whether the block's attacks are yet to come, before any other name."""
    if any(line.text.lower() in _TITLES_OF_ATTACKS for line in block):
        return False
    ahead = takewhile(lambda line: not line.is_name, rest)
    return any(line.text.lower() in _TITLES_OF_ATTACKS for line in ahead)


def _as_description(asides: list[PrintedLine]) -> list[PrintedLine]:
    if not asides:
        return []
    title = replace(asides[0], text="DESCRIPTION", row=[], heading_size=0.0, after_gap=True)
    return [title, *(replace(line, heading_size=0.0) for line in asides)]
