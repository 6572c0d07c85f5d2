"""The game's words, old and new, and the marks for what something costs."""

from sheetgen.systems.pathfinder_2e.combatant import Cost, Save
from sheetgen.systems.prose.tokens import Cursor, run_between

SAVES: dict[str, Save] = {"fortitude": "fort", "fort": "fort", "reflex": "ref", "ref": "ref", "will": "will"}
CONDITIONAL = frozenset(
    {"if", "when", "whenever", "while", "unless", "against", "vs", "versus", "on", "instead", "per", "each"}
)
"""Words that make the damage beside them less than sure."""

_REMASTERED = {
    "positive": "vitality",
    "negative": "void",
    "flat-footed": "off-guard",
    "nonmagical": "non-magical",
    "magic": "magical",
    "mithral": "dawnsilver",
    "cold-iron": "cold iron",
    "critical hit": "critical hits",
    "critical-hits": "critical hits",
}
_COSTS: dict[str, Cost] = {
    **dict.fromkeys(("[one-action]", "[1-action]", "[single action]", "[1]", "⬻", "◆"), "1"),
    **dict.fromkeys(("[two-actions]", "[two-action]", "[2-actions]", "[2]", "⬺", "◆◆"), "2"),
    **dict.fromkeys(("[three-actions]", "[three-action]", "[3-actions]", "[3]", "⬽", "◆◆◆"), "3"),
    **dict.fromkeys(("[one action]", "single action"), "1"),
    **dict.fromkeys(("[two actions]", "two actions"), "2"),
    **dict.fromkeys(("[three actions]", "three actions"), "3"),
    **dict.fromkeys(("[reaction]", "⬲"), "reaction"),
    **dict.fromkeys(("[free-action]", "[free action]", "⭓", "◇"), "free"),
}
_RANGES: dict[tuple[Cost, Cost], Cost] = {("1", "2"): "1-2", ("1", "3"): "1-3", ("2", "3"): "2-3"}


def remastered(word: str) -> str:
    """A damage type, a trait or a condition, in lower case and as the Remaster has it."""
    word = word.lower().strip()
    return _REMASTERED.get(word, word)


def take_cost(cursor: Cursor) -> Cost:
    """Such as "[two-actions]", or "[one-action] to [three-actions]"."""
    least = most = _COSTS.get(cursor.take(*_COSTS), "")
    while least:
        start = cursor.position
        further = cursor.take(*_COSTS) if cursor.take("to", "or", "-", ",", ", or") else ""
        if not further:
            cursor.position = start
            break
        most = _COSTS[further]
    return _RANGES.get((least, most), least)


def take_list(cursor: Cursor, *joints: str) -> list[Cursor]:
    """A cursor for each of the remaining items. A joint inside brackets parts nothing."""
    items = []
    while not cursor.at_end:
        items.append(take_until(cursor, *joints))
        cursor.take(*joints)
    return [item for item in items if item.tokens]


def take_until(cursor: Cursor, *stops: str) -> Cursor:
    """A cursor over what comes before the next of the phrases that is outside brackets."""
    start = cursor.position
    depth = 0
    while not cursor.at_end and (depth or not cursor.sees(*stops)):
        token = cursor.take_any().text
        depth = max(0, depth + (token in ("(", "[")) - (token in (")", "]")))
    return run_between(cursor, start, cursor.position)


def text_of(cursor: Cursor) -> str:
    """All of a cursor's text, wherever it stands."""
    return cursor.text_from(0, len(cursor.tokens))


def words_of(cursor: Cursor) -> set[str]:
    """All of a cursor's tokens, in lower case."""
    return {token.text for token in cursor.tokens}


def skip_to(cursor: Cursor, *phrases: str) -> str:
    """Moves past the next of the phrases, and gives it. With none, it moves to the end."""
    while not cursor.at_end:
        if phrase := cursor.take(*phrases):
            return phrase
        cursor.take_any()
    return ""


def has(cursor: Cursor, *phrases: str) -> str:
    """The first of the phrases anywhere in a cursor's tokens. It does not move."""
    return skip_to(run_between(cursor, 0), *phrases)
