"""What is particular to Pathfinder's stat blocks: its attack lines, and its simple templates."""

from collections.abc import Callable, Mapping

from sheetgen.systems.d20.model import Adjust
from sheetgen.systems.d20.variants.rewriter import Rewriter

TEMPLATES: Mapping[str, Callable[[Rewriter], None]] = {}
"""By name, in lower case."""


def adjust_text(rewriter: Rewriter, adjust: Adjust) -> None:
    """Adds `hit` and `damage` to printed attacks. `steps` changes the rest, attack tables included."""
    if adjust.hit or adjust.damage:
        rewriter.leave("printed attacks")
