"""Phrases of stat blocks that have no label, as they can be known in running text."""

import re

from sheetgen.importers.editions.phrases import SIZES

_TYPES = (
    "aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|magical beast"
    "|monstrosity|monstrous humanoid|ooze|outsider|plant|swarm of \\w+ \\w+|undead|vermin"
)
_ALIGNMENT = (
    r"(?:typically |usually )?(?:(?:lawful|neutral|chaotic) (?:good|neutral|evil)|(?:true )?neutral"
    r"|unaligned|any (?:[\w-]+ )?alignment)"
)

_ROLE = "ambusher|artillery|brute|companion|controller|leader|minion|retainer|skirmisher|soldier|solo|support"
# "Leader" or "Brute Retainer", as MCDM's books have beside a rating
ROLES = rf"(?i:(?:{_ROLE})(?:[^\S\n](?:retainer|minion))?)"
# The "Legendary " of "Legendary Huge dragon", as Level Up has it
RANK = r"(?i:(?:(?:legendary|elite)[^\S\n]){1,2})"


def flexible(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiles a pattern in which each space matches any white space. Brackets must use \\s instead."""
    return re.compile(pattern.replace(" ", r"(?:\s+)"), flags)


# "Medium fey (reedkin), neutral good" or "NE Large monstrous humanoid (aquatic)"
KIND = flexible(
    rf"(?P<initials>(?<![A-Z])(?:[LNC][GNE]|N) )?(?<!\bof\s)(?<!\bor\s)"
    rf"(?=[A-Z])(?:(?<![^\n*]){RANK})?"
    rf"(?i:(?:{SIZES})(?:(?:, (?:{SIZES})){{0,4}},? or (?:{SIZES}))? (?:{_TYPES}))"
    r"(?![a-z])(?:\s?\([^()]{1,80}\))?"
    rf"(?P<alignment>,? (?i:{_ALIGNMENT})(?![a-z]))?"
)
# "Melee Weapon Attack:", "Ranged Attack Roll:" or "Dexterity Saving Throw:"
ATTACK_OPENING = flexible(
    r"(?:Melee|Ranged?)(?: or Ranged)?(?: (?:Weapon|Spell))? Attack(?: Roll)?\*{0,3}:"
    r"|(?:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma) Saving Throw\*{0,3}:"
)
