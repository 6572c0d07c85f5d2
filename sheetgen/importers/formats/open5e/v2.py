"""A creature of the Open5e version 2 API."""

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import NAME_OF_ABILITY, SENSES, with_commas, with_note
from sheetgen.importers.formats.open5e.common import SRD_VERSIONS, join_sentences, start_creature
from sheetgen.importers.record import Record, as_number, as_text
from sheetgen.systems.d20.vocabulary import ACTION_KEYS

_NOTICE_FIELDS = ("name", "publisher", "licenses", "permalink")


def recognizes(monster: Record) -> bool:
    """Whether the object is a creature with its ability scores in an object of their own."""
    return monster.has("ability_scores") and monster.has("armor_class", "hit_points")


def read(monster: Record) -> ImportedCreature:
    """Reads one creature. Attacks are taken from their prose, as the structured copy is often wrong."""
    creature = start_creature(monster, monster.text("armor_detail"))
    creature.put("initiative", monster.text("initiative_bonus"))
    scores = monster.child("ability_scores")
    saves = monster.child("saving_throws")
    for ability, name in NAME_OF_ABILITY.items():
        creature.put_in_table("abilities", ability, scores.text(name))
        creature.put_in_table("saves", ability, saves.text(name))
    put_defenses(creature, monster.child("resistances_and_immunities"))
    _put_stats(creature, monster)
    for trait in monster.children("traits"):
        creature.add_feature("trait", trait.text("name"), trait.text("desc"))
    for action in sorted(monster.children("actions"), key=printed_position):
        limits = action.child("usage_limits")
        usage = usage_text(limits.text("type"), limits.text("param"))
        put_action(creature, action, usage, action.text("desc"))
    _credit(creature, monster.get("document"))
    return creature


def put_defenses(creature: ImportedCreature, defenses: Record) -> None:
    """Puts the resistances, immunities and vulnerabilities."""
    for key in fifth.DEFENSE_KEYS:
        fifth.put_damage_types(creature, key, _defense_text(defenses, f"damage_{key}"))
    creature.put_stat("Condition Immunities", _defense_text(defenses, "condition_immunities"))


def _defense_text(defenses: Record, key: str) -> str:
    """The line as the book prints it, or else the names in its list. Both count as read."""
    names = defenses.text(key).lower()
    return defenses.text(f"{key}_display") or names


def _put_stats(creature: ImportedCreature, monster: Record) -> None:
    creature.put_stat("Speed", fifth.speed_text(monster.get("speed")))
    creature.put_stat("Senses", senses_text(monster))
    creature.put_stat("Skills", fifth.skills_text(monster.get("skill_bonuses")))
    creature.put_stat("Languages", _languages_text(monster.get("languages")))
    creature.put_stat("Environment", monster.text("environments"))
    creature.put_stat("XP", with_commas(monster.text("experience_points")))


def senses_text(monster: Record) -> str:
    """The Senses line."""
    parts = []
    for sense in SENSES:
        if distance := monster.get(f"{sense}_range"):
            parts.append(f"{sense} {fifth.feet(distance)}")
    if passive := monster.text("passive_perception"):
        parts.append(f"passive Perception {passive}")
    return ", ".join(parts)


def _languages_text(languages: object) -> str:
    if isinstance(languages, dict):
        return Record(languages).text("as_string", "data")
    return as_text(languages)


def printed_position(action: Record) -> int:
    """An action's place among those of its section."""
    return as_number(action.get("order_in_statblock", "order")) or 0


def put_action(creature: ImportedCreature, action: Record, usage: str, text: str) -> None:
    """Adds an action to its section, with its limits in its name."""
    section = action.text("action_type").lower()
    if section not in ACTION_KEYS:
        section = "action"
    name = with_note(action.text("name"), action.text("limited_to_form"))
    name = fifth.with_usage(name, usage)
    cost = as_number(action.get("legendary_action_cost", "legendary_cost")) or 1
    if cost > 1 and "cost" not in name.lower():
        name = with_note(name, f"Costs {cost} Actions")
    creature.add_feature(section, name, text)


def usage_text(kind: str, number: str) -> str:
    """How often an action can be used, such as "3/Day" or "Recharge 5-6"."""
    match kind.upper():
        case "PER_DAY":
            return f"{number}/Day"
        case "RECHARGE" | "RECHARGE_ON_ROLL":
            return fifth.recharge(number)
        case "RECHARGE_AFTER_REST":
            return "Recharges after a Short or Long Rest"
        case other:
            return f"{other.replace('_', ' ').title()} {number}".strip()


def _credit(creature: ImportedCreature, value: object) -> None:
    """Puts the source and licence, from a document or just its key."""
    document = Record(value)
    if version := SRD_VERSIONS.get(document.text("key") or as_text(value)):
        fifth.credit_srd(creature, version)
    else:
        creature.put("source", as_text(value))
        creature.put("license", join_sentences(*map(document.text, _NOTICE_FIELDS)))


FORMAT = JsonDialect(
    name="Open5e v2",
    description="Open5e",
    recognizes=recognizes,
    make_reader=read_each_with(read),
)
