"""A character as Pathbuilder 2e's "Export JSON" gives it."""

from dataclasses import replace

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, join_filled
from sheetgen.importers.formats.characters.second.sheet import CharacterSheet
from sheetgen.importers.formats.characters.second.weapons import RUNE_DAMAGE, WEAPONS, Weapon
from sheetgen.importers.formats.characters.sheet import check_count, mark_partial
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.second.common import SAVES, needed_number
from sheetgen.importers.record import Record, as_list, as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form

_READ = (
    *("name", "class", "dualClass", "level", "ancestry", "keyability", "abilities", "acTotal", "weapons"),
    *("languages", "resistances"),
)
_PARTLY_READ = (
    "attributes",
    "proficiencies",
    "specificProficiencies",
    "feats",
    "specials",
    "armor",
    "mods",
    "spellCasters",
)
_RANKS = ("trained", "expert", "master", "legendary")
_STRIKING = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}
_RESILIENT = {"": 0, "resilient": 1, "greaterresilient": 2, "majorresilient": 3}
_DAMAGE_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_DIE = regex(r"d\d{1,2}")  # "d8"
_EXTRA_DAMAGE = regex(r"\+?(\d{1,2}(?:d\d{1,2})? (?!precision)[a-z]+)")  # "1d6 fire"


def _is_build(build: Record) -> bool:
    return build.has("ancestry", "heritage", "keyability") and build.has("proficiencies", "acTotal")


def read(export: Record) -> ImportedCreature:
    """Reads one character, with or without the object around its `build`."""
    export.ignore("success")
    record = export.child("build") if export.has("build") else export
    build = Fields({key: _with_plain_keys(record.get(key)) for key in _READ + _PARTLY_READ})
    check_count(sum(len(as_list(value)) for value in build.value.values()), "feats, features and items")
    feats = [as_text(as_list(feat)[:1]) for feat in as_list(build.get("feats"))]
    scores = {each: needed_number(build, f"abilities.{each}", f"{each.title()} score") for each in ABILITIES}
    sheet = CharacterSheet(
        name=build.text("name"),
        level=needed_number(build, "level", "level"),
        ancestry=build.text("ancestry"),
        class_name=join_filled(" / ", [build.text("class"), build.text("dualClass")]),
        modifiers={ability: (score - 10) // 2 for ability, score in scores.items()},
        features={name.lower() for name in feats + build.texts("specials")},
    )
    for statistic in (*SAVES, "perception"):
        sheet.ranks[statistic] = (
            needed_number(build, f"proficiencies.{statistic}", f"rank in {statistic}") // 2
        )
    _add_bonuses(sheet, build)
    for weapon in build.children("weapons"):
        _add_strike(sheet, build, weapon)
    sheet.entry.add_to_list("resistances", *(each.lower() for each in build.texts("resistances")))
    sheet.entry.put_stat(
        "Languages", ", ".join(each for each in build.texts("languages") if each != "None selected")
    )
    partly_read = {key for key in _PARTLY_READ if build.get(key)}
    sheet.entry.dropped |= mark_partial(partly_read, _PARTLY_READ)
    ac = needed_number(build, "acTotal.acTotal", "AC")
    return sheet.to_entry(ac, _shield(sheet, build), _hit_points(sheet, build), _dc(sheet, build))


def _with_plain_keys(value: object) -> object:
    """Exports that were copied from a web page have stray spaces in their keys."""
    if isinstance(value, dict):
        return {key.strip(): inner for key, inner in value.items()}
    return value


def _worn(build: Fields) -> list[Fields]:
    return [armor for armor in build.children("armor") if armor.get("worn")]


def _add_bonuses(sheet: CharacterSheet, build: Fields) -> None:
    for armor in _worn(build):
        rune = _RESILIENT.get(loose_form(armor.text("res")))
        if rune is None:
            sheet.doubt("bonus to saves", f"the rune {quoted(armor.text('res'))}")
        for save in SAVES:
            sheet.bonuses[save].append(("item", rune or 0))
    for statistic, listed in build.child("mods").value.items():
        if statistic.lower() in sheet.ranks:
            bonuses = Fields(listed)
            for name in bonuses.value:
                # "Item Bonus". The potency of automatic bonus progression takes an item's place.
                kind = name.lower().partition(" ")[0].replace("potency", "item")
                sheet.bonuses[statistic.lower()].append((kind, bonuses.number(name)))


def _shield(sheet: CharacterSheet, build: Fields) -> int:
    bonus = build.number("acTotal.shieldBonus")
    if not bonus and any(armor.text("prof") == "shield" for armor in _worn(build)):
        sheet.doubt("AC", "a raised shield, whose bonus is not in the file")
    return bonus


def _hit_points(sheet: CharacterSheet, build: Fields) -> int:
    once = needed_number(build, "attributes.ancestryhp", "hit points") + build.number("attributes.bonushp")
    each_level = needed_number(build, "attributes.classhp", "hit points") + build.number(
        "attributes.bonushpPerLevel"
    )
    return once + sheet.level * (each_level + sheet.modifiers["con"])


def _dc(sheet: CharacterSheet, build: Fields) -> int:
    """The best of its class DC and its spell DCs."""
    dcs = [sheet.dc(build.number("proficiencies.classDC") // 2, build.text("keyability"))]
    for caster in build.children("spellCasters"):
        dcs.append(sheet.dc(caster.number("proficiency") // 2, caster.text("ability")))
    return max(dcs)


def _add_strike(sheet: CharacterSheet, build: Fields, listed: Fields) -> None:
    name = listed.text("name")
    known = WEAPONS.get(name.lower())
    count = _STRIKING.get(loose_form(listed.text("str")))
    has_totals = bool(listed.text("attack"))
    if not (count and _DIE.fullmatch(listed.text("die")) and (known or has_totals)):
        sheet.entry.warnings.append(f"I cannot work out its Strike with {quoted(name)}. Type it in.")
        return
    if known is None:
        sheet.entry.warnings.append(
            f"the file gives no traits or range for {quoted(name)}, so it is a plain melee Strike. Add them."
        )
    weapon = known or Weapon("")
    if letter := listed.text("damageType"):
        weapon = replace(weapon, damage_type=_DAMAGE_TYPES.get(letter, letter.lower()))
    if listed.get("increasedDice"):
        sheet.doubt(f"damage with {quoted(name)}", "its increased dice")

    if has_totals:
        attack, bonus = listed.number("attack"), listed.number("damageBonus")
    else:
        rank = _weapon_rank(sheet, build, listed)
        attack, bonus = (
            sheet.attack_bonus(weapon, rank) + listed.number("pot"),
            sheet.damage_bonus(weapon, rank),
        )
    sheet.add_strike(name, weapon, attack, (count, listed.text("die"), bonus), _extra_damage(sheet, listed))


def _weapon_rank(sheet: CharacterSheet, build: Fields, listed: Fields) -> int:
    """For older exports, which have no totals."""
    if sheet.class_name in ("Fighter", "Gunslinger") and sheet.level >= 5:
        sheet.doubt("attack bonus", "its class's mastery of one group of weapons")
    ranks = [build.number(f"proficiencies.{listed.text('prof')}") // 2]
    for rank, title in enumerate(_RANKS, 1):
        if listed.text("name") in build.texts(f"specificProficiencies.{title}"):
            ranks.append(rank)
    return max(ranks)


def _extra_damage(sheet: CharacterSheet, listed: Fields) -> list[str]:
    """What every hit adds. Precision damage has a condition, so it is only named."""
    if listed.get("extraDamage") is None:
        runes = " ".join(listed.texts("runes")).lower()
        return [damage for rune, damage in RUNE_DAMAGE.items() if rune in runes]
    extras = []
    for text in listed.texts("extraDamage"):
        if found := _EXTRA_DAMAGE.fullmatch(text.lower()):
            extras.append(found[1])
        else:
            sheet.doubt(f"damage with {quoted(listed.text('name'))}", quoted(text))
    return extras


FORMAT = JsonDialect(
    name="Pathbuilder",
    description="Pathbuilder 2e",
    place_in_messages=110,
    recognizes=lambda export: _is_build(export) or _is_build(Record(export.get("build"))),
    make_reader=read_each_with(read),
)
