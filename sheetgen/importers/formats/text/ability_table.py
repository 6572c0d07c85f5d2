"""The six ability scores of a 5e stat block, in any of the ways that their table is copied."""

from itertools import groupby

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, ABILITY_BY_NAME
from sheetgen.regexes import regex

# Our key for each ability, by its full name and by its short one.
_KEYS = ABILITY_BY_NAME | {key: key for key in ABILITIES}
_HEADINGS = {
    "mod",
    "modifier",
    "save",
    "stat",
    "score",
    "ability",
    "stats",
    "scores",
    "abilities",
    "attribute",
    "attributes",
}
# A score, a modifier and a save, as the 2024 books print.
_MOST_NUMBERS = 3
_NO_VALUE = "-"

# "s tr" or "w is", as small capitals are copied from a PDF
_SPACED_NAME = regex(r"\b(s) (tr)\b|\b(d) (ex)\b|\b(c) (on|ha)\b|\b(i) (nt)\b|\b(w) (is)\b")
# The end of "str" in "strdexcon"
_GLUED_NAME = regex(r"(str|dex|con|int|wis|cha|mod|save)(?=str|dex|con|int|wis|cha|mod|save)")
# Each of "str", "14" and "(+2)" in "| str | 14 (+2) |"
_TOKEN = regex(r"\([^()]{0,12}\)|[+-]?[0-9]{1,3}|[a-z]+|[^\s|:,;/.=•·*]")
# "14" or "+2"
_NUMBER = regex(r"[+-]?[0-9]+")


def is_part(text: str, has_begun: bool) -> bool:
    """Whether a line is part of the table. One of bare numbers is, only if the table has begun."""
    has_words = False
    for token in _tokens(text):
        if token in _KEYS or token in _HEADINGS:
            has_words = True
        elif not _is_number(token):
            return False
    return has_begun or has_words


def is_whole(text: str) -> bool:
    """Whether the text has a number for each of the six abilities."""
    return len(_numbers_by_ability(text)) == len(ABILITIES)


def put(creature: ImportedCreature, text: str) -> None:
    """Reads the whole table, its lines joined by spaces, into the creature's abilities and saves.

    A 2024 block's save is kept only where it differs from the modifier, as the 2014 books do.
    """
    if not text:
        return
    numbers = _numbers_by_ability(text)
    if len(numbers) < len(ABILITIES) or any(len(row) > _MOST_NUMBERS for row in numbers.values()):
        creature.put_stat("Abilities", text.replace("|", " "))
        creature.warnings.append(
            "its table of ability scores is incomplete. It is kept under stats, as text."
        )
        return
    if any(row[0].startswith("+") for row in numbers.values()):
        # Some books print only modifiers. Those give the saves, but not the scores.
        creature.put_stat("Abilities", ", ".join(f"{key.title()} {numbers[key][0]}" for key in ABILITIES))
        for key in ABILITIES:
            creature.put_in_table("saves", key, numbers[key][-1])
        return
    for key in ABILITIES:
        creature.put_in_table("abilities", key, numbers[key][0])
        if len(numbers[key]) == _MOST_NUMBERS:
            _, modifier, save = numbers[key]
            if save != _NO_VALUE and save.lstrip("+") != modifier.lstrip("+"):
                creature.put_in_table("saves", key, save)


def _tokens(text: str) -> list[str]:
    """The words, numbers and stray marks of the text, without the modifiers in parentheses."""
    text = text.lower().replace("−", "-").replace("–", "-").replace("—", "-")
    text = _SPACED_NAME.sub(lambda found: found[0].replace(" ", ""), text)
    text = _GLUED_NAME.sub(r"\1 ", text)
    return [token for token in _TOKEN.findall(text) if not (token.startswith("(") and token.endswith(")"))]


def _is_number(token: str) -> bool:
    return token == _NO_VALUE or bool(_NUMBER.fullmatch(token))


def _numbers_by_ability(text: str) -> dict[str, list[str]]:
    """The numbers of each ability, in order. A run of numbers belongs to the last run of names."""
    numbers: dict[str, list[str]] = {}
    keys: list[str] = []
    for is_number, run in groupby(_tokens(text), _is_number):
        if is_number:
            for key, share in _share_out(list(run), keys):
                numbers.setdefault(key, []).extend(share)
        elif named := [_KEYS[token] for token in run if token in _KEYS]:
            keys = named
    return numbers


def _share_out(numbers: list[str], keys: list[str]) -> list[tuple[str, list[str]]]:
    """Shares a run of numbers equally among abilities, or gives nothing if that cannot be done.

    In "2 14 10 -4 +2 +0" they come a row at a time, and in "2 -4 14 +2 10 +0" an ability at a time.
    """
    if not keys or len(numbers) % len(keys):
        return []
    per_ability = len(numbers) // len(keys)
    is_by_ability = any(number[0] in "+-" and number != _NO_VALUE for number in numbers[: len(keys)])
    shares = []
    for index, key in enumerate(keys):
        if is_by_ability:
            shares.append((key, numbers[index * per_ability : (index + 1) * per_ability]))
        else:
            shares.append((key, numbers[index :: len(keys)]))
    return shares
