"""The key to the abbreviations and terms that a Pathfinder sheet's panels print."""

import re
from collections.abc import Sequence

from sheetgen.blocks import Prose, texts_in
from sheetgen.systems.contract import FoeParts

# Each has a pattern that finds it in print, and its meaning.
_TERMS = (
    (r"\bSR\b", "**SR:** spell resistance; d20 + caster level must reach the target's, if it has any."),
    (r"\bDR\b", "**DR:** comes off each weapon hit, but for the kind after the slash."),
    (r"\(D\)", "**(D):** the caster can end it, as a standard action."),
    (r"\bHD\b", "**HD:** Hit Dice, or a character's level."),
    (r"\b1 round to cast", "**1 round to cast:** a full-round action; it works just before the next turn."),
    (r"ft\. increment", "**Increment:** −2 to hit for each after the first; at most 5 thrown, 10 shot."),
    (
        r"\b(?:DC|Fort|Ref|Will)\sabout [0-9]",
        "**About:** the stat block has no DC, so this is 10 + spell level + modifier, with no feats.",
    ),
)


def shorthand_key(foes: Sequence[FoeParts]) -> tuple[Prose, ...]:
    """One paragraph for all that these panels use, or none."""
    texts = [text for foe in foes for text in texts_in(foe.panel)]
    texts += [label for foe in foes for label, _ in foe.headline]
    printed = "\n".join(texts)
    meanings = [meaning for pattern, meaning in _TERMS if re.search(pattern, printed)]
    return (Prose(" ".join(meanings), "Key."),) if meanings else ()
