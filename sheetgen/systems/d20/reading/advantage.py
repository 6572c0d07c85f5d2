"""Reading damage that needs advantage, such as a Sneak Attack. Any in doubt stays named as left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.dice.notation import parse_or_none
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import SNEAK_ATTACK, AdvantageDamage, Attack, Damage, NamedRoutine
from sheetgen.systems.d20.combatant import Action, Monster
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.d20.vocabulary import FIFTH_DAMAGE_TYPES
from sheetgen.systems.entries import Feature
from sheetgen.systems.prose.text import plain

# "7 (2d6) damage" or "1d4 slashing damage"
_AMOUNT = (
    r"(?:[0-9]{1,3} \()?(?P<dice>[0-9]{1,2}d[0-9]{1,2}(?: ?[+-] ?[0-9]{1,2})?)\)? "
    rf"(?:(?P<type>{'|'.join(FIFTH_DAMAGE_TYPES)}) )?damage"
)
# "advantage on the attack roll"
_ADVANTAGE = r"advantage(?: on (?:the|its|that|this) (?:attack roll|attack|roll))?"
# "if the attack roll had advantage", or "when the chimera has advantage on the attack roll"
_IF_ADVANTAGE = (
    r"(?:if|when) (?:it|he|she|the (?!target|creature)[a-z'’-]{1,20}(?: (?!and|or)[a-z'’-]{1,20}){0,2}) "
    rf"(?:had|has|(?:was|is) made with) {_ADVANTAGE}"
)
_IN_AN_ATTACK = (
    # "plus 2 (1d4) slashing damage if the attack roll had advantage."
    regex(rf"damage[,—-]? ?(?P<joint>plus|or) (?:an extra )?{_AMOUNT} {_IF_ADVANTAGE}(?:\.|$|, and )"),
    # "If it had advantage, the target takes an extra 2 (1d4) damage."
    regex(
        rf"\. {_IF_ADVANTAGE}, (?:it|the target|the attack) (?:takes|deals) "
        rf"an (?P<joint>extra|additional) {_AMOUNT}(?:\.|$)"
    ),
)
# "The spy deals an extra 7 (2d6) damage when it hits with a weapon and has advantage, or when ..."
_IN_A_TRAIT = regex(
    r"(?:once [a-z ]{1,25} (?:turns?|round),? )?(?:(?!(?:if|when|while|in|against) )[a-z'’-]{1,20} ){1,6}"
    rf"(?:deals?|does) an (?:extra|additional) {_AMOUNT},? (?P<when>[a-z ,'’-]{{1,120}}?) {_ADVANTAGE}"
    r"(?:,? or (?:if|when) (?:[^.]|(?<=ft)\.){1,300})?\.?"
)
# The words of "when it hits a target with a weapon attack and has", which ask for nothing more
_PLAIN_WORDS = frozenset(
    (
        *("when", "if", "while", "it", "he", "she", "its", "hits", "a", "an", "the", "one", "to", "target"),
        *("creature", "with", "weapon", "attack", "attacks", "roll", "and", "or", "that", "has", "had"),
        *("melee", "ranged", "made"),
    )
)
# "(1/turn)" or "once on each of its turns"
_ONCE = regex(r"\b1 ?/ ?(?:turn|round)\b|\bonce [a-z ]{1,25} (?:turns?|round)\b")
# "This works only once per turn.", as the last sentence
_ONCE_AT_THE_END = regex(r"(?<=\.) [a-z ]{1,60} once (?:per|a|each) (?:turn|round)\.$")
# "sneak attack +2d6" or "sneak attack (+2d6)", as a whole item of a list
_SNEAK_ATTACK = regex(
    r"(?:^|[,;] ?)sneak attack "
    r"(?:\+?(?P<bare>[0-9]{1,2}d[0-9]{1,2})|\(\+?(?P<bracketed>[0-9]{1,2}d[0-9]{1,2})\))(?:[,;]|\.?$)"
)
# "claw", of "claws"
_WORD = regex(r"([a-z'’]+?)s?\b")


def with_advantage_damage(monster: Monster) -> Monster:
    """The monster, with each routine told what it deals besides with advantage, or to a foe off guard."""
    if not monster.ruleset.has_advantage:
        return _with_sneak_attack(monster)
    extras: list[AdvantageDamage] = []
    for action in monster.actions:
        extras += _of_an_action(action)
    attacks = [attack for attack, _ in monster.attacks if attack.damage]
    for trait in monster.entry.trait:
        extras += _of_a_trait(trait, attacks, monster.name)
    if not extras:
        return monster
    return replace(monster, routines=tuple(_with_extras(routine, extras) for routine in monster.routines))


def _with_sneak_attack(monster: Monster) -> Monster:
    """Pathfinder's adds its dice to every hit, and a critical does not multiply them."""
    found = _SNEAK_ATTACK.search(plain(monster.entry.special_attacks).lower())
    if not found or not (dice := parse_or_none(found["bare"] or found["bracketed"])):
        return monster
    names = tuple(attack.name for attack, _ in monster.attacks if attack.damage)
    extras = [AdvantageDamage(SNEAK_ATTACK, Damage(dice, extra=True), names)]
    return replace(monster, routines=tuple(_with_extras(routine, extras) for routine in monster.routines))


def _with_extras(routine: NamedRoutine, extras: Sequence[AdvantageDamage]) -> NamedRoutine:
    names = {attack.name for attack in routine.attacks}
    own = [extra for extra in extras if names.intersection(extra.attack_names)]
    on_every_hit = [extra for extra in own if not extra.is_once_a_turn]
    # The odds follow one thing that happens once in a round, and a rend is such a thing.
    once = [extra for extra in own if extra.is_once_a_turn and not routine.rend]
    return replace(routine, advantage_damage=(*on_every_hit, *once[:1]))


def _of_an_action(action: Action) -> Iterator[AdvantageDamage]:
    if "dvantage" not in action.text or len(set(action.attacks)) != 1 or not action.attacks[0].damage:
        return
    attack = action.attacks[0]
    text = plain(action.text).lower()
    found = _IN_AN_ATTACK[0].search(text) or _IN_AN_ATTACK[1].search(text)
    if not found or not (damage := _damage(found)):
        return
    is_instead = found["joint"] == "or"
    name = f"conditional {damage.dice}" if is_instead else f"{damage.dice} {damage.type or 'damage'}"
    # The same dice under some other condition would be left out under the same name.
    uncounted = text.count(found["dice"]) - sum(part.dice == damage.dice for part in attack.damage)
    is_clear = uncounted == 1 and not _ONCE.search(text) and not (is_instead and len(attack.damage) > 1)
    if is_clear and name in attack.left_out:
        yield AdvantageDamage(name, damage, (attack.name,), is_instead=is_instead)


def _of_a_trait(trait: Feature, attacks: Sequence[Attack], creature_name: str) -> Iterator[AdvantageDamage]:
    if "dvantage" not in trait.text:
        return
    title = plain(trait.name)
    text = plain(trait.text).lower()
    found = _IN_A_TRAIT.fullmatch(_ONCE_AT_THE_END.sub("", text))
    has_other_limit = "(" in title and not _ONCE.search(title.lower())
    if not found or has_other_limit or not (damage := _damage(found)):
        return
    name = bare(title)
    # The ledger has named the trait under each attack that it may go with.
    able = [
        attack for attack in attacks if name in attack.left_out and _is_of_the_kind(attack, found["when"])
    ]
    further_words = _stems(found["when"]) - _stems(" ".join(_PLAIN_WORDS)) - _stems(creature_name)
    if further_words:
        able = [attack for attack in able if _stems(attack.name) <= further_words]
    if able and further_words <= _stems(" ".join(attack.name for attack in able)):
        is_once = bool(_ONCE.search(f"{title.lower()} {text}"))
        yield AdvantageDamage(name, damage, tuple(attack.name for attack in able), is_once_a_turn=is_once)


def _is_of_the_kind(attack: Attack, words: str) -> bool:
    """Whether it is the weapon, melee or ranged attack that the words ask for."""
    if attack.is_spell and "weapon" in words:
        return False
    return ("melee" in words) == ("ranged" in words) or attack.ranged == ("ranged" in words)


def _stems(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _damage(found: re.Match[str]) -> Damage | None:
    dice = parse_or_none(found["dice"])
    return Damage(dice, found["type"] or "") if dice else None
