"""The short line that says what `template` has done to a creature."""

from sheetgen.systems.entries import Entry
from sheetgen.systems.pathfinder_2e.model import variation_of


def variant_facts(entry: Entry) -> list[tuple[str, str]]:
    """What was applied, and what was left unchanged, each with its label. Most creatures have neither."""
    variation = variation_of(entry)
    facts = {"Already counted:": variation.applied, "Not adjusted": variation.unchanged}
    return [(label, ", ".join(names)) for label, names in facts.items() if names]
