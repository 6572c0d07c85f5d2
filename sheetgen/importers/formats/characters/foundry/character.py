"""A Foundry character: its scores, hit points, saves and senses, and what was not understood."""

from sheetgen.importers.contract import JsonDialect
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES
from sheetgen.importers.formats.characters import sheet
from sheetgen.importers.formats.characters.foundry import armor, offense
from sheetgen.importers.formats.characters.foundry.actor import CharacterActor
from sheetgen.importers.formats.characters.sheet import Character
from sheetgen.importers.formats.foundry.games import is_fifth_character
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.importers.record import Record, as_number
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_WARD_KEYS = {"dr": "resistances", "di": "immunities", "dv": "vulnerabilities"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"sil": "silvered", "ada": "adamantine"}
_FLAGS = "flags.dnd5e"
_FEAT_BONUS = 5  # of Alert and of Observant in 2014, and of advantage on a passive check
# The number that a change may alter, by its key.
_NUMBERS = (
    ("AC", regex(r"attributes\.ac\b")),  # "system.attributes.ac.cover"
    ("hit point total", regex(r"attributes\.hp\.(?:max|bonuses)")),  # "system.attributes.hp.max"
    ("list of scores", regex(r"abilities\.\w+\.(?:value|mod)")),  # "system.abilities.str.value"
    ("list of saves", regex(r"\.save$|abilities\.\w+\.proficient")),  # "system.bonuses.abilities.save"
    ("initiative", regex(r"attributes\.init\.(?!roll)")),  # "system.attributes.init.bonus"
    ("passive Perception", regex(r"skills\.prc\.")),  # "system.skills.prc.passive"
    ("list of resistances", regex(r"traits\.d[rivm]\.")),  # "system.traits.dm.amount.fire"
    ("offense", regex(r"bonuses\.[mr][ws]ak")),  # "system.bonuses.mwak.damage"
)
_PARTLY_READ_FIELDS = (
    *("system.attributes", "system.skills", "system.traits"),
    *("items.equipment", "items.feat", "items.spell", "items.weapon"),
)
_READ_FIELDS = ("abilities", "bonuses")


def read(export: dict[str, object]) -> ImportedCreature:
    """Works out a character's numbers. Raises UnreadableError."""
    sheet.check_size(export)
    items = items_at(export, "items")
    sheet.check_count(len(items), "items")
    classes = [item for item in items if at(item, "type") == "class"]
    levels = [(text_at(class_, "name"), number_at(class_, "system.levels") or 0) for class_ in classes]
    character = Character(text_at(export, "name"), _race(export), levels)
    actor = CharacterActor(export, character)
    for feature in actor.of_type("feat"):
        character.features |= _names(feature)
    for spell in filter(_is_ready, actor.of_type("spell")):
        character.spells |= _names(spell)

    for ability in ABILITIES:
        score = actor.number(f"system.abilities.{ability}.value")
        if score is None:
            raise sheet.missing_score(ability)
        character.scores[ability] = score
    character.saves = {ability: _save(ability, actor) for ability in ABILITIES}
    character.hp = _hit_points(actor)
    character.initiative = _initiative(actor)
    character.perception = _passive_perception(actor)
    character.wards = {key: _wards(f"system.traits.{short}", actor) for short, key in _WARD_KEYS.items()}
    armor.work_out_ac(actor)
    offense.work_out_attacks(actor)
    if character.spells:
        character.work_out_spell_dcs(_casting_abilities(actor), actor.bonus("spell DC", "bonuses.spell.dc"))
    _warn_of_the_rest(actor)

    entry = sheet.to_entry(character)
    record = Record(export)
    record.ignore("name", "type", "items", "effects")
    record.child("system").ignore(*_READ_FIELDS)
    dropped = record.unread() | {f"items.{text_at(item, 'type')}" for item in items}
    entry.dropped = sheet.mark_partial(dropped - {"items.class", "items.race"}, _PARTLY_READ_FIELDS)
    return entry


def _race(export: object) -> str:
    """Such as "Rock Gnome", for the item "Gnome, Rock"."""
    names = [text_at(item, "name") for item in items_at(export, "items") if at(item, "type") == "race"]
    return " ".join(reversed(names[0].split(", "))) if names else text_at(export, "system.details.race")


def _names(item: object) -> set[str]:
    """An item's name, and its identifier, which stays in English."""
    return {text_at(item, "name").lower(), text_at(item, "system.identifier").replace("-", " ")}


def _is_ready(spell: object) -> bool:
    method = text_at(spell, "system.method") or text_at(spell, "system.preparation.mode")
    is_prepared = at(spell, "system.prepared") or at(spell, "system.preparation.prepared")
    return bool(is_prepared) or method in ("always", "atwill", "innate", "pact")


def _casting_abilities(actor: CharacterActor) -> set[str]:
    """Those of its classes and subclasses that cast, or else the one on its sheet."""
    casters = [*actor.of_type("class"), *actor.of_type("subclass")]
    casters = [each for each in casters if text_at(each, "system.spellcasting.progression") != "none"]
    abilities = {text_at(each, "system.spellcasting.ability") for each in casters} - {""}
    return abilities or {actor.text("system.attributes.spellcasting")}


def _save(ability: str, actor: CharacterActor) -> int:
    character = actor.character
    is_proficient = bool(actor.number(f"system.abilities.{ability}.proficient"))
    is_proficient |= bool(actor.text(f"{_FLAGS}.diamondSoul"))
    bonus = actor.bonus("list of saves", f"abilities.{ability}.bonuses.save", "bonuses.abilities.save")
    return character.modifier(ability) + character.proficiency * is_proficient + bonus


def _hit_points(actor: CharacterActor) -> int | None:
    character = actor.character
    if number_at(actor.export, "system.attributes.hp.max"):
        return actor.number("system.attributes.hp.max")
    total = actor.bonus("hit point total", "attributes.hp.bonuses.overall")
    total += actor.bonus("hit point total", "attributes.hp.bonuses.level") * character.level
    for class_ in actor.of_type("class"):
        die = text_at(class_, "system.hd.denomination") or text_at(class_, "system.hitDice")
        sides = as_number(die.removeprefix("d"))
        fixed = {"max": sides, "avg": sides // 2 + 1} if sides else {}
        steps = [step for step in items_at(class_, "system.advancement") if at(step, "type") == "HitPoints"]
        for level in range(1, (number_at(class_, "system.levels") or 0) + 1):
            choice = text_at(steps[0], f"value.{level}") if steps else ""
            rolled = fixed.get(choice) or as_number(choice)
            if rolled is None:
                character.warnings.append(
                    f"its hit points for level {level} are not in the file. Give it hp."
                )
                return None
            total += max(1, rolled + character.modifier("con"))
    return total


def _is_of_2014(actor: CharacterActor) -> bool:
    """The edition is a setting of the world, which is not exported, so its classes have to tell."""
    return not any(text_at(class_, "system.source.rules") == "2024" for class_ in actor.of_type("class"))


def _check_bonus(ability: str, actor: CharacterActor, number: str) -> int:
    bonus = actor.bonus(number, f"abilities.{ability}.bonuses.check", "bonuses.abilities.check")
    return actor.character.modifier(ability) + bonus


def _initiative(actor: CharacterActor) -> int:
    proficiency = actor.character.proficiency
    ability = actor.text("system.attributes.init.ability") or "dex"
    bonus = _check_bonus(ability, actor, "initiative") + actor.bonus("initiative", "attributes.init.bonus")
    is_alert = bool(actor.text(f"{_FLAGS}.initiativeAlert"))
    if not _is_of_2014(actor):
        return bonus + proficiency * is_alert
    if actor.text(f"{_FLAGS}.remarkableAthlete") and ability in ("str", "dex", "con"):
        bonus += (proficiency + 1) // 2
    elif actor.text(f"{_FLAGS}.jackOfAllTrades"):
        bonus += proficiency // 2
    return bonus + _FEAT_BONUS * is_alert


def _passive_perception(actor: CharacterActor) -> int:
    proficiency = actor.character.proficiency
    number = "passive Perception"
    rank = actor.number("system.skills.prc.value") or 0
    is_half = at(actor.export, "system.skills.prc.value") == 0.5 or actor.text(f"{_FLAGS}.jackOfAllTrades")
    passive = 10 + (rank * proficiency or (proficiency // 2 if is_half else 0))
    passive += _check_bonus(actor.text("system.skills.prc.ability") or "wis", actor, number)
    bonuses = ("skills.prc.bonuses.check", "skills.prc.bonuses.passive", "bonuses.abilities.skill")
    edge = max(-1, min(1, actor.number("system.skills.prc.roll.mode") or 0))
    is_observant = bool(actor.text(f"{_FLAGS}.observantFeat"))
    return passive + actor.bonus(number, *bonuses) + _FEAT_BONUS * (edge + is_observant)


def _wards(path: str, actor: CharacterActor) -> list[str]:
    bypasses = actor.words(f"{path}.bypasses")
    proviso = f" from {'nonmagical ' if 'mgc' in bypasses else ''}attacks" if bypasses else ""
    if metals := [word for key, word in _BYPASSES.items() if key in bypasses]:
        proviso += f" that aren't {' or '.join(metals)}"
    types = [type_ + proviso if type_ in _PHYSICAL else type_ for type_ in actor.words(f"{path}.value")]
    return types + [custom for custom in actor.text(f"{path}.custom").split(";") if custom]


def _warn_of_the_rest(actor: CharacterActor) -> None:
    unread = [(change, "") for change in actor.changes if not change.is_read]
    passing = [(change, ", which soon ends") for change in actor.passing if change.source != "Rage"]
    for change, reason in unread + passing:
        for number, pattern in _NUMBERS:
            if pattern.search(change.key):
                actor.character.doubt(number, f"the effect {quoted(change.source)}{reason}")
                break


FORMAT = JsonDialect(
    name="Foundry character",
    recognizes=is_fifth_character,
    make_reader=lambda _file: read,
)
