"""An action's name, with every number in it accounted for: "Cutlass (x3)", "2 Claws" or "Stab (+2d6)"."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.d20.reading.wording import read_count
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES

# "2" or "two"
_N = r"(?:[0-9]{1,3}|two|three|four|five|six|seven|eight|nine|ten)"
_TYPE = "|".join(DAMAGE_TYPES)
_UNITS = (
    r"(?:legendary |bonus |sorcery |ki |psi |spell )?(?:actions?|points?|pts?|charges?|uses?|slots?|ap"
    r"|ki|mana)"
    r"|ft|feet|foot|m|lbs?|hand(?:s|ed)?|h|hp|hit points|rounds?|minutes?|hours?|days?|levels?|lvl"
    r"|targets?|creatures?|left|remaining|carried|ammo|(?:or|and) (?:more|fewer|less|higher)"
)
# "Recharge 5-6", "3/Day", "Costs 2 Actions", "3rd-Level", "DC 13", "10 ft.", "+1", or the "2." of "2. Ray"
_IDLE = regex(
    r"\b(?:recharges?|costs?|levels?|lvl|dc|range|reach|cr|tier|phase|stage|mk|ammo"
    r"|reload)[ :]{0,2}(?:on (?:a )?)?"
    r"[0-9][0-9d+/-]{0,9}"
    r"|\b[0-9]{1,3} ?(?:[x×]|times)? ?(?:/|per |a )(?! ?(?:turn|round|action|[0-9])) ?[a-z]"
    r"|\b(?:action|option) #?[0-9]{1,2}(?= ?[-—:.)](?![0-9])|$)"
    r"|\b1 ?(?:/|per )|\b[0-9]{1,2}(?:st|nd|rd|th)\b|\([1-5]-6\)|^[0-9]{1,2}(?:-[0-9]{1,2})?(?:[.:)]| -) "
    rf"|\b[0-9][0-9d/-]{{0,9}} ?(?:{_UNITS})\b"
    rf"|(?<![0-9])(?<![0-9] )\+[1-5]\b(?! (?:damage|dmg|to|vs|against|if|when|(?:{_TYPE})(?: d[am]|\)|$)))",
    re.I,
)
# "x3", "3x", "2 attacks" or "twice", at the end of the name or of a note
_TIMES = regex(
    rf"(?:(?<![a-z])[x×] ?(?P<after>[0-9]{{1,3}})"
    rf"|(?<=[ (])(?P<before>{_N}) ?(?:[x×]|attacks|times)|(?<=[ (])twice)"
    r"(?: ?(?:/|per |a |each )(?:turn|round|action))?(?=[),;]|[.:]?$| \()",
    re.I,
)
# The "2" of "2 Claws" or of "2x Claw", or the "Two" of "Two Claws"
_LEADING = regex(
    r"(?P<before>[0-9]{1,3}(?= ?[x×] )|(?:[0-9]{1,3}|two|three|four)(?= [a-z +0-9-]{1,40}[^su]s(?:$| \()))"
    r"(?: ?[x×])? ",
    re.I,
)
# "(2)" or "[two]"
_BARE = regex(rf"[(\[](?P<before>{_N})[)\]]", re.I)
# "2d6+3", "+5", "3" or "three rays"
_FIGURE = regex(
    r"(?P<dice>(?<![a-z])[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9d]))?)"
    r"|(?P<bonus>(?:\+|(?<!\w)-)[0-9]{1,3}(?![0-9d]))"
    rf"|(?:(?<![\w-])|(?<=x))(?!1\b)[0-9]++|\b(?:twice|thrice|{_N} (?!hands|targets)[a-z]{{2,20}}s)\b",
    re.I,
)
# "3", "two" or "twice". A name with none of these has nothing to account for.
_ANY_NUMBER = regex(rf"[0-9]|\b(?:{_N}|twice|thrice)\b", re.I)
# "Claws and Bite", whose count may be that of one of the two
_JOINED = regex(r",|/| (?:and|or|&|\+) ", re.I)
# "Claw/Claw"
_REPEATED_WORD = regex(r"\b(\w{3,20}) ?[/,&+] ?\1\b", re.I)
# "Javelin", whose number may be how many the creature carries
_CARRIED = regex(
    r"javelin|dagger|dart|axe|hatchet|hammer|spear|harpoon|kni[fv]e|shuriken|star|bomb|flask|vial|grenade"
    r"|\bnet|rock|stone|arrow|bolts|bola|fire\b",
    re.I,
)
_LONGEST_NAME = 200
_MOST_OF_ONE_LIMB = 4
_MOST_LIMBS = 12


@dataclass(frozen=True)
class Title:
    """What a name says. `name` is without its count."""

    name: str
    count: int | None = None
    may_be_stock: bool = False
    """Whether the count, if the attack is shot or thrown, may be how many the creature carries."""
    has_other_number: bool = False
    dice: tuple[str, ...] = ()
    bonuses: tuple[int, ...] = ()

    def figures_missing_from(self, damage: Iterable[Damage], to_hit: Collection[int] = ()) -> list[str]:
        """Names for its dice and bonuses that are not among those of a chart."""
        charted = [str(part.dice) for part in damage]
        missing = [dice for dice in self.dice if dice not in charted]
        missing += [f"{bonus:+}" for bonus in self.bonuses if bonus not in to_hit]
        return [f"the {figure} in its name" for figure in missing]


def read_title(name: str) -> Title:
    """Reads a name in plain text."""
    if len(name) > _LONGEST_NAME:
        return Title(name)
    if not _ANY_NUMBER.search(name):
        return Title(name, has_other_number=bool(_REPEATED_WORD.search(name)))
    rest = _IDLE.sub(lambda idle: "~" * len(idle[0]), name)
    count = None
    may_be_stock = False
    found = _TIMES.search(rest) or _LEADING.match(rest) or _BARE.search(rest)
    if found and _is_sure(found, name):
        count = _count_of(found)
        says_attacks = found[0].lower().endswith(("attacks", "twice", "times", "turn", "round", "action"))
        may_be_stock = found.re.pattern == _BARE.pattern or (bool(_CARRIED.search(name)) and not says_attacks)
        rest = f"{rest[: found.start()]} {rest[found.end() :]}"
        name = f"{name[: found.start()]}{name[found.end() :]}".replace("()", "").strip(" ,:-") or name

    dice = []
    bonuses = []
    has_other_number = bool(found) and count is None
    for figure in _FIGURE.finditer(rest):
        if figure["dice"]:
            dice.append(figure["dice"].replace(" ", "").lower())
        elif figure["bonus"]:
            bonuses.append(int(figure["bonus"]))
        else:
            has_other_number = True
    return Title(name, count, may_be_stock, has_other_number, tuple(dice), tuple(bonuses))


def _count_of(found: re.Match[str]) -> int:
    return read_count(found.groupdict().get("after") or found["before"] or "2")


def _is_sure(found: re.Match[str], name: str) -> bool:
    """Of a count: "Javelin (3)" may be a stock, "Spit (6)" a recharge, and "99 Cuts" only a name."""
    if _JOINED.search(bare(name)):
        return False
    if found.re.pattern == _TIMES.pattern:
        return True
    count = _count_of(found)
    if found.re.pattern == _BARE.pattern and (
        _CARRIED.search(name) or (count > _MOST_OF_ONE_LIMB and not bare(name).endswith("s"))
    ):
        return False
    return count <= _MOST_LIMBS
