"""An action that lists several, each under a heading of its own."""

from itertools import islice

from sheetgen import limits
from sheetgen.regexes import regex
from sheetgen.systems.prose.passage import Passage

_WORD = r"[A-Z][\w'-]{1,25}"
# The labels inside an action, such as "Hit:", "Dexterity Saving Throw:" or "Range Spell Attack:"
_LABEL = (
    r"(?:Hit|Miss|Fail|Failure|Failed|Success|Successful|Trigger|Response|First|Second|Subsequent|Melee|Ranged"
    r"|Attack|Atk|ATK|Dmg|DMG|DC|To Hit|On Hit|On Miss)\b|(?:Damage|Save|Effect|Range|Reach|Targets?|Area):"
    r"|\w+ Saving Throw|(?i:str|dex|con|int|wis|cha)\w* Save|(?:\w+ )?(?:Weapon|Spell) Attack|\w+ Attack Roll"
    r"|Range Attack|Half\b|Attacks: [0-9]"
)
# "Fire Breath. ", "2. Fear Ray: " or "Sleep Gas (Recharge 6). "
_HEADING = regex(
    r"(?:^|(?<=[.:] )(?<!Hit: )(?<!Failure: )(?<!Success: )(?<!Save: ))(?:- |• |[0-9]{1,2}[.:)] )?"
    rf"(?!{_LABEL})((?:\+[0-9] )?{_WORD}(?: (?:{_WORD}|of|the)){{0,4}}(?: \([^()]{{1,50}}\))?)[.:] (?=\S)"
)


def named_parts(name: str, passage: Passage) -> list[tuple[str, Passage]]:
    """The passage cut at headings such as "Fire Breath.". What comes before the first has the given name."""
    parts = []
    start = 0
    for heading in islice(_HEADING.finditer(passage.text), limits.ATTACKS):
        parts.append((name, passage.part(start, heading.start())))
        name = heading[1]
        start = heading.end()
    parts.append((name, passage.part(start)))
    return [(heading, part) for heading, part in parts if part.text.strip()]
