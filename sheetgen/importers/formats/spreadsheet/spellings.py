"""The other ways in which people and programs title a column, such as "initiativeBonus" or "max_hp"."""

from functools import lru_cache

from sheetgen.importers.editions.phrases import ABILITIES, ABILITY_BY_NAME
from sheetgen.regexes import regex

# Each of "max", "HP", "Attack" and "2" in "maxHP_Attack2", and of "HP" and "Dice" in "HPDice"
_WORD = regex(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|[0-9]+")

# Other words for one thing. Those of several words come before those that are part of them.
_SAME = {
    "armour": "armor",
    "armor class": "ac",
    "hit points": "hp",
    "hit point": "hp",
    "hitpoints": "hp",
    "health": "hp",
    "challenge rating": "cr",
    "challenge": "cr",
    "saving throws": "save",
    "saving throw": "save",
    "saves": "save",
    "sv": "save",
    "init": "initiative",
    "ini": "initiative",
    "atk": "attack",
    "dmg": "damage",
    "dam": "damage",
    "die": "dice",
    "modifier": "bonus",
    "mod": "bonus",
    "average": "total",
    "avg": "total",
    "maximum": "total",
    "max": "total",
    "value": "total",
    "description": "desc",
    "notes": "desc",
    "note": "desc",
    "details": "desc",
    "detail": "desc",
    "flat footed": "flatfooted",
    "ff": "flatfooted",
    "fortitude": "fort",
    "reflex": "ref",
    "vuln": "vulnerabilities",
} | ABILITY_BY_NAME

# The titles that mean each standard one, in the words above, which may come in any order.
_TITLES = {
    "ac": ("ac", "ac total", "ac base", "ac normal"),
    "ac note": ("ac desc", "ac type", "ac source", "ac from", "armor desc", "armor type"),
    "touch": ("touch", "ac touch"),
    "flat-footed": ("flatfooted", "ac flatfooted", "ac flat"),
    "hp": ("hp", "hp total", "hp base"),
    "hit dice": ("hd", "hit dice", "hp dice", "hp roll", "hp formula", "hp hit dice", "hit dice formula"),
    "initiative": ("initiative", "initiative bonus", "initiative total"),
    "cr": ("cr total", "cr rating"),
    "size": ("creature size", "monster size", "size category"),
    "type": ("creature type", "monster type"),
    "subtype": ("subtypes", "creature subtype", "monster subtype"),
    "alignment": ("align",),
    "melee": ("melee attack", "melee attacks"),
    "ranged": ("ranged attack", "ranged attacks"),
    "trait": ("special traits", "special trait"),
    "resistances": ("damage resist", "damage resists", "damage resistance", "damage resistances"),
    "immunities": ("damage immune", "damage immunity", "damage immunities"),
    "vulnerabilities": ("vulnerabilities", "damage vulnerabilities", "damage vulnerability"),
    "source": ("source book", "sourcebook"),
    "to hit": ("to hit bonus", "hit bonus", "attack bonus", "attack to hit", "attack roll"),
    "damage": ("damage", "damage dice", "damage roll", "damage formula"),
    "damage type": ("damage type",),
    "attack name": ("attack name", "weapon name"),
    "attack damage": ("attack damage", "attack damage dice"),
    "attack type": ("attack damage type",),
}
# The key of a numbered attack for each standard title, as in "Attack 2 To Hit".
_ATTACK_KEYS = {"to hit": "bonus", "attack damage": "damage", "attack type": "type", "attack name": "name"}


def words_of(title: str) -> list[str]:
    """The words and numbers of a title, in lower case, however they are joined."""
    return [word.lower() for word in _WORD.findall(title)]


@lru_cache(maxsize=2048)
def standard_title(title: str) -> str:
    """The usual title for what this one means: "hit dice" for "hpDice". An unknown title stays as it is."""
    words = words_of(title)
    numbers = [word for word in words if word.isdigit()]
    phrase = f" {' '.join(word for word in words if word not in numbers)} "
    for other, usual in _SAME.items():
        phrase = phrase.replace(f" {other} ", f" {usual} ")
    standard = _STANDARD.get(_in_any_order(phrase)) or _RUN_TOGETHER.get("".join(words), "")
    if not numbers:
        return standard or title
    if standard in _ATTACK_KEYS and "attack" in phrase:
        return f"attack {numbers[0]} {_ATTACK_KEYS[standard]}"
    return title


def _in_any_order(phrase: str) -> tuple[str, ...]:
    return tuple(sorted(phrase.split()))


def _all_titles() -> dict[str, tuple[str, ...]]:
    """The titles above, and those of the scores and saves. "Str Mod" is neither."""
    titles = dict(_TITLES)
    for ability in ABILITIES:
        titles[ability] = (f"{ability} score", f"{ability} ability score", f"{ability} total")
        titles[f"{ability} save"] = (f"{ability} save", f"{ability} save bonus", f"{ability} st")
    for save in ("fort", "ref", "will"):
        titles[f"{save} save"] = (f"{save} save", f"{save} save bonus", f"{save} bonus", f"{save} total")
    return titles


def _indexes() -> tuple[dict[tuple[str, ...], str], dict[str, str]]:
    """The standard titles by the words of each spelling, and by its letters, as in "HPDICE" or "maxhp"."""
    by_words = {}
    by_letters = {}
    for standard, spellings in _all_titles().items():
        for spelling in spellings:
            by_words[_in_any_order(spelling)] = standard
            forms = [spelling]
            for other, usual in _SAME.items():
                forms += [
                    f" {form} ".replace(f" {usual} ", f" {other} ") for form in forms if usual in form.split()
                ]
            for form in forms:
                by_letters["".join(form.split())] = standard
                by_letters["".join(reversed(form.split()))] = standard
    return by_words, by_letters


_STANDARD, _RUN_TOGETHER = _indexes()
