"""The ways in which stat blocks spell the name of one spell."""

from sheetgen.file_names import without_accents
from sheetgen.regexes import regex

# The books print both "greater dispel magic" and "dispel magic, greater".
_GRADES = ("communal", "greater", "lesser", "major", "mass", "minor")
_NUMERALS = {
    "1": "i",
    "2": "ii",
    "3": "iii",
    "4": "iv",
    "5": "v",
    "6": "vi",
    "7": "vii",
    "8": "viii",
    "9": "ix",
}
# "dispel" and "magic", of "dispel magic"
_WORD = regex(r"[^\W_]+")
# "Tasha's ", of "Tasha's hideous laughter"
_OWNER = regex(r"\w+['’]s? ")
# The SRDs print these without the name of the wizard who made them.
_WITHOUT_OWNER = {"hand": "arcane hand", "sword": "arcane sword", "magic aura": "arcanist's magic aura"}
# Names from earlier editions, which later books still use.
_OTHER_NAMES = {
    "create water": "create or destroy water",
    "detect lies": "discern lies",
    "mass enlarge": "mass enlarge person",
    "mirage arcana": "mirage arcane",
}
# "blindness/deafness" or "enlarge/reduce", which a list may name by one half
_PAIR = regex(r"(\w+)/(\w+)")


def name_key(name: str) -> str:
    """What all the spellings of a name share."""
    words = _WORD.findall(without_accents(name).casefold().replace("'", "").replace("’", ""))
    grades = sorted(word for word in words if word in _GRADES)
    others = [_NUMERALS.get(word, word) for word in words if word not in _GRADES]
    return "".join(others + grades)


def keys_to_try(listed: str) -> list[str]:
    """The keys of the spells that a listed name may mean, the likeliest first."""
    keys = [name_key(listed)]
    if other_name := _OTHER_NAMES.get(listed.lower()):
        keys.append(name_key(other_name))
    if owner := _OWNER.match(listed):
        rest = listed[owner.end() :]
        keys.append(name_key(_WITHOUT_OWNER.get(rest.lower(), rest)))
    return keys


def other_keys(name: str) -> list[str]:
    """The keys of the other names that lists give a spell, such as "blindness" for Blindness/Deafness."""
    if pair := _PAIR.fullmatch(name):
        return [name_key(pair[1]), name_key(pair[2]), name_key(f"{pair[2]}/{pair[1]}")]
    return []
