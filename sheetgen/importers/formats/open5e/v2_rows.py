"""The rows of an Open5e v2 fixture. A creature's actions and traits are rows of other files."""

from collections.abc import Callable
from functools import partial

from sheetgen.importers.contract import ItemReader
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import entries, fifth
from sheetgen.importers.editions.phrases import NAME_OF_ABILITY, join_filled, with_commas
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.open5e import v2
from sheetgen.importers.formats.open5e.common import SRD_VERSIONS, start_creature
from sheetgen.importers.originals import Originals
from sheetgen.importers.record import Record, as_text, check_bounds, read_record
from sheetgen.regexes import regex

ACTIONS = "api_v2.creatureaction"
TRAITS = "api_v2.creaturetrait"
KIND_OF_MODEL = {
    "api_v2.creature": "creature",
    "api_v2.spell": "spell",
    "api_v2.conditiondescription": "condition",
    "api_v2.magicitem": "item",
}

RowsByParent = dict[str, dict[str, object]]
"""The fields of one file's actions or traits, by their creature's key and then by their own."""

_SPEEDS = ("walk", "burrow", "climb", "fly", "swim", "hover")
_SKILL_PREFIX = "skill_bonus_"
# "Melee Attack Roll: +9, reach 15 ft. " before "12 (2d6 + 5) Slashing damage", with no "Hit:" between
_BEFORE_HIT = regex(
    r"Attack Roll: [^.]{0,200}?(?:reach|range) [0-9/]+ (?:ft|feet)\.?"
    r"(?: or range [0-9/]+ (?:ft|feet)\.?)? (?=[0-9])"
)
_NUMBER_THEN_UNIT = regex(r"(?<=[0-9])(?=[a-z])")  # The middle of "10minutes"
_ZEROS = regex(r"\.0*$|(?<=\.[0-9])0+$|(?<=\.[0-9]{2})0+$")  # The end of "10.000" or "0.250"


def offer_features(model: str, rows: list[Record], originals: Originals) -> None:
    """Offers a file's actions or traits to the creatures of the run, by the book that they are in."""
    by_book: dict[str, RowsByParent] = {}
    for number, row in enumerate(rows):
        fields = row.get("fields")
        parent = Record(fields).get("parent")
        key = row.get("pk")
        if isinstance(parent, str):
            features = by_book.setdefault(_book_of(parent), {}).setdefault(parent, {})
            features[key if isinstance(key, str) else str(number)] = fields
    for book, by_parent in by_book.items():
        originals.put(model, book, by_parent)


def make_reader(kind: str, key: str, originals: Originals) -> ItemReader:
    """The reader of the fields of one row, whose `pk` is `key`."""
    readers: dict[str, Callable[[Record], ImportedCreature]] = {
        "creature": partial(_read_creature, key, originals),
        "spell": _read_spell,
        "condition": _read_condition,
        "item": _read_item,
    }

    def read_with_credit(row: Record) -> ImportedCreature:
        imported = readers[kind](row)
        if version := SRD_VERSIONS.get(row.text("document")):
            fifth.credit_srd(imported, version)
        else:
            imported.book_key = row.text("document")
        return imported

    return partial(read_record, read=read_with_credit)


def _book_of(key: str) -> str:
    """The "srd-2024" of "srd-2024_aboleth"."""
    return key.rpartition("_")[0]


def _features_of(model: str, key: str, originals: Originals) -> list[object] | None:
    """A creature's actions or traits, or None if the run has none for its whole book."""
    files = originals.find(model, _book_of(key))
    if not files:
        return None
    features: dict[str, object] = {}
    for by_parent in files:
        if isinstance(by_parent, dict):
            features |= by_parent.get(key, {})
    check_bounds(features)
    return list(features.values())


def _read_creature(key: str, originals: Originals, row: Record) -> ImportedCreature:
    actions = _features_of(ACTIONS, key, originals)
    if actions is None:
        raise UnreadableError("its actions are in another file. Import its CreatureAction.json with it.")
    is_2024 = row.text("document") == "srd-2024"
    armor = row.text("armor_detail")
    # That book names no armor, and the fixture says "natural armor" even of a knight.
    creature = start_creature(row, "" if is_2024 else armor)
    if "cr" in creature.keys:
        creature.keys["cr"] = _ZEROS.sub("", str(creature.keys["cr"]))
    if is_2024 and row.text("size") == "small" and "d4" in row.text("hit_dice"):
        # The fixture calls every Tiny creature small, but only Tiny ones have this hit die.
        creature.keys["kind"] = str(creature.keys["kind"]).replace("Small", "Tiny", 1)
    creature.put("initiative", row.text("initiative_bonus"))
    for ability, name in NAME_OF_ABILITY.items():
        creature.put_in_table("abilities", ability, row.text(f"ability_score_{name}"))
        creature.put_in_table("saves", ability, row.text(f"saving_throw_{name}"))
    v2.put_defenses(creature, row)
    _put_stats(creature, row)

    traits = _features_of(TRAITS, key, originals)
    if traits is None:
        creature.warnings.append("any traits are in another file. Import its CreatureTrait.json with it.")
    for fields in traits or []:
        trait = row.adopt("traits", fields)
        trait.ignore("parent")
        creature.add_feature("trait", trait.text("name"), trait.text("desc"))
    for action in sorted((row.adopt("actions", fields) for fields in actions), key=v2.printed_position):
        action.ignore("parent")
        usage = v2.usage_text(action.text("uses_type"), action.text("uses_param"))
        v2.put_action(creature, action, usage, _BEFORE_HIT.sub(r"\g<0>Hit: ", action.text("desc")))
    return creature


def _put_stats(creature: ImportedCreature, row: Record) -> None:
    creature.put_stat("Speed", fifth.speed_text({mode: row.get(mode) for mode in _SPEEDS}))
    creature.put_stat("Senses", v2.senses_text(row))
    keys = [key for key in sorted(row.unread()) if key.startswith(_SKILL_PREFIX)]
    skills = {key.removeprefix(_SKILL_PREFIX): row.get(key) for key in keys}
    creature.put_stat("Skills", fifth.skills_text(skills))
    listed = row.text("languages").replace("-", " ").title()
    languages = row.text("languages_desc") or listed
    telepathy = row.get("telepathy_range")
    if telepathy and "telepathy" not in languages.lower():
        languages = join_filled("; ", [languages, f"telepathy {fifth.feet(telepathy)}"])
    creature.put_stat("Languages", languages)
    creature.put_stat("Environment", row.text("environments"))
    creature.put_stat("XP", with_commas(row.text("experience_points_integer")))


def _read_spell(row: Record) -> ImportedCreature:
    document = row.text("document")
    letters = [name[0].upper() for name in ("verbal", "somatic", "material") if row.get(name) is True]
    classes = [key.rpartition("_")[2].title() for key in row.texts("classes")]
    facts = entries.SpellFacts(
        name=row.text("name"),
        text=row.text("desc"),
        higher_levels=row.text("higher_level"),
        level=row.text("level"),
        school=row.text("school"),
        casting_time=_NUMBER_THEN_UNIT.sub(" ", row.text("casting_time")).replace("-", " "),
        range=row.text("range_text"),
        components=entries.components_text(letters, row.text("material_specified")),
        duration=row.text("duration"),
        concentration=row.get("concentration") is True,
        ritual=row.get("ritual") is True,
        details={"Reaction,": row.text("reaction_condition")},
        classes=", ".join(classes),
    )
    row.ignore("range", "range_unit")
    edition = 2024 if document == "srd-2024" else 2014
    return entries.make_spell("5e", facts, edition, is_official=document in SRD_VERSIONS)


def _read_condition(row: Record) -> ImportedCreature:
    return entries.make_condition("5e", row.text("describes").replace("-", " ").title(), row.text("desc"))


def _read_item(row: Record) -> ImportedCreature:
    kind = entries.item_kind(
        row.text("category").replace("-", " "),
        row.text("rarity").replace("-", " "),
        row.get("requires_attunement") is True,
    )
    stats = {
        "Attunement": row.text("attunement_detail"),
        "Cost": _amount(row.get("cost"), "gp"),
        "Weight": _amount(row.get("weight"), "lb."),
    }
    return entries.make_item("5e", row.text("name"), row.text("desc"), kind, stats)


def _amount(value: object, unit: str) -> str:
    """Such as "2.5 lb." for "2.500". A fixture has 0 for what it does not know."""
    number = _ZEROS.sub("", as_text(value))
    return "" if number in ("", "0") else f"{with_commas(number)} {unit}"
