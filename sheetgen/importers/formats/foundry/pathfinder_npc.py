"""An NPC of Foundry's pf1 system, as its versions of 2021 wrote them."""

import re
from collections import defaultdict
from fractions import Fraction

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import pathfinder
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.foundry.fields import Fields, open_document
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number, read_roll
from sheetgen.importers.formats.foundry.games import is_old_pathfinder_npc
from sheetgen.importers.formats.foundry.pathfinder_attacks import ATTACK_TYPES, put_attacks
from sheetgen.importers.formats.foundry.pathfinder_numbers import NpcTotals
from sheetgen.importers.formats.foundry.pathfinder_spells import put_spells
from sheetgen.importers.formats.foundry.rich_text import plain_html, replace_links
from sheetgen.importers.record import Record, as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_CARRIED = {
    "": ("abilities",),
    "attributes": (
        "naturalAC",
        "hp",
        "speed",
        "spells",
        "sr",
        "init",
        "savingThrows",
        "cmdNotes",
        "saveNotes",
    ),
    "details": ("alignment", "cr", "biography"),
    "traits": ("size", "senses", "dr", "eres", "cres", "di", "dv", "ci", "languages", "regen", "fastHealing"),
}
_WORDS = {"electric": "electricity", "paralyze": "paralysis", "mindAffecting": "mind-affecting effects"}
_LABEL_OF_PREFIX = {
    "Special Attack": "Special Attacks",
    "Special Quality": "SQ",
    "Aura": "Aura",
    "Domains": "Domains",
    "Defensive Ability": "Defensive Abilities",
}
"""The converter that filled the compendium names an item for its line, as in "Aura: Fear"."""
_CONVERTER = "sbc |"
_INLINE_ROLL = regex(r"\[\[(?:/\w+ )?([^\[\]]{1,300})\]\]")  # "[[1d4 + @abilities.con.mod]]"
_ECOLOGY = regex(r"<strong>(\w+)</strong>:([^<]*)")  # "<strong>Treasure</strong>: none"
_WORD_BREAK = regex(r"(?<=[a-z])(?=[A-Z])")  # Between the words of "magicalBeast"
_RATING = regex(r"\d{1,3}(?:\.\d{1,20})?")  # "0.3333"
_FRACTIONS = tuple(Fraction(1, part) for part in (2, 3, 4, 6, 8))


def read(document: Record) -> ImportedCreature:
    """Reads one NPC."""
    fields = open_document(document, _CARRIED)
    numbers = NpcTotals(fields)
    creature = ImportedCreature("pathfinder", fields.text("name"))
    if not numbers.hit_points():
        raise UnreadableError("it has no class or racial hit dice. Add them, and export it again.")
    _put_kind(creature, numbers)
    for ability, score in numbers.scores.items():
        creature.put_in_table("abilities", ability, "—" if score is None else str(score))
    for save in pathfinder.SAVES:
        creature.put_in_table("saves", save, f"{numbers.save(save):+}")
    for label, text in _lines(numbers):
        pathfinder.put(creature, label, text)
    _put_items(creature, numbers)
    put_spells(creature, numbers)
    creature.put_prose("description", _prose(numbers, numbers.system.text("details.biography.value")))
    creature.warnings += dict.fromkeys(numbers.warnings)
    return creature


def _put_kind(creature: ImportedCreature, numbers: NpcTotals) -> None:
    race = next((item for item in numbers.items if item.text("type") == "race"), Fields({}))
    kind = _WORD_BREAK.sub(" ", race.system.text("creatureType") or "humanoid").lower() if race.value else ""
    who = [] if race.text("name").startswith("Race:") else [race.text("name")]
    for item in numbers.items:
        if item.text("type") == "class" and item.system.text("classType") != "racial":
            who.append(f"{item.text('name').lower()} {item.system.number('level', 1)}")
        elif item.text("type") == "class":
            # The subtypes in the class's name are often those of the creature that was converted before.
            kind = item.text("name").partition(" (")[0].lower()
    alignment = numbers.system.text("details.alignment").replace("tn", "n").upper() or "N"
    subtypes = race.system.text("subTypes").lower()
    pathfinder.put_kind(creature, f"{alignment} {numbers.size} {kind}", subtypes, " ".join(who))


def _rating(text: str) -> str:
    """Foundry stores a CR of 1/3 as a decimal that is only near it."""
    if not _RATING.fullmatch(text) or not 0 < Fraction(text) < 1:
        return text
    return str(min(_FRACTIONS, key=lambda fraction: abs(fraction - Fraction(text))))


def _listed(trait: Fields) -> list[str]:
    names = [_WORDS.get(key, _WORD_BREAK.sub(" ", key)) for key in trait.texts("value")]
    return [name.strip().lower() for name in names + trait.text("custom").split(";") if name.strip()]


def _lines(numbers: NpcTotals) -> list[tuple[str, str]]:
    """The lines of the stat block that do not come from items, by the book's labels."""
    attributes, traits = numbers.system.child("attributes"), numbers.system.child("traits")
    speeds = []
    for mode in ("land", "burrow", "climb", "fly", "swim"):
        if feet := attributes.number(f"speed.{mode}.base", 30 if mode == "land" else 0):
            note = (attributes.text("speed.fly.maneuverability") or "average") if mode == "fly" else ""
            feet += numbers.bonus(f"{mode}Speed", "allSpeeds")
            speeds.append(with_note(f"{mode} {feet} ft.".removeprefix("land "), note))
    typed = traits.texts("dv.value")
    weaknesses = [f"vulnerable to {name}" for name in _listed(Fields({"value": typed}))]
    weaknesses += _listed(Fields({"custom": traits.get("dv.custom")}))
    healing = [
        f"{label} {traits.text(key).lower().removeprefix(label).strip()}"
        for key, label in (("regen", "regeneration"), ("fastHealing", "fast healing"))
        if traits.text(key)
    ]
    return [
        ("CR", _rating(as_text(numbers.system.child("details.cr").value.get("base", 1)))),
        ("AC", numbers.armor_class()),
        ("hp", "; ".join([numbers.hit_points(), *healing])),
        ("Init", f"{numbers.initiative():+}"),
        ("Senses", traits.text("senses")),
        ("Saves", _prose(numbers, attributes.text("saveNotes"))),
        ("DR", traits.text("dr")),
        ("Immune", ", ".join(_listed(traits.child("di")) + _listed(traits.child("ci")))),
        ("Resist", join_filled(";", [traits.text("eres").strip("; "), traits.text("cres")]).lower()),
        ("SR", _spell_resistance(numbers)),
        ("Weaknesses", ", ".join(weaknesses)),
        ("Speed", ", ".join(speeds)),
        ("Base Atk", f"{numbers.base_attack():+}"),
        ("CMB", f"{numbers.maneuver_bonus():+}"),
        ("CMD", with_note(str(numbers.maneuver_defense()), _prose(numbers, attributes.text("cmdNotes")))),
        ("Languages", ", ".join(_listed(traits.child("languages"))).title()),
    ]


def _spell_resistance(numbers: NpcTotals) -> str:
    formula = numbers.system.text("attributes.sr.formula")
    try:
        return str(read_number(formula, numbers.value) or "")
    except FormulaError:
        numbers.warnings.append(f"I cannot work out its SR, {quoted(formula)}. Type it in.")
        return ""


def _prose(numbers: NpcTotals, text: str) -> str:
    """A description with its links and rolls in words. A converter's placeholder gives nothing."""

    def roll(found: re.Match[str]) -> str:
        try:
            return str(read_roll(found[1], numbers.value))
        except FormulaError:
            numbers.warnings.append(f'I cannot work out {quoted(found[1])}, and wrote "(?)". Type it in.')
            return "(?)"

    if text.startswith(_CONVERTER):
        return ""
    return replace_links(_INLINE_ROLL.sub(roll, plain_html(text)), lambda _address: "", numbers.warnings)


def _put_items(creature: ImportedCreature, numbers: NpcTotals) -> None:
    lines: dict[str, list[str]] = defaultdict(list)
    attacks = []
    for item in numbers.items:
        name, system = item.text("name"), item.system
        prefix, _, rest = name.partition(":")
        text = system.text("description.value")
        if (
            item.text("type") in ("class", "race", "spell")
            or prefix == "Sense"
            or name.startswith(_CONVERTER)
        ):
            creature.dropped.add("items.description (of classes, feats, spells and gear)")
        elif prefix in _LABEL_OF_PREFIX:
            lines[_LABEL_OF_PREFIX[prefix]].append(re.sub(r"\bdc\b", "DC", rest.strip().lower()))
            if prefix != "Domains" and (words := _prose(numbers, text)):
                pathfinder.put_ability(creature, rest, words)
        elif name == "Ecology" and _ECOLOGY.search(text):
            for label, value in _ECOLOGY.findall(text):
                lines[label].append(value)
        elif item.text("type") == "attack" and system.text("actionType") in ATTACK_TYPES:
            attacks.append(item)
        elif item.text("type") == "feat" and system.text("featType") in ("", "feat"):
            lines["Feats"].append(name)
        elif item.text("type") in ("feat", "attack"):
            kind = system.text("abilityType").title().replace("None", "")
            pathfinder.put_ability(creature, with_note(name, kind), _prose(numbers, text))
        elif item.text("type") == "buff":
            lines["Active Buffs" if system.get("active") else "Inactive Buffs"].append(name)
        else:
            lines["Gear"].append(
                with_note(name, system.text("quantity") if system.number("quantity") > 1 else "")
            )
    put_attacks(creature, numbers, attacks)
    for label, parts in lines.items():
        pathfinder.put(creature, label, ", ".join(parts))


FORMAT = JsonDialect(
    name="Foundry pf1",
    description="Foundry VTT",
    place_in_messages=110,
    recognizes=is_old_pathfinder_npc,
    make_reader=read_each_with(read),
)
