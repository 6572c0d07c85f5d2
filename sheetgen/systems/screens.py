"""What a system says about screens: the topics that a panel may name, and its standard panels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sheetgen.blocks import Block
from sheetgen.problems import Finding

PARTY = "party"
HOUSE_RULES = "house rules"
RULES_PAGE = "rules"

SHARED_TOPICS = {PARTY: "The party", HOUSE_RULES: "House rules", RULES_PAGE: "Rules"}
"""The topics that every system has, with their titles."""

TOPIC_KINDS = ("condition", "note", "table")
"""The kinds of entry that join a topic by having its name as a tag."""


@dataclass(frozen=True)
class ScreenPlan:
    """A system's topics, and the standard screen that is made of them.

    A topic holds the blocks that the system's `topic_blocks` view gives it, and then the entries that have
    its name as a tag: those that are built in, and the user's.
    """

    topics: Mapping[str, str] = field(default_factory=dict)
    """Each topic's title, by its name."""
    panels: tuple[tuple[str, ...], ...] = ((PARTY, HOUSE_RULES, RULES_PAGE),)
    """The topics on each panel. They must say all that the rules page does, as it is not printed too."""

    @property
    def titles(self) -> dict[str, str]:
        """The title of every topic that a panel may name."""
        return {**self.topics, **SHARED_TOPICS}


@dataclass(frozen=True)
class PartyTable:
    """The characters' numbers on a screen, and whatever in them could not be read."""

    blocks: tuple[Block, ...]
    findings: tuple[Finding, ...] = ()
