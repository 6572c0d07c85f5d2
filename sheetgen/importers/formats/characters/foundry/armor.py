"""A Foundry character's AC, worked out as Foundry does by its `calc` mode."""

import re

from sheetgen.importers.formats.characters.foundry.actor import (
    CharacterActor,
    changes_of,
    enchanted,
    magic_works,
)
from sheetgen.importers.formats.characters.sheet import Working, total
from sheetgen.importers.formats.foundry.fifth_rules import BODY_ARMOR, UNARMORED
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_AC = "system.attributes.ac"
_PROMISES_AC = regex(
    r"bonus to (?:your )?(?:AC|Armor Class)\b|your (?:base )?(?:AC|Armor Class) (?:equals|is)\b", re.I
)  # "+1 bonus to AC"


def work_out_ac(actor: CharacterActor) -> None:
    """Sets the character's AC, armor and shield."""
    character = actor.character
    suit, shield = _worn(actor, BODY_ARMOR), _worn(actor, ("shield",))
    character.armor = text_at(suit, "system.type.value").replace("natural", "")
    character.has_shield = shield is not None
    mode, flat = actor.text(f"{_AC}.calc") or "default", actor.number(f"{_AC}.flat")
    bonuses = actor.terms(f"{_AC}.bonus", "AC")
    if mode == "flat" and flat is not None:
        character.ac = [("set by hand to", flat)]
        return
    character.ac = _base(actor, mode, flat, suit) + ([_piece(shield, actor)] if shield else []) + bonuses
    if (least := actor.number(f"{_AC}.min") or 0) > total(character.ac):
        character.ac = [("at least", least)]
    _warn_of_other_armor(actor, suit, shield)
    _warn_of_bare_text(actor, mode)


def _worn(actor: CharacterActor, types: tuple[str, ...]) -> object:
    """The first equipped item of any of the types, or None."""
    equipped = [item for item in actor.of_type("equipment") if at(item, "system.equipped")]
    return next((item for item in equipped if text_at(item, "system.type.value") in types), None)


def _warn_of_other_armor(actor: CharacterActor, suit: object, shield: object) -> None:
    """Names what is equipped and has an AC, but is a second suit or shield, or of no known type."""
    for item in actor.items:
        is_counted = item is suit or item is shield
        if at(item, "system.equipped") and number_at(item, "system.armor.value") and not is_counted:
            actor.character.doubt("AC", f"{quoted(text_at(item, 'name'))}, though it is equipped")


def _piece(item: object, actor: CharacterActor) -> tuple[str, int]:
    name, plus = enchanted(item, actor.character)
    amount = number_at(item, "system.armor.value")
    if amount is None:
        actor.character.doubt("AC", f"{quoted(name)}, which has no AC")
        amount = 0 if text_at(item, "system.type.value") == "shield" else 10
    return name.lower().partition("+")[0].strip(", ") or "armor", amount + plus


def _base(actor: CharacterActor, mode: str, flat: int | None, suit: object) -> Working:
    character = actor.character
    if mode == "natural" and flat is not None:
        return [("natural armor", flat)]
    if mode in UNARMORED:
        name, base, abilities = UNARMORED[mode]
        return [(name, base), *((ability.title(), character.modifier(ability)) for ability in abilities)]

    armor = _piece(suit, actor) if suit else ("unarmored", 10)
    dex, cap = character.modifier("dex"), number_at(suit, "system.armor.dex")
    dex = 0 if character.armor == "heavy" else min(dex, dex if cap is None else cap)
    if mode == "custom":
        formula = actor.text(f"{_AC}.formula")
        amount = actor.constant(formula, {"attributes.ac.armor": armor[1], "attributes.ac.dex": dex})
        if formula and amount is not None:
            return [("custom formula", amount)]
        character.doubt("AC", f"the formula {quoted(formula)}")
    elif mode != "default":
        character.doubt("AC", f"the calculation {quoted(mode)}")
    return [armor, ("Dex", dex)]


def _warn_of_bare_text(actor: CharacterActor, mode: str) -> None:
    """Names features and items whose text speaks of AC, and which have no effect in force to match."""
    in_force = {change.source for change in actor.changes if change.key.startswith(_AC)}
    for item in actor.items:
        is_in_use = at(item, "type") == "feat" or (at(item, "system.equipped") and magic_works(item))
        promise = _PROMISES_AC.search(text_at(item, "system.description.value"))
        if not is_in_use or not promise or enchanted(item, actor.character)[1]:
            continue
        sets_base = not promise[0].lower().startswith("bonus")
        if sets_base and (mode != "default" or actor.character.armor):
            continue
        sources = {change.source for effect in items_at(item, "effects") for change in changes_of(effect)}
        if sources.isdisjoint(in_force):
            actor.character.doubt("AC", f"{quoted(text_at(item, 'name'))}, whose text speaks of AC")
