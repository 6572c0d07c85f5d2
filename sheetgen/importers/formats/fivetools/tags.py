"""The tags inside 5etools' text, such as {@hit 9} and {@spell fog cloud|phb}."""

from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import NAME_OF_ABILITY
from sheetgen.importers.record import as_bonus
from sheetgen.regexes import regex

_INNERMOST_TAG = regex(r"\{@(\w{1,40}) ?([^{}]*)\}")  # "{@damage 2d6 + 3}"
_DEEPEST_TAG = 10

_FIXED_TEXTS = {
    "h": "*Hit:* ",
    "m": "*Miss:* ",
    "hom": "*Hit or Miss:* ",
    "actSaveSuccess": "*Success:*",
    "actSaveSuccessOrFail": "*Failure or Success:*",
    "actTrigger": "*Trigger:*",
    "actResponse": "*Response:*",
}
_DEFAULT_TEXTS = {
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
    "coinflip": "flip a coin",
}
_EMPHASIS = {"b": "**", "bold": "**", "i": "*", "italic": "*", "note": "*"}
# Which of a tag's parts, between bars and counted from 0, is the text to show in place of the first.
_USUAL_SHOWN_PART = 2
_SHOWN_PART = (
    dict.fromkeys(["dice", "damage", "autodice", "d20", "hit", "dc", "chance", "initiative"], 1)
    | dict.fromkeys(["filter", "link", "5etools", "book", "adventure", "footnote", "color", "highlight"], 0)
    | dict.fromkeys(["help", "tip", "area", "style", "font", "loader", "homebrew"], 0)
    | {"deity": 3, "card": 3, "quickref": 4, "subclass": 4, "classFeature": 5, "subclassFeature": 7}
)
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
_ATTACK_RANGES = {"m": "Melee", "r": "Ranged"}
_ATTACK_MEANS = {"w": "Weapon", "s": "Spell", "p": "Power"}


def expand_tags(text: str) -> str:
    """Replaces each tag with the words that 5etools shows for it, from the inside out."""
    for _ in range(_DEEPEST_TAG):
        text, count = _INNERMOST_TAG.subn(lambda found: _tag_text(found[1], found[2].split("|")), text)
        if not count:
            break
    return text


def attack_kind(codes: str) -> str:
    """The words for an attack's codes: "mw,rw" is "Melee or Ranged Weapon"."""
    ranges = [word for letter, word in _ATTACK_RANGES.items() if letter in codes]
    means = [word for letter, word in _ATTACK_MEANS.items() if letter in codes]
    return f"{' or '.join(ranges)} {' or '.join(means)}".strip()


def _tag_text(name: str, parts: list[str]) -> str:
    first = parts[0].strip()
    if name in _FIXED_TEXTS:
        return _FIXED_TEXTS[name]
    if name in _EMPHASIS:
        return f"{_EMPHASIS[name]}{first}{_EMPHASIS[name]}"
    if label := _action_label(name, first):
        return f"*{label}:*"

    shown = _shown_part(name, parts)
    match name:
        case "recharge":
            return f"({fifth.recharge(first)})"
        case "dc":
            return f"DC {shown or first}"
        case "chance":
            return shown or f"{first} percent"
        case "hit" | "d20" | "initiative":
            return shown or as_bonus(first)
        case "skillCheck" | "savingThrow":
            _skill, _, bonus = first.rpartition(" ")
            return as_bonus(bonus)
        case _:
            return shown or first or _DEFAULT_TEXTS.get(name, "")


def _action_label(name: str, value: str) -> str | None:
    """The words of a tag that starts a part of an action, such as "Dexterity Saving Throw"."""
    match name:
        case "atk":
            return f"{attack_kind(value)} Attack"
        case "atkr":
            return f"{attack_kind(value)} Attack Roll"
        case "actSave":
            return f"{NAME_OF_ABILITY.get(value, value).title()} Saving Throw"
        case "actSaveFail":
            return f"{_ORDINALS.get(value, '')}Failure"
        case "actSaveFailBy":
            return f"Failure by {value} or More"
        case _:
            return None


def _shown_part(name: str, parts: list[str]) -> str:
    index = _SHOWN_PART.get(name, _USUAL_SHOWN_PART)
    if index < len(parts):
        return parts[index]
    return ""
