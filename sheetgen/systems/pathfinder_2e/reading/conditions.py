"""The conditions that a creature's text speaks of."""

from collections.abc import Iterable

from sheetgen.regexes import regex
from sheetgen.systems.pathfinder_2e.reading.words import remastered
from sheetgen.systems.prose.text import plain

# "frightened", or the "Grab" of "plus Improved Grab"
_CONDITION = regex(
    r"\b(?:blinded|clumsy|concealed|confused|controlled|dazzled|deafened|doomed|drained|enfeebled|fascinated"
    r"|fatigued|flat-footed|fleeing|frightened|grabbed|immobilized|off-guard|paralyzed|petrified|prone"
    r"|restrained|sickened|slowed|stunned|stupefied|unconscious|wounded|persistent|grab|knockdown)\b"
)
# "Trigger A prone foe moves." or "is immune to being frightened"
_NOT_CAUSED = regex(r"\b(?:trigger|requirements?|immune to|can't be|cannot be|isn't)\b.{0,200}?(?:[.;,]|$)")
_CAUSED_BY = {"grab": "grabbed", "knockdown": "prone", "persistent": "persistent damage"}


def conditions_in(texts: Iterable[str]) -> tuple[str, ...]:
    """Those that the texts may cause, in alphabetical order."""
    found = set()
    for text in texts:
        for word in _CONDITION.findall(_NOT_CAUSED.sub("", plain(text).lower())):
            found.add(_CAUSED_BY.get(word, remastered(word)))
    return tuple(sorted(found))
