"""A character of Foundry's pf2e system. The file has choices and no totals, so each is worked out."""

from sheetgen.importers.contract import JsonDialect
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.characters.second.sheet import CharacterSheet
from sheetgen.importers.formats.characters.second.weapons import RUNE_DAMAGE, Weapon
from sheetgen.importers.formats.characters.sheet import check_count, check_size, mark_partial
from sheetgen.importers.formats.foundry.fields import Fields, open_document
from sheetgen.importers.formats.foundry.games import is_second
from sheetgen.importers.formats.foundry.second.common import (
    FORMAT_NAME,
    SAVES,
    items_of,
    needed_number,
    traits_of,
)
from sheetgen.importers.formats.foundry.second.header import GEAR
from sheetgen.importers.formats.foundry.second.rules import Rules, ward_text, with_choices
from sheetgen.importers.record import Record
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_CARRIED = {
    "": ("abilities", "build"),
    "details": ("level", "keyability"),
    "attributes": ("immunities", "weaknesses", "resistances"),
}
_BUILD = ("ancestry", "heritage", "background", "class", "feat", "action", "deity")
_BOOST_LEVELS = (1, 5, 10, 15, 20)
# "system.saves.will.rank", "system.proficiencies.defenses.light.rank" or "flags.pf2e.favoredWeaponRank"
_RANK_PATH = regex(
    r"system\.(?:saves\.|proficiencies\.(?:defenses\.|attacks\.|classDCs\.)?)?([\w-]+)\.rank|flags\.\w+\.(favoredWeaponRank)"
)
_NUMBER_PATHS = (
    "system.abilities",
    "system.build.attributes",
    "system.attributes.ancestryhp",
    "system.attributes.classhp",
)
_STATISTICS = {
    "saving-throw": (*SAVES,),
    "all": (*SAVES, "perception", "ac"),
    **{name: (name,) for name in (*SAVES, "perception", "ac", "hp", "hp-per-level")},
}
"""By a rule's selector, what it changes."""
_UNCOUNTED = ("attack", "attack-roll", "strike-attack-roll", "damage", "strike-damage", "spell-dc", "class")


def read(export: dict[str, object]) -> ImportedCreature:
    """Reads one character."""
    check_size(export)
    document = Record(export)
    actor = open_document(document, _CARRIED)
    check_count(len(actor.children("items")), "items")
    ancestry, its_class = (_only(actor, kind) for kind in ("ancestry", "class"))
    has_modifiers = actor.system.get("build.attributes") or actor.system.get("abilities.str.mod") is not None
    if not has_modifiers or any(
        item.system.get("runes") is None for item in items_of(actor, "armor", "weapon")
    ):
        raise UnreadableError(
            "it is from an older Foundry than I can read. Type its numbers into a [[pc]] entry."
        )
    level = needed_number(actor.system, "details.level.value", "level")
    key_ability = _chosen(its_class.system.child("keyAbility")) or actor.system.text(
        "details.keyability.value"
    )
    active = items_of(actor, *_BUILD) + [item for item in items_of(actor, *GEAR) if _is_in_use(item)]
    sheet = CharacterSheet(
        name=actor.text("name"),
        level=level,
        ancestry=ancestry.text("name"),
        class_name=its_class.text("name"),
        modifiers=_modifiers(actor, level, key_ability, active),
        features={item.text("name").lower() for item in items_of(actor, "feat")},
    )
    armor = next((item.system for item in active if item.text("type") == "armor"), Fields({}))
    rules = Rules(active, level, _options(actor, armor))
    _add_ranks(sheet, actor, its_class, rules)
    _add_bonuses(sheet, rules)
    for weapon in items_of(actor, "weapon"):
        _add_strike(sheet, actor, weapon, rules)
    for key in ("immunities", "weaknesses", "resistances"):
        sheet.entry.add_to_list(key, *map(ward_text, actor.system.children(f"attributes.{key}")))
    rules.put_wards(sheet.entry)

    each_level = (
        needed_number(its_class.system, "hp", "hit points")
        + sheet.modifiers["con"]
        + sheet.bonus("hp-per-level")
    )
    hit_points = needed_number(ancestry.system, "hp", "hit points") + level * each_level + sheet.bonus("hp")
    dcs = [sheet.dc(max(sheet.ranks.get(sheet.class_name.lower(), 0), 1), key_ability)]
    for casting in items_of(actor, "spellcastingEntry"):
        dcs.append(sheet.dc(sheet.ranks["spellcasting"], casting.system.text("ability.value")))
    shield = max((item.system.number("acBonus") for item in items_of(actor, "shield")), default=0)
    sheet.entry.dropped |= document.unread() | mark_partial({"items"}, ("items",))
    return sheet.to_entry(_armor_class(sheet, armor), shield, hit_points, max(dcs))


def _only(actor: Fields, kind: str) -> Fields:
    items = items_of(actor, kind)
    if len(items) != 1:
        raise UnreadableError(f"it must have one {kind}. Finish the character, and export it again.")
    return items[0]


def _is_in_use(item: Fields) -> bool:
    """Whether it is held or worn as it must be, and invested if it needs that."""
    system = item.system
    carried = "held" if system.text("usage.value").startswith("held") else "worn"
    is_in_place = system.text("equipped.carryType") == carried and system.get("equipped.inSlot") is not False
    if item.text("type") == "armor":
        return is_in_place and bool(system.get("equipped.inSlot"))
    return is_in_place and ("invested" not in traits_of(system) or bool(system.get("equipped.invested")))


def _options(actor: Fields, armor: Fields) -> set[str]:
    """What rules may ask of the character, such as "class:cleric" or "feat:toughness"."""
    options = {f"armor:category:{armor.text('category') or 'unarmored'}"}
    if armor.text("category") not in ("", "unarmored"):
        options.add("armor:equipped")
    for item in items_of(actor, *_BUILD):
        kinds = ("feat", "feature") if item.text("type") == "feat" else (item.text("type"),)
        slug = item.system.text("slug") or item.text("name").lower().replace(" ", "-")
        options |= {f"{kind}:{slug}" for kind in kinds}
    return options


def _chosen(choice: Fields) -> str:
    """The ability that was selected, or the only one on offer."""
    offered = choice.texts("value")
    return choice.text("selected") or (offered[0] if len(offered) == 1 else "")


def _modifiers(actor: Fields, level: int, key_ability: str, active: list[Fields]) -> dict[str, int]:
    if actor.system.get("abilities.str.mod") is not None:
        return {
            each: needed_number(actor.system, f"abilities.{each}.mod", each.title()) for each in ABILITIES
        }
    ancestry = _only(actor, "ancestry").system
    boosts, flaws = ancestry.texts("alternateAncestryBoosts"), ancestry.texts("voluntary.flaws")
    if not boosts:
        boosts = [_chosen(boost) for boost in ancestry.children("boosts")]
        flaws += [_chosen(flaw) for flaw in ancestry.children("flaws")]
    boosts += [ancestry.text("voluntary.boost"), key_ability]
    for background in items_of(actor, "background"):
        boosts += [_chosen(boost) for boost in background.system.children("boosts")]
    for reached in _BOOST_LEVELS:
        if reached <= level:
            boosts += actor.system.texts(f"build.attributes.boosts.{reached}")
    apexes = [item.system.text("apex.attribute") for item in active if item.system.get("apex.selected")]

    modifiers = {}
    for ability in ABILITIES:
        steps = boosts.count(ability) - flaws.count(ability)
        # Above +4, it takes two boosts to gain 1.
        modifier = min(steps, 4 + (steps - 4) // 2)
        modifiers[ability] = max(modifier + 1, 4) if ability in apexes[:1] else modifier
    return modifiers


def _add_ranks(sheet: CharacterSheet, actor: Fields, its_class: Fields, rules: Rules) -> None:
    def raise_to(name: str, rank: int) -> None:
        sheet.ranks[name] = max(sheet.ranks.get(name, 0), rank)

    for name in ("perception", "spellcasting"):
        raise_to(name, its_class.system.number(name))
    for group in map(its_class.system.child, ("savingThrows", "defenses", "attacks")):
        for name in group.value.keys() - {"other"}:
            raise_to(name, group.number(name))
    groups = [
        actor.system.child(path) for path in ("saves", "proficiencies.attacks", "proficiencies.defenses")
    ]
    groups += [feat.system.child("subfeatures.proficiencies") for feat in items_of(actor, "feat")]
    for group in groups:
        for name in group.value:
            raise_to(name, group.number(f"{name}.rank"))

    for item, rule in rules.in_force("ActiveEffectLike"):
        path = with_choices(rule.text("path"), item)
        found, rank = _RANK_PATH.fullmatch(path), rules.amount(rule)
        if found and rank is not None and rule.text("mode") in ("upgrade", "override"):
            raise_to(found[1] or found[2], rank)
        elif found or path.startswith(("{", "system.saves", "system.proficiencies", *_NUMBER_PATHS)):
            sheet.doubt("sheet", f"a rule of {quoted(item.text('name'))}")


def _add_bonuses(sheet: CharacterSheet, rules: Rules) -> None:
    for item, rule in rules.in_force("FlatModifier", "DamageDice", "AdjustModifier", "DexterityModifierCap"):
        if "weapon specialization" in item.text("name").lower():
            continue
        amount = rules.amount(rule) if rule.text("key") == "FlatModifier" else None
        for selector in rule.texts("selector") or ["ac"]:
            if amount is not None and selector in _STATISTICS and rule.text("type") != "ability":
                for statistic in _STATISTICS[selector]:
                    sheet.bonuses[statistic].append((rule.text("type") or "untyped", amount))
            elif selector in _STATISTICS or selector in _UNCOUNTED:
                sheet.doubt(selector.replace("-", " "), f"a rule of {quoted(item.text('name'))}")


def _armor_class(sheet: CharacterSheet, armor: Fields) -> int:
    """Also gives the saves their bonus, if the armor is resilient."""
    runes = armor.child("runes") if armor.get("equipped.invested") else Fields({})
    sheet.bonuses["ac"].append(("item", armor.number("acBonus") + runes.number("potency")))
    for save in SAVES:
        sheet.bonuses[save].append(("item", runes.number("resilient")))
    dexterity = min(sheet.modifiers["dex"], armor.number("dexCap", sheet.modifiers["dex"]))
    rank = sheet.ranks.get(armor.text("category") or "unarmored", 0)
    return 10 + dexterity + sheet.proficiency(rank) + sheet.bonus("ac")


def _add_strike(sheet: CharacterSheet, actor: Fields, item: Fields, rules: Rules) -> None:
    system = item.system
    if system.text("equipped.carryType") in ("stowed", "dropped"):
        return
    traits = traits_of(system)
    if not system.text("damage.die") or system.get("damage.persistent") or "consumable" in traits:
        sheet.entry.warnings.append(
            f"I cannot work out its Strike with {quoted(item.text('name'))}. Type it in."
        )
        return
    if system.number("range") and system.text("reload.value") in ("1", "2", "3"):
        traits.append(f"reload-{system.text('reload.value')}")
    weapon = Weapon(system.text("damage.damageType"), tuple(traits), system.number("range"))
    rank = _weapon_rank(sheet, actor, system, rules)
    attack = sheet.attack_bonus(weapon, rank) + max(
        system.number("runes.potency"), system.number("bonus.value")
    )
    count = system.number("damage.dice", 1) + system.number("runes.striking")
    die = system.text("damage.die")
    for trait in traits:
        if trait.startswith("two-hand-") and system.number("equipped.handsHeld") == 2:
            die = trait.removeprefix("two-hand-")
    bonus = sheet.damage_bonus(weapon, rank) + system.number("bonusDamage.value")
    runes = " ".join(system.texts("runes.property")).lower()
    extras = [damage for rune, damage in RUNE_DAMAGE.items() if rune in runes]
    sheet.add_strike(item.text("name"), weapon, attack, (count, die, bonus), extras)


def _weapon_rank(sheet: CharacterSheet, actor: Fields, weapon: Fields, rules: Rules) -> int:
    base = weapon.text("baseItem")
    names = [weapon.text("category"), f"weapon-base-{base}", f"weapon-group-{weapon.text('group')}"]
    if any(base in deity.system.texts("weapons") for deity in items_of(actor, "deity")):
        names.append("favoredWeaponRank")
    ranks = [sheet.ranks.get(name, 0) for name in names]
    facts = {f"item:{key}:{weapon.text(key)}" for key in ("category", "group", "slug")} | {
        f"item:base:{base}"
    }
    facts |= {f"item:trait:{trait}" for trait in traits_of(weapon)}
    facts.add("item:ranged" if weapon.number("range") else "item:melee")
    for item, rule in rules.in_force("MartialProficiency"):
        if rule.get("definition") and rules.holds(rule.get("definition"), item, facts):
            linked = rule.text("sameAs")
            ranks.append(sheet.ranks.get(linked, 0) if linked else rules.amount(rule) or 1)
    return max(ranks)


FORMAT = JsonDialect(
    name=FORMAT_NAME,
    description="Foundry VTT",
    place_in_messages=110,
    recognizes=lambda document: is_second(document, "character"),
    make_reader=lambda _file: read,
)
