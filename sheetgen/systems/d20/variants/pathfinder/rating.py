"""A template's change of CR, and the XP that goes with the new one."""

import re

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form, split_rating
from sheetgen.systems.d20.variants.rewriter import Rewriter
from sheetgen.systems.d20.xp_tables import PATHFINDER_XP

_RATINGS = list(PATHFINDER_XP)
# The number of "(XP 1,200)" or "(1,200 XP)"
_XP_IN_NOTE = regex(r"(?<=XP )[0-9](?:[0-9,.]*[0-9])?|[0-9][0-9,.]*(?= ?XP)", re.I)


def step_rating(rewriter: Rewriter, steps: int) -> None:
    """Moves CR along the table, in which 1/2 comes below 1. A CR that the variant types holds."""
    entry = rewriter.entry
    rating, note = split_rating(entry.cr)
    lines = [("stats", label) for label in entry.stats if loose_form(label) == "xp"]
    xp = None
    if rewriter.is_kept(("cr",)):
        xp = PATHFINDER_XP.get(rating) if rating else None
    elif rating in PATHFINDER_XP and 0 <= _RATINGS.index(rating) + steps < len(_RATINGS):
        rating = _RATINGS[_RATINGS.index(rating) + steps]
        xp = PATHFINDER_XP[rating]
        rewriter.set(("cr",), f"{rating}{_XP_IN_NOTE.sub(f'{xp:,}', note)}")
    elif entry.cr:
        rewriter.leave("CR")

    if rewriter.is_kept(("xp",)):
        xp = entry.xp
    if xp is None:
        for key in lines if entry.xp is None else [("xp",)]:
            rewriter.leave("XP", key)
        return
    if entry.xp is not None:
        rewriter.set(("xp",), xp)
    for key in lines:
        rewriter.set(key, f"{xp:,}")
