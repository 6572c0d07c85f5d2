"""What became of each stretch of a creature's text."""

from sheetgen.systems.explanation import Status as Status
from sheetgen.systems.spans import Mark as Mark

REPLACED = "an attack table replaces it"
"""The note on printed words whose numbers a table gives in their place."""

REPEATS = "how many times the attack is made"
"""The note on a count in an attack's own text, such as the "twice" of "makes this attack twice"."""
