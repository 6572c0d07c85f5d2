"""The Strikes of a pf2e NPC as printed lines. Each is an item of type `melee`, the ranged ones too."""

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.second.common import (
    bonus_at,
    items_of,
    note_unread,
    traits_of,
    value_of,
    words,
)
from sheetgen.importers.formats.foundry.second.macros import Expander
from sheetgen.importers.markup import one_line
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_CARRIED = ("attackEffects", "bonus", "damageRolls", "description", "range", "traits", "weaponType", "slug")
_DISTANCE = regex(r"(reach|thrown|volley|scatter|range|range-increment)-\d{1,4}")  # "reach-10"
_NOT_IN_SLUG = regex(r"[^a-z0-9]+")  # The " (" of "Venom (Young)"


def trait_words(slug: str) -> str:
    """A weapon's trait as printed: "reach 10 feet", "deadly d10" or "versatile S"."""
    if _DISTANCE.fullmatch(slug):
        return f"{words(slug)} feet"
    if slug in ("versatile-b", "versatile-p", "versatile-s"):
        return f"versatile {slug[-1].upper()}"
    return words(slug)


def put_strikes(creature: ImportedCreature, actor: Fields, expander: Expander) -> None:
    """Adds a line for each Strike. Any note on one becomes a trait of its name."""
    names = {}
    for item in items_of(actor, "consumable", "action"):
        names[_slug(item.text("name"))] = names[item.system.text("slug")] = item.text("name")
    for item in items_of(actor, "melee"):
        name, strike = item.text("name"), item.system
        note_unread(creature, item, _CARRIED)
        traits = _traits(strike)
        is_ranged = value_of(strike, "weaponType") == "ranged" or any(
            trait.startswith(("range ", "thrown ")) for trait in traits
        )
        bonus = bonus_at(strike, "bonus.value")
        if not bonus:
            creature.warnings.append(f"its Strike {quoted(name)} has no attack bonus. Type it in.")
        head = with_note(join_filled(" ", [name.lower(), bonus]), ", ".join(traits))
        damage = _damage(strike)
        riders = [names.get(slug) or words(slug).title() for slug in strike.texts("attackEffects.value")]
        harm = join_filled(" plus ", [*damage, *riders, strike.text("attackEffects.custom")])
        if harm:
            harm = f"Damage {harm}" if damage else f"Effect {harm}"
        creature.add_to_list("ranged" if is_ranged else "melee", join_filled(", ", [head, harm]))
        note = expander.expand(strike.text("description.value"), name)
        if one_line(note):
            creature.add_feature("trait", name, note)


def _slug(name: str) -> str:
    return _NOT_IN_SLUG.sub("-", name.lower().replace("'", "").replace("’", "")).strip("-")


def _traits(strike: Fields) -> list[str]:
    slugs = traits_of(strike)
    if not any(slug.startswith(("range-", "thrown-")) for slug in slugs):
        if increment := strike.number("range.increment"):
            slugs.append(f"range-increment-{increment}")
        elif farthest := strike.number("range.max"):
            slugs.append(f"range-{farthest}")
    return sorted(map(trait_words, slugs))


def _is_extra(roll: Fields) -> tuple[bool, bool]:
    return bool(roll.text("category")), roll.text("damageType") not in ("bludgeoning", "piercing", "slashing")


def _damage(strike: Fields) -> list[str]:
    """Each part, such as "1d6 persistent fire". The weapon's own dice come first, as traits change those."""
    rolls = [roll for roll in strike.children("damageRolls") if roll.text("damage") not in ("", "0")]
    parts = []
    for roll in sorted(rolls, key=_is_extra):
        kind, category = words(roll.text("damageType")), roll.text("category")
        if kind == "bleed" or category == "persistent":
            kind = f"persistent {kind}"
        elif category:
            kind = category if category == "precision" else f"{kind} {category}"
        parts.append(join_filled(" ", [roll.text("damage").replace(" ", ""), kind]))
    return parts
