"""The headings of a stat block, which run on into a line when a line break is lost."""

from sheetgen.systems.prose.tokens import Cursor

SPECIAL_HEADINGS = ("special attacks", "special attack")
SPELL_HEADINGS = ("spell-like abilities", "spell-like ability", "spells known", "spells prepared")
_OTHER_HEADINGS = ("statistics", "tactics", "special qualities", "special abilities", "before combat")
# "Space 10 ft."
_MEASURED_HEADINGS = ("space", "reach", "space/reach")


def sees_heading(cursor: Cursor) -> str:
    """The heading that comes next, if one does."""
    heading = cursor.sees(*SPECIAL_HEADINGS, *SPELL_HEADINGS, *_OTHER_HEADINGS)
    if heading:
        return heading
    start = cursor.position
    heading = cursor.take(*_MEASURED_HEADINGS)
    is_measured = cursor.peek().kind == "number"
    cursor.position = start
    if heading and is_measured and cursor.passage.text[cursor.peek().start].isupper():
        return heading
    return ""
