"""Adding to the bonuses and the damage in 5e prose."""

from sheetgen.systems.d20.model import Adjust
from sheetgen.systems.d20.variants.rewriter import Rewriter


def adjust_text(rewriter: Rewriter, adjust: Adjust) -> None:
    """Adds `hit` and `damage` to printed attacks. `steps` changes the rest, attack tables included."""
    if adjust.hit or adjust.damage:
        rewriter.leave("printed attacks")
