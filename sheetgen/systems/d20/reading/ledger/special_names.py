"""What the bare name of a special attack or a defense tells of it, by the rules of Pathfinder."""

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.ledger.abilities import Ability

# These cost no hit points, or are in the numbers of the attack lines already.
_HARMLESS = regex(
    r"(?:improved |greater )?(?:grab|trip|pounce|webs?|frightful presence|distraction|push|pull|attach|entrap"
    r"|disarm|paralysis|paralyzing (?:touch|gaze)|stench|fear(?: aura| cone| gaze)?|fascinat\w+|sleep|slow"
    r"|(?:charming|stunning|unnerving|frightful|confusing|staggering|dazing) (?:gaze|glance)|daze|stun"
    r"|(?:sleep|slow|paralyzing|repulsion) breath|stunning fist|captivating song|dominate|charm|ink cloud"
    r"|rock (?:throwing|catching)|weapon training|powerful blows|ferocity|capsize|corrupt water|fast swallow"
    r"|change (?:shape|size)|create spawn|curse of lycanthropy|blindness|entangle|none|-)"
)
_MELEE = (
    "spellstrike|spell combat|powerful blow(?!s)|destructive smite|elemental fist|arcane pool|challenge"
    "|precise strike|flurry of blows|sacred weapon"
)
_RANGED = "dead shot|up close and deadly"
_ANY = "bane|judge?ments?|studied target|quarry|inspire courage|action surge|sneak attack|divine smite"
_ADDING = regex(rf"\b(?:(?P<melee>{_MELEE})|(?P<ranged>{_RANGED})|{_ANY})\b")
# "fire shield" or "barbed defense", in a list of auras or defenses
_HURTFUL = regex(
    r"\b(?:fire (?:shield|aura)|fiery|flam\w+|burn\w*|heat|cold aura|acid(?:ic)? \w+|caustic|corrosive"
    r"|barb(?:s|ed)|spines|spikes|thorn\w*|quills|death throes|shock\w*|retribut\w+)\b"
)
# "fireball", or a text that opens "As the spell"
_HURTFUL_SPELL = regex(
    r"^as the spell|\b(?:fireball|magic missile|hellish rebuke|lightning bolt|cone of cold|scorching ray"
    r"|burning hands|eldritch blast|chain lightning|finger of death|spiritual weapon|spirit guardians"
    r"|inflict (?:[a-z]+ )?wounds|flame strike|thunderwave|hunter's mark)\b"
)
_WARDING = regex(r"immun|resist|vulnerab|heal|absor|protect|endur|wand|scroll|potion")


def is_harmless_by_name(name: str) -> bool:
    """Whether a special attack or a rider is known to add no damage."""
    return bool(_HARMLESS.fullmatch(name.lower().rstrip(".")))


def is_hurtful_by_name(item: Ability) -> bool:
    """Whether an item of a list of auras or defenses sounds as if it deals damage."""
    name = item.name.lower()
    return bool(_HURTFUL.search(name)) and not _WARDING.search(name)


def is_a_hurtful_spell(ability: Ability) -> bool:
    """Whether an action is told only by pointing to a spell that may deal damage."""
    return bool(_HURTFUL_SPELL.search(ability.name.lower()) or _HURTFUL_SPELL.search(ability.words))


def additions(words: str, attack: Attack) -> list[str]:
    """The names among the words of what adds to the attack, such as "bane" or a bomb's "splash"."""
    if words.startswith("bomb") and "bomb" in attack.name.lower():
        return ["splash"]
    names = []
    for found in _ADDING.finditer(words):
        is_unfit = (found["melee"] and attack.ranged) or (found["ranged"] and not attack.ranged)
        if not is_unfit and found[0] not in attack.name.lower():
            names.append(found[0])
    return names


def adds_by_name(name: str) -> bool:
    """Whether the whole name is that of something that adds to a round."""
    return bool(_ADDING.fullmatch(name.lower()))
