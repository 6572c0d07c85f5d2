"""The rules at the foot of an encounter sheet."""

from sheetgen.blocks import Prose
from sheetgen.systems.action_cards.blocks.phrases import STUNNED

_CRITICALS = (
    "Three or more tens: draw a card. **Bleeding** costs 1 wound an action. **Extra Damage** is 1 for each "
    "ten. **Unbalance** is move or act next round. **Funny Bone** takes a limb for the fight, or until a "
    "drama point; **Crippled**, until healed."
)


def foot_rules(*, has_mooks: bool) -> tuple[Prose, ...]:
    """A blow from its pull to its effects, and the critical cards whose names do not say all."""
    critical = _CRITICALS
    if has_mooks:
        critical += " You may rule that any fells a mook."
    entries = {
        "Hitting": "Both sides pull a card. A tie goes to an Edge, or else to the defender.",
        "Wounds": "At “6+ add 3”, count the d10s of 6 or more and add 3. Weapon, armor and Strong are all "
        "counted.",
        "Extra dice": "**+1** wide margin, **+2** Moment of Glory or Win Big.",
        "Stun": f"One blow of that many wounds calls for a Physical pull. On a failure: {STUNNED}",
        "Shaded boxes": "**−1** to all actions.",
        "At 0": "A Physical test, or pass out. Whoever stays up can act or move, and keeps testing, "
        "harder each time.",
        "Critical": critical,
    }
    return tuple(Prose(text, f"{name}.", is_term=True) for name, text in entries.items())
