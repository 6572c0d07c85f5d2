"""What is particular to Pathfinder's stat blocks: its attack lines, and its simple templates."""

from sheetgen.systems.d20.model import Adjust
from sheetgen.systems.d20.variants.pathfinder.attacks import shift_attacks
from sheetgen.systems.d20.variants.pathfinder.checks import shift_cmb, shift_cmd
from sheetgen.systems.d20.variants.pathfinder.shift import Shift
from sheetgen.systems.d20.variants.pathfinder.templates import TEMPLATES as TEMPLATES
from sheetgen.systems.d20.variants.rewriter import Rewriter


def adjust_text(rewriter: Rewriter, adjust: Adjust) -> None:
    """Adds `hit` to printed attacks and CMB, `damage` to printed damage, and `ac` to CMD."""
    shift_attacks(rewriter, Shift.of_all(adjust.hit), Shift.of_all(adjust.damage))
    shift_cmb(rewriter, Shift.of_all(adjust.hit))
    shift_cmd(rewriter, adjust.ac)
