"""The warnings about odds that cannot be worked out."""

from sheetgen import limits
from sheetgen.problems import Finding, quoted
from sheetgen.systems.hero.power import Power

NEEDS_SPEED = Finding('has no "spd", so its phases and its chance to drop a character are left off. Add it.')


def too_costly(power: Power) -> Finding:
    """The warning that some of a power's odds are over the budget."""
    return Finding(
        f"some odds of {quoted(power.name)} are left off, because working them out exactly is over the "
        f"budget of {limits.COMPUTATION_STEPS:,} steps. Use fewer dice or attackers.",
        ("attack",),
    )


def needs_ocv(power: Power) -> Finding:
    """The warning that a power has no OCV or OMCV to roll with."""
    key = "omcv" if power.attacks_the_mind else "ocv"
    return Finding(f'{quoted(power.name)} has no roll to hit without "{key}". Add it, as in {key} = 6.')


def character_needs_key(character_name: str, key: str) -> Finding:
    """The warning that a character lacks a key that some odds need."""
    return Finding(
        f"has no {quoted(key)}, so the odds that need it are left off. Add it.", about=("pc", character_name)
    )
