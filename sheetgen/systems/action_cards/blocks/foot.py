"""The rules at the foot of an encounter sheet."""

from sheetgen.blocks import Prose
from sheetgen.systems.action_cards.criticals import CRITICAL_WORDING


def foot_rules(*, has_mooks: bool) -> tuple[Prose, ...]:
    """A blow from its pull to its effects, and then what each critical card means."""
    hitting = "Pull cards for attack and defense. A tie goes to an Edge, or else to the defender."
    critical = "Three or more tens: draw one of these."
    if has_mooks:
        hitting += " Mooks get no defense pull."
        critical += " You may rule that it takes a mook out."
    entries = {
        "Hitting": hitting,
        "Wounds": "At “6+ add 3”, count the d10s of 6 or more and add 3. Armor, DR and Strong are counted.",
        "Extra dice": "**+1** wide margin, **+2** Moment of Glory or Win Big.",
        "Stun at": "One blow of that many wounds: a Physical pull, or down and Stunned.",
        "Shaded boxes": "**−1** to all actions.",
        "At 0": "A Physical test, or pass out. Whoever stays up can act or move, and keeps testing, "
        "harder each time.",
        "Critical": critical,
        **CRITICAL_WORDING,
    }
    return tuple(Prose(text, f"{name}.", is_term=True) for name, text in entries.items())
