"""The labels of a Pathfinder stat block, at the start of a line or after a semicolon."""

from sheetgen.importers.editions.pathfinder import TACTICS
from sheetgen.importers.formats.text.labels import PATHFINDER_OPENINGS
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets

# The ", " of "10 ft., Reach 5 ft.", where a semicolon should be
_MISSING_SEMICOLON = regex(r"(?<=[0-9.)]),? (?=(?:Reach|CMB|CMD|Grp) [+−–—0-9-])")


def split_off_label(text: str) -> tuple[str, str] | None:
    """The label that the text starts with, in its usual spelling, and the rest. None if it has no label."""
    found = PATHFINDER_OPENINGS.pattern.match(text)
    if not found:
        return None
    return PATHFINDER_OPENINGS.key_of(found), text[found.end() :].lstrip(": ")


def split_shared_line(label: str, text: str) -> list[tuple[str, str]]:
    """Each (label, value) of a line that may have several, such as "DR" and "5/magic; Immune fire; SR 20".

    A part with no label belongs to the one before it.
    """
    if label in TACTICS:
        return [(label, text)]
    text = _MISSING_SEMICOLON.sub("; ", text)
    has_capitals = not text.islower()
    parts = split_outside_brackets(";", text)
    pairs = [(label, parts[0] if parts else "")]
    for part in parts[1:]:
        last_label, last_value = pairs[-1]
        may_have_label = not (has_capitals and part[0].islower())
        if may_have_label and (pair := split_off_label(part)):
            pairs.append(pair)
        elif last_label == "Init" and part.lower().startswith("perception"):
            pairs.append(("Senses", part))
        else:
            pairs[-1] = (last_label, f"{last_value}; {part}")
    return pairs
