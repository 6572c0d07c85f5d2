"""Patterns that only set type. They take no number or rule from a text, which is the job of `reading`."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.conventions import one_paragraph

# The space of "Stealth +7"
_BEFORE_A_MODIFIER = regex(r"(?<=[a-z]) (?=[-+–−][0-9])")
# "DC 22", "2d6+4" or "Critical Failure": what the eye looks for in a paragraph. What is bold is passed over.
_SOUGHT = regex(
    r"(?P<bold>\*\*[^*]{1,200}+\*\*)"
    r"|(?<!\*)(?:\bDC [0-9]+|\b[0-9]+d[0-9]+(?: ?[-+–−] ?[0-9]+\b)?+"
    r"|(?:^|(?<=[.;)] ))(?:(?:Critical )?(?:Success|Failure)|Trigger|Effect|Requirements?|Frequency"
    r"|Saving Throw|Onset|Maximum Duration|Stage [0-9]+))\b(?!\*)",
    re.M,
)
# The end of "100 feet" or "Trigger It is hit", before another paragraph
_END_WITH_NO_STOP = regex(r"(?<=[\w)])(?=\n\n|\n\*\*)")
# The "**Critical Failure** " before an outcome's words
_OUTCOME_LABEL = r"\**(?:Critical )?(?:Success|Failure)[*:. ]+"


def with_unbroken_modifiers(text: str) -> str:
    """No line ends between a skill and its modifier."""
    return _BEFORE_A_MODIFIER.sub("\N{NO-BREAK SPACE}", text)


def run_in_with_bold(text: str) -> str:
    """An ability's text as one paragraph, with its DCs, dice and labels in bold."""
    text = _SOUGHT.sub(lambda found: found["bold"] or f"**{found[0]}**", text)
    return one_paragraph(_END_WITH_NO_STOP.sub(";", text))


def without_outcome(text: str, words: str) -> str:
    """The text without these words and their label, where they follow the label of an outcome."""
    return re.sub(f"{_OUTCOME_LABEL}{re.escape(words)}(?:[.;] ?| |$)", "", text, flags=re.IGNORECASE)
