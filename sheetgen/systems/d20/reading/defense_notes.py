"""What the readers of DR and of wards share: their result, and the notes that may limit a defense."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from sheetgen.problems import quoted
from sheetgen.regexes import regex

_Defense = TypeVar("_Defense")

STATE_WORDS = "while|whilst|when|during|if|in"
"""A pattern for the words that open a state, such as "while raging". A state is taken to hold."""

# "vs", of "vs. undead"; "traps"; or the "3" of "3/day". A note with none only names a source.
_LIMITING = regex(
    r"\b(?:except|but|not|non\w*|unless|vs|versus|against|half|double|once|first|per|ranged|melee|magical"
    r"|attacks?|weapons?|spells|traps?|breath|arrows|critical|crits?)\b|[0-9]"
)
# "only when", of "only when raging"
_ONLY_IN_A_STATE = regex(rf"\bonly (?:{STATE_WORDS})\b")
# "saves", of "advantage on saves against poison"
_ABOUT_SAVES = regex(r"\b(?:advantage|bonus|[+][0-9]) (?:on|to) (?:saves|saving throws)\b")
# "only", of "undead only"
_ONLY = regex(r"\bonly\b")


@dataclass
class DefenseReading(Generic[_Defense]):
    """The defenses in one key's value, and messages about the rest of it."""

    defenses: list[_Defense] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """About what is plainly a defense, but lacks the form of one."""
    doubts: dict[str, str] = field(default_factory=dict)
    """By the words that it is about, a message on what might change a number and is not understood."""

    def doubt_limit(self, words: str) -> None:
        """Records words that seem to limit a defense, which is counted without them."""
        self.doubts[words] = (
            f"cannot tell what {quoted(words)} changes, so charts count this defense without those words. "
            'Reword them, or move them to "notes".'
        )


def may_limit(note: str) -> bool:
    """Whether a note in lower case may say what a defense holds against, or how often."""
    if _ABOUT_SAVES.search(note):
        return False
    return bool(_LIMITING.search(note) or _ONLY.search(_ONLY_IN_A_STATE.sub("", note)))
