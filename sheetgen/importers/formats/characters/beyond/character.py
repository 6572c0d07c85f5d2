"""A D&D Beyond character: its scores, hit points, saves and senses, and what was not understood."""

import re

from sheetgen.importers.contract import JsonDialect
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import NAME_OF_ABILITY
from sheetgen.importers.formats.characters import sheet
from sheetgen.importers.formats.characters.beyond import armor, offense
from sheetgen.importers.formats.characters.beyond.modifiers import (
    ABILITY_BY_ID,
    Modifiers,
    class_features,
    custom_values,
)
from sheetgen.importers.formats.characters.sheet import Character
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.importers.record import Record, as_number
from sheetgen.regexes import regex

_HIGHEST_SCORE = 20
_RAISED_MAXIMUM = regex(r"maximum (?:of|is now) ([0-9]{2})\b", re.I)  # "to a maximum of 22"
# "+4 to score maximum", or "That you do not have Saving Throw Proficiency in."
_LIMIT_ON_CHOICE = regex(r"to score maximum|to maximum score|already increased|Throw Proficiency", re.I)
_RAGE = regex(r"\brag(?:e|ing)\b", re.I)  # "While raging"
_WARD_KEYS = {"resistance": "resistances", "immunity": "immunities", "vulnerability": "vulnerabilities"}
_SAVE_BONUSES, _SAVE_TRAINING = (39, 40), 41
_UNTRAINED, _TRAINED = 1, 3
# An item's own name, notes, place among the attacks, cost and weight.
_HARMLESS_CUSTOM_TYPES = (8, 9, 16, 19, 22)
_CUSTOM_TYPES = (
    *(_SAVE_TRAINING, *_SAVE_BONUSES, *_HARMLESS_CUSTOM_TYPES),
    *(*armor.CUSTOM_TYPES, *offense.CUSTOM_TYPES),
)
# The number that a modifier may change, by its type and subtype.
_NUMBERS = (
    ("AC", regex(r"armor-class|base-armor|\bac\b")),  # "bonus armor-class"
    (
        "list of scores",
        regex(r"^(?:bonus|set|stacking-bonus) (?!choose).*-score$"),
    ),  # "set wisdom-score"
    ("list of saves", regex(r"^(?:bonus|proficiency) .*saving-throws$")),  # "bonus saving-throws"
    ("hit point total", regex(r"^bonus hit-points")),  # "bonus hit-points-per-level"
    ("initiative", regex(r"^(?!advantage|disadvantage).* initiative$")),  # "bonus initiative"
    ("spell DC", regex(r"spell-save-dc$")),  # "bonus warlock-spell-save-dc"
    ("passive Perception", regex(r"perception$")),  # "advantage perception"
    (
        "offense",
        regex(r"^damage |^bonus .*(?:attacks|damage)$|extra-attacks|^replace-weapon"),
    ),  # "damage fire"
)
_PARTLY_READ_FIELDS = ("inventory", "classSpells", "spells", "feats", "options", "background")
_READ_FIELDS = (
    *("name", "stats", "bonusStats", "overrideStats", "baseHitPoints", "bonusHitPoints", "overrideHitPoints"),
    *("race", "classes", "modifiers", "characterValues", "optionalClassFeatures"),
)


def recognizes(record: Record) -> bool:
    """Whether the object is a character of D&D Beyond."""
    return record.has("baseHitPoints", "overrideStats") and record.has("classes", "modifiers")


def read(export: dict[str, object]) -> ImportedCreature:
    """Works out a character's numbers. Raises UnreadableError."""
    sheet.check_size(export)
    for key in ("inventory", "classes", "characterValues"):
        sheet.check_count(len(items_at(export, key)), f"items in {key}")
    classes = [
        (text_at(c, "definition.name"), number_at(c, "level") or 0) for c in items_at(export, "classes")
    ]
    character = Character(text_at(export, "name"), text_at(export, "race.fullName"), classes)
    modifiers = Modifiers(export)
    features = [feature for _, feature, is_gained in class_features(export) if is_gained]
    features += items_at(export, "feats") + items_at(export, "options.class")
    character.features = {text_at(feature, "definition.name").lower() for feature in features}
    character.spells = {
        text_at(spell, "definition.name").lower() for spell, _ in offense.ready_spells(export)
    }

    for id_, ability in ABILITY_BY_ID.items():
        character.scores[ability] = _score(export, id_, modifiers)
    for id_, ability in ABILITY_BY_ID.items():
        character.saves[ability] = _save(export, id_, modifiers, character)
    character.hp = _hit_points(export, modifiers, character)
    character.initiative = _check("initiative", "dex", modifiers, character)
    passive = 10 + modifiers.bonus(character, "passive-perception")
    character.perception = passive + _check("perception", "wis", modifiers, character)
    _read_wards(modifiers, character)
    armor.work_out_ac(export, modifiers, character)
    offense.work_out_attacks(export, modifiers, character)
    casts_by = {ability for _, ability in offense.ready_spells(export)}
    character.work_out_spell_dcs(casts_by, modifiers.bonus(character, "spell-save-dc"))
    _warn_of_the_rest(export, modifiers, character)

    entry = sheet.to_entry(character)
    record = Record(export)
    record.ignore(*_READ_FIELDS)
    entry.dropped = sheet.mark_partial(record.unread(), _PARTLY_READ_FIELDS)
    return entry


def _score(export: object, id_: int | None, modifiers: Modifiers) -> int:
    def stored(key: str) -> int | None:
        return next((number_at(s, "value") for s in items_at(export, key) if number_at(s, "id") == id_), None)

    ability = ABILITY_BY_ID[id_]
    override, base = stored("overrideStats"), stored("stats")
    raises = modifiers.take("bonus", "ability-score-maximum")
    highest = _HIGHEST_SCORE + sum(raised.value for raised in raises if raised.ability == ability)
    bonus, least = 0, 0
    for modifier in modifiers.all:
        if modifier.subtype != f"{NAME_OF_ABILITY[ability]}-score":
            continue
        maximum = _RAISED_MAXIMUM.search(modifier.restriction)
        is_sure = maximum or not modifier.restriction or _LIMIT_ON_CHOICE.search(modifier.restriction)
        if modifier.type == "bonus" and is_sure:
            bonus += modifier.value
            highest = max(highest, int(maximum[1])) if maximum else highest
            modifier.is_read = True
        elif modifier.type == "set" and modifier.restriction.lower() in ("", "if not already higher"):
            least = max(least, modifier.value)
            modifier.is_read = True
    if override:
        return override
    if not base:
        raise sheet.missing_score(ability)
    return max(min(base + bonus, max(base, highest)) + (stored("bonusStats") or 0), least)


def _save(export: object, id_: int | None, modifiers: Modifiers, character: Character) -> int:
    ability = ABILITY_BY_ID[id_]
    subtypes = ("saving-throws", f"{NAME_OF_ABILITY[ability]}-saving-throws")
    save = character.modifier(ability)
    for bonus in modifiers.take("bonus", *subtypes):
        amount = bonus.amount(character)
        save += max(1, amount) if bonus.source == "Aura of Protection" else amount
    is_proficient = bool(modifiers.take("proficiency", *subtypes))
    for training in map(as_number, custom_values(export, (_SAVE_TRAINING,), id_)):
        if training in (_UNTRAINED, _TRAINED):
            is_proficient = training == _TRAINED
        else:
            character.doubt("list of saves", f"the proficiency that the player chose for {ability.title()}")
    save += character.proficiency * is_proficient
    return save + sum(as_number(value) or 0 for value in custom_values(export, _SAVE_BONUSES, id_))


def _hit_points(export: object, modifiers: Modifiers, character: Character) -> int | None:
    per_level = modifiers.take("bonus", "hit-points-per-level")
    if override := number_at(export, "overrideHitPoints"):
        return override
    rolled = number_at(export, "baseHitPoints")
    if not rolled:
        character.warnings.append("its hit points are not in the file. Give it hp.")
        return None
    bonus = sum(modifier.value * (modifier.class_level or character.level) for modifier in per_level)
    bonus += number_at(export, "bonusHitPoints") or 0
    return max(character.level, rolled + character.modifier("con") * character.level + bonus)


def _check(subtype: str, ability: str, modifiers: Modifiers, character: Character) -> int:
    """The bonus of an ability check, such as "initiative"."""
    subtypes = (subtype, "ability-checks", f"{NAME_OF_ABILITY[ability]}-ability-checks")
    full = character.proficiency
    shares = {
        "expertise": 2 * full,
        "proficiency": full,
        "half-proficiency-round-up": (full + 1) // 2,
        "half-proficiency": full // 2,
    }
    share = max((share for type_, share in shares.items() if modifiers.take(type_, *subtypes)), default=0)
    return character.modifier(ability) + share + modifiers.bonus(character, *subtypes)


def _read_wards(modifiers: Modifiers, character: Character) -> None:
    for modifier in modifiers.all:
        if key := _WARD_KEYS.get(modifier.type):
            what = modifier.subtype.replace("-", " ")
            if key == "resistances" and _RAGE.search(f"{modifier.source} {modifier.restriction}"):
                character.rage_resistances.append(what)
            elif modifier.restriction:
                character.doubt(f"list of {key}", f"{what} from {modifier}")
            else:
                character.wards.setdefault(key, []).append(what)
            modifier.is_read = True


def _warn_of_the_rest(export: object, modifiers: Modifiers, character: Character) -> None:
    for modifier in modifiers.unread():
        for number, pattern in _NUMBERS:
            if pattern.search(f"{modifier.type} {modifier.subtype}"):
                character.doubt(number, str(modifier))
                break
    customs = [custom for custom in items_at(export, "characterValues") if at(custom, "value") is not None]
    for type_id in sorted({number_at(custom, "typeId") or 0 for custom in customs} - set(_CUSTOM_TYPES)):
        character.doubt("entry", f"a value that the player customized (type {type_id}), which may be its AC")
    if items_at(export, "customDefenseAdjustments"):
        character.doubt("entry", "the resistances and the like that the player added by hand")
    if items_at(export, "modifiers.condition"):
        character.doubt("entry", "the conditions that it is under")


FORMAT = JsonDialect(
    name="D&D Beyond",
    description="D&D Beyond",
    place_in_messages=120,
    recognizes=recognizes,
    make_reader=lambda _file: read,
)
