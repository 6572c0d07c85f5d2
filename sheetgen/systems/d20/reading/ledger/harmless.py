"""The short list of reasons for which a figure cannot cost a character hit points.

Each rule needs words that say so. A figure that no rule knows is named.
"""

import re
from collections.abc import Collection

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.ledger.abilities import STAT, TRAIT, FigureInSentence
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES

TO_ITSELF = "damage to itself"
TO_AN_OBJECT = "damage to an object"

_TYPE = "|".join(DAMAGE_TYPES)
_SCALED = r"(?:(?:[x×] ?|times |\+ ?)[0-9d,]+\)? )?"
_OBJECT = r"(?:objects?|structures?|weapons?|armor|items?|nets?|web(?:s|bing)?|ropes?|ships?|vessels?|walls?)"
_VICTIM = (
    "creature|target|foe|enemy|victim|opponent|attacker|character|humanoid|anyone|anything|someone|whoever"
    "|host|prey|person|wielder|wearer|rider|caster|intruder|dc"
)

# "fire damage", "points of damage" or "acid"
_OF_DAMAGE = regex(rf"(?:points? of )?(?:(?:[a-z]+ ){{0,2}}(?:damage|dmg)|{_TYPE})\b")
# "rounds", "additional rounds" or "x 10 minutes"
_TIME = regex(
    rf"{_SCALED}(?:(?:additional|more|extra|full|uninterrupted|consecutive) )?"
    r"(?:rounds?|rds?|turns?|seconds?|minutes?|mins?|hours?|hrs?|days?|nights?|weeks?|months?|years?)(?![a-z])"
    r"|of (?:[\w']+ ){1,3}turns"
)
# "feet" or "x 10 ft."
_DISTANCE = regex(rf"{_SCALED}-?(?:feet|foot|ft|miles?|squares?|inch(?:es)?|yards?|pounds|lbs?|gp)\b")
# "hit points" or "temporary hp"
_HIT_POINTS = regex(r"(?:(?:temporary|temp|additional|extra) )?(?:hit points?|hp)\b")
# "it loses", "drains" or "maximum is reduced by"
_LOSING = regex(
    r"\b(?:los(?:es?|ing|s of)|drain(?:s|ing)?|takes?|taking|suffers?|deals?|dealing|costs?|steals?|saps?"
    r"|bleeds?(?: for)?|siphons?|(?:reduced?|drops?|decreases?)\b.{0,40} by)"
    r"(?: (?:an?|another|additional|extra|further|up to|it of|the target of)){0,2}$"
)
# "it regains", "heals the ally for" or "lay on hands"
_HEALING = regex(
    r"\b(?:regain(?:s|ing)?|heal(?:s|ing|ed)?|restor(?:es?|ing)|recovers?|regenerates?|cur(?:es?|ing)|repairs?"
    r"|lay on hands)\b(?: (?!and |but |or |takes? |deals? )[a-z']+){0,4}(?: hit points equal to)?$"
)
# "it gains" or "returns with"
_HAVING = regex(r"\b(?:gains?|gaining|grants?|has|have|with|receives?)(?: [a-z]+){0,2}$")
# "reduces the damage that it takes by"
_WARDING = regex(
    r"\b(?:reduc[a-z]+ (?:the|that|this|any) (?:[a-z']+ )?damage\b[^,]{0,60}"
    r"|damage (?:[a-z]+ takes? |taken )?is reduced) by$|\bsubtracts?$"
)
# "summons" or "magically calls"
_SUMMONING = regex(
    r"\b(?:summon(?:s|ing)?|calls?|conjures?|animates?|creates?|spawns?|produces?|lays?|grows?|attracts?"
    r"|raises?|contains?|carr(?:y|ies)|splits? into|chance of)(?: (?!for\b)[\w'-]+){0,4}$|\bsummon"
)
# "rolls a" or "roll"
_ROLLING = regex(r"(?<!death )\broll(?:s|ing|ed)?(?: an?| the| one)?$")
# "damage" or "takes"
_HURTING = regex(r"\b(?:damage|dmg|takes?|loses?|suffers?|deals?|hit points|hp|attacks)\b")
# "to the check" or "bonus to its saving throw"
_ON_A_CHECK = regex(r"\b(?:checks?|sav(?:es?|ing throws?)|initiative|ac|surge|recharges?|skills?)\b")
# "Strength (Athletics) check"
_CHECK = regex(r"(?:(?!sav)[a-z()]+ ){0,4}check")
# "(included in the attack)", but not "not included"
_INCLUDED = regex(
    r"(?<!not )(?<!n't )\b(?:included|already (?:factored|figured|counted|calculated|added|reflected))\b"
)
# "or more", of "takes 10 damage or more"
_THRESHOLD_AFTER = regex(
    r"(?:(?:points? of )?(?:[a-z]+ )?damage )?or (?:more|less|fewer|higher|greater)\b"
    r"|(?:[a-z]+ ){1,4}(?:in|on|during|from) (?:a single|one) (?:turn|round|attack|hit|blow)"
)
# "at least", "for every" or "after it drains"
_THRESHOLD_BEFORE = regex(
    r"\b(?:at least|(?:more|less|fewer) than|every|each|per|first|threshold(?: of)?|by dealing)$|^dealing$"
    r"|\b(?:after|once|until) (?:it|he|she) (?:drains|has drained)$"
)
# "slashing damage to the net", but not "damage to objects and creatures"
_TO_AN_OBJECT = regex(
    rf"(?:[a-z]+ ){{0,4}}?(?:to|against) (?:(?:the|an?|that|any|unattended|nonmagical) ){{0,2}}"
    rf"(?:{_OBJECT}|itself)\b(?!,? (?:and|or) (?!{_OBJECT}))"
)
# "the weapon", of "and the weapon takes"; "it", of "it also suffers"
_SUBJECT = regex(
    r"(?:^|[,;:] |, and |\b(?:if|when|whenever|then) )"
    r"(?:(?P<pronoun>it|he|she)|(?:the|an?|this) (?P<noun>[\w' -]{1,40}?))"
    r"(?: also| instead| itself)? (?:takes|suffers|loses)(?: an (?:extra|additional))?$"
)
_AN_OBJECT = regex(_OBJECT)
_A_VICTIM = regex(rf"\b(?:{_VICTIM})\b")
# "halfling", of "If a halfling falls in"
_SOMEONE = regex(r"(?:^|[.:] +|\b(?:if|when|whenever) )(?:an?|any|each|all|every)(?: |(?=thing|one))(\w+)")
# "+2 bonus to damage rolls", "+4 damage" or "+1 on attack rolls"
_TO_ATTACKS = regex(
    r"(?:(?:[a-z]+ )?bonus )?(?:(?:to|on) (?:(?!ac |against |saving |saves )[a-z,]+ ){0,4}?)?"
    r"(?:damage|attack(?:s| rolls?| and)?)\b(?! reduction)"
)
# "bonus", "to AC" or "longsword", after "+2"
_OTHER_BONUS = regex(
    r"(?:[a-z]+ ){0,2}(?:bonus|penalty|modifier)|(?:to|on) (?!hit|attack|strike)|%|(?:ac|str|dex|con)\b"
)
# "when it", "a creature that" or "cannot", before "makes an attack"
_SUPPOSING = regex(
    r"\b(?:if|when|whenever|while|after|before|unless|until|who|time|(?:creature|anyone|foe|enemy) that)\b"
    r"(?:(?! can | may )[^,;:])*$"
    r"|\b(?:cannot|can't|not|never|without|instead of|rather than|hands to|this|that|the|by|of|from)$"
)
# "per day", after "three times"
_NO_MORE_ATTACKS = regex(r"(?:per|an?|each) (?:day|week|rest)|between|before|until|of opportunity")
# "that much damage", after "Roll 2d6."
_THE_RESULT = regex(r"\bthat (?:much|many|amount)|damage equal to|\badds? (?:it|the result) to")
# "spellcasting bonus is", before "+5"
_OF_SOMETHING_ELSE = regex(
    r"\b(?:spellcasting|checks?|modifier|maneuver|cmb|concentration|ac)\b[^,;:]{0,20}$"
)
# "2d6", after "damage equal to"
_DICE_NEXT = regex(r"[0-9]+d[0-9]")
# "ogre", of "damage to the ogre"
_DEALT_TO = regex(r"(?:[a-z]+ ){0,3}damage to the (?P<noun>[\w -]{1,40})$")
# "giant", of "If the target is a giant"
_ANOTHER = regex(r"\b(?:an?|another|one|each|any|every)(?= (\w+)(?: (\w+))?)")
_LONGEST_LOOK_BACK = 600
_POINTING_WORDS = ("no", "the", "this", "that", "any", "its")


def why_harmless(setting: FigureInSentence, own_names: Collection[str]) -> str:
    """The reason that a figure cannot change the damage, or nothing. `own_names` are the creature's words."""
    kind = setting.figure.kind
    if kind is FigureKind.DC:
        return _harmless_dc(setting)
    if is_included(setting):
        return "included in the attack"
    if kind is FigureKind.BONUS:
        return _harmless_bonus(setting)
    if kind is FigureKind.COUNT:
        return _harmless_count(setting)
    if kind is FigureKind.DIE:
        return _harmless_die(setting)
    if kind is FigureKind.FLAT and (reason := _harmless_flat(setting)):
        return reason
    if kind is FigureKind.DICE and (reason := _harmless_dice(setting)):
        return reason
    if kind is FigureKind.WORDS and (reason := _harmless_words(setting, own_names)):
        return reason
    if _HEALING.search(setting.before):
        return "healing"
    return why_no_victim(setting, setting.before, own_names)


def why_no_victim(setting: FigureInSentence, before: str, own_names: Collection[str]) -> str:
    """The reason, if damage is to an object or to the creature itself. `before` ends with its verb."""
    if _TO_AN_OBJECT.match(setting.after):
        return TO_AN_OBJECT
    dealt_to = _DEALT_TO.match(setting.after)
    if dealt_to and is_itself(dealt_to["noun"], own_names):
        return TO_ITSELF
    return _harmless_subject(setting, before, own_names)


def is_of_damage(setting: FigureInSentence) -> bool:
    """Whether the words after a figure call it damage."""
    return bool(_OF_DAMAGE.match(setting.after))


def adds_to_attacks(setting: FigureInSentence) -> bool:
    """Whether a bonus is added to attack rolls or to damage."""
    return setting.figure.text.startswith("+") and bool(_TO_ATTACKS.match(setting.after))


def is_included(setting: FigureInSentence) -> bool:
    """Whether the text says that the attacks have it already."""
    if setting.next_sentence.startswith(("this ", "these ", "(")) and _INCLUDED.search(setting.next_sentence):
        return True
    return bool(_INCLUDED.search(setting.after))


def _harmless_dc(setting: FigureInSentence) -> str:
    if "escape" in setting.before[-16:] or _CHECK.match(setting.after):
        return "an escape or a check"
    return ""


def _harmless_bonus(setting: FigureInSentence) -> str:
    if adds_to_attacks(setting) or setting.after.startswith("to hit"):
        return ""
    is_a_penalty = setting.figure.text.startswith("-") and not setting.ability.is_action
    if is_a_penalty or _OTHER_BONUS.match(setting.after) or _OF_SOMETHING_ELSE.search(setting.before):
        return "no bonus to hit or to damage"
    return ""


def _harmless_count(setting: FigureInSentence) -> str:
    is_reuse = setting.figure.text.startswith("uses") and setting.figure.text.endswith("again")
    # "It makes this attack twice" points to the attack, and supposes nothing.
    before = re.sub(r"(?<=\bmake)s? (?:this|the)$", "", setting.before)
    if is_reuse or _SUPPOSING.search(before) or _NO_MORE_ATTACKS.match(setting.after):
        return "no further attack"
    return ""


def _harmless_die(setting: FigureInSentence) -> str:
    words = f"{setting.before} {setting.figure.text}"
    if words.endswith(("hit die", "hit dice")):
        return "Hit Dice"
    is_more = words.split()[-2:-1] in (["extra"], ["additional"], ["more"])
    if "damage" in words or "damage" in setting.after or is_more:
        return ""
    return "a roll that is not for damage"


def _harmless_flat(setting: FigureInSentence) -> str:
    if _THRESHOLD_AFTER.match(setting.after) or _THRESHOLD_BEFORE.search(setting.before):
        return "a threshold"
    if setting.figure.text == "0":
        return "a threshold"
    if _HIT_POINTS.match(setting.after) and not _LOSING.search(setting.before):
        return "hit points that are not lost"
    return ""


def _harmless_dice(setting: FigureInSentence) -> str:
    before, after = setting.before, setting.after
    if _TIME.match(after):
        return "a duration"
    if _DISTANCE.match(after):
        return "a distance or a measure"
    if _WARDING.search(before):
        return "damage that is prevented"
    if is_of_damage(setting) or _LOSING.search(before):
        return ""
    if _HIT_POINTS.match(after) and (after.startswith("temp") or _HAVING.search(before)):
        return "hit points that are gained"
    return _harmless_roll(setting)


def _harmless_roll(setting: FigureInSentence) -> str:
    """The reason, for dice that no word calls damage."""
    before, after = setting.before, setting.after
    if _THE_RESULT.search(after) or _THE_RESULT.search(setting.next_sentence):
        return ""
    if setting.figure.text.removeprefix("1") in ("d20", "d100", "d%") or after.startswith("to determine"):
        return "a roll that is not for damage"
    if _HURTING.search(after):
        return ""
    if before.endswith(("recharge", "recharges")):
        return "a recharge"
    if _SUMMONING.search(before) and after[:1].isalpha() and not _HURTING.search(before):
        return "a number of creatures or things"
    if _ROLLING.search(before) and "damage" not in before:
        return "a roll that is not for damage"
    is_added = before.endswith(("+", "add", "adds", "add a", "adds a"))
    if is_added and _ON_A_CHECK.search(setting.sentence) and "damage" not in before:
        return "a roll that is not for damage"
    return ""


def _harmless_words(setting: FigureInSentence, own_names: Collection[str]) -> str:
    """Damage in words is judged by its verb, which may be the figure's own first word."""
    verb = setting.figure.text.split()[0]
    if setting.figure.text.endswith("equal to") and _DICE_NEXT.match(setting.after):
        return "its dice follow"
    last_word = setting.before.rpartition(" ")[2]
    has_a_number = last_word.rstrip(")")[-1:].isdigit()
    if verb in ("extra", "additional", "maximum") and (last_word in _POINTING_WORDS or has_a_number):
        return "speaks of other damage"
    return _harmless_subject(setting, f"{setting.before} {verb}", own_names)


def is_itself(noun: str, own_names: Collection[str]) -> bool:
    """Whether a noun, such as "old troll", is made of the words of the creature's name."""
    return all(word in own_names for word in noun.replace("-", " ").split()) and not _A_VICTIM.search(noun)


def _speaks_of_its_like(setting: FigureInSentence, own_names: Collection[str]) -> bool:
    """Whether a text has told of another by the creature's own name, as a giant slayer's does of a giant."""
    start = max(setting.ability.start, setting.figure.start - _LONGEST_LOOK_BACK)
    # A text that opens "A troll can" is about the creature itself.
    for words in _ANOTHER.findall(setting.ability.text, start + 1, setting.figure.start):
        if any(word in own_names for word in words):
            return True
    return False


def _harmless_subject(setting: FigureInSentence, before: str, own_names: Collection[str]) -> str:
    """The reason, if what takes the damage is an object or the creature itself."""
    subject = _SUBJECT.search(before)
    if not subject:
        return ""
    if subject["noun"]:
        if _AN_OBJECT.fullmatch(subject["noun"]):
            return TO_AN_OBJECT
        if is_itself(subject["noun"], own_names) and not (
            setting.ability.is_action and _speaks_of_its_like(setting, own_names)
        ):
            return TO_ITSELF
        return ""
    # "It" is the creature only in a trait that has spoken of no one else.
    ability = setting.ability
    if ability.source in (TRAIT, STAT) and setting.figure.start - ability.start < _LONGEST_LOOK_BACK:
        earlier = ability.text[ability.start : setting.figure.start]
        others = [found for found in _SOMEONE.findall(earlier) if found not in own_names]
        if not others and not _A_VICTIM.search(earlier):
            return TO_ITSELF
    return ""
