"""An NPC of Foundry's dnd5e system, versions 3 to 5."""

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import ABILITIES, citation, hit_points, join_filled
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.foundry.enrichers import Enricher
from sheetgen.importers.formats.foundry.fields import Fields, open_document
from sheetgen.importers.formats.foundry.fifth_actor import NpcActor
from sheetgen.importers.formats.foundry.fifth_features import put_features
from sheetgen.importers.formats.foundry.fifth_names import LANGUAGES, SIZES, SKILLS
from sheetgen.importers.formats.foundry.fifth_spell_list import put_spell_list
from sheetgen.importers.formats.foundry.games import is_fifth_npc
from sheetgen.importers.formats.foundry.rich_text import has_words_of_its_own, without_embeds
from sheetgen.importers.record import Record
from sheetgen.systems.d20.vocabulary import PHYSICAL_TYPES

_CARRIED = {
    "": ("abilities", "skills", "spells", "bonuses", "resources", "source"),
    "attributes": ("ac", "hp", "init", "movement", "senses", "spellcasting", "spell"),
    "details": ("alignment", "type", "cr", "spellLevel", "source", "biography", "environment"),
    "traits": ("size", "di", "dr", "dv", "ci", "languages"),
}
_DEFENSES = {"resistances": "dr", "immunities": "di", "vulnerabilities": "dv"}
_METALS = {"sil": "silvered", "ada": "adamantine"}


def read(document: Record) -> ImportedCreature:
    """Reads one NPC."""
    actor = NpcActor(open_document(document, _CARRIED))
    system = actor.system
    creature = ImportedCreature("5e", actor.name)
    if not system.text("attributes.hp.max"):
        raise UnreadableError("it has no maximum hit points. Fill them in, and export it again.")
    _put_kind(creature, system)
    creature.put("cr", "" if actor.rating is None else str(actor.rating))
    creature.put("ac", actor.armor_class())
    creature.put("hp", hit_points(system.text("attributes.hp.max"), system.text("attributes.hp.formula")))
    if actor.is_2024 or actor.initiative() != actor.modifier("dex"):
        creature.put("initiative", f"{actor.initiative():+}")
    for ability in ABILITIES:
        if system.get(f"abilities.{ability}") and not system.text(f"abilities.{ability}.value"):
            actor.warnings.append(f"its {ability.title()} score is blank, so I took 10. Check its numbers.")
        creature.put_in_table("abilities", ability, str(system.number(f"abilities.{ability}.value", 10)))
        if actor.save(ability) != actor.modifier(ability):
            creature.put_in_table("saves", ability, f"{actor.save(ability):+}")
    for key, short in _DEFENSES.items():
        fifth.put_damage_types(creature, key, _damage_types(system.child(f"traits.{short}")))
    _put_stats(creature, actor)
    put_features(creature, actor)
    put_spell_list(creature, actor)
    _put_biography(creature, actor)
    put_source(creature, system)
    creature.warnings += dict.fromkeys(actor.warnings)
    return creature


def put_source(creature: ImportedCreature, system: Fields) -> None:
    """Puts the book of any dnd5e document, and the notice of the SRD if it is from there."""
    source = Fields(system.get("source") or system.get("details.source"))
    book = source.text("custom") or source.text("book")
    creature.put("source", citation(book, source.text("page")))
    if source.text("license") == "CC-BY-4.0" and (not book or book.startswith("SRD")):
        fifth.credit_srd(creature, "5.2" if source.text("rules") == "2024" else "5.1")
    else:
        creature.put("license", source.text("license"))


def _put_kind(creature: ImportedCreature, system: Fields) -> None:
    kind = system.child("details.type")
    name = kind.text("custom") if kind.text("value") == "custom" else kind.text("value")
    if swarm := SIZES.get(kind.text("swarm")):
        name = f"swarm of {swarm} {name}s".replace("undeads", "undead").replace("itys", "ities")
    size = SIZES.get(system.text("traits.size") or "med", system.text("traits.size"))
    fifth.put_kind(
        creature, size, name, kind.text("subtype").lower(), system.text("details.alignment").lower()
    )


def _listed(trait: Fields) -> list[str]:
    return [key for key in trait.texts("value") if key != "custom"]


def _damage_types(trait: Fields) -> str:
    """A line such as "cold; bludgeoning, piercing, and slashing from nonmagical attacks"."""
    types = _listed(trait)
    bypasses = trait.texts("bypasses")
    physical = [name for name in types if name in PHYSICAL_TYPES and bypasses]
    qualified = ""
    if physical:
        names = (
            " and ".join(physical)
            if len(physical) < len(PHYSICAL_TYPES)
            else "bludgeoning, piercing, and slashing"
        )
        qualified = f"{names} from {'nonmagical ' if 'mgc' in bypasses else ''}attacks"
        if metals := [_METALS.get(key, key) for key in bypasses if key != "mgc"]:
            qualified += f" that aren't {' or '.join(metals)}"
    others = ", ".join(name for name in types if name not in physical)
    return join_filled("; ", [others, qualified, trait.text("custom")])


def _distances(fields: Fields, names: tuple[str, ...], actor: NpcActor, path: str) -> dict[str, str]:
    """Those of the names that have a distance, each with its unit."""
    unit = fields.text("units") or "ft"
    lengths = {name: actor.bonus(f"{path}.{name}") for name in names}
    return {name: f"{length} {unit}." for name, length in lengths.items() if length}


def _put_stats(creature: ImportedCreature, actor: NpcActor) -> None:
    system = actor.system
    movement = system.child("attributes.movement")
    speeds = _distances(movement, ("walk", "burrow", "climb", "fly", "swim"), actor, "attributes.movement")
    notes = {"hover": movement.get("hover"), "notes": movement.get("special")}
    creature.put_stat("Speed", fifth.speed_text({"walk": "0 ft."} | speeds | notes))
    skills = []
    for key, (name, _) in SKILLS.items():
        if system.get(f"skills.{key}.value") or system.get(f"skills.{key}.bonuses.check"):
            skills.append(f"{name} {actor.skill(key):+}")
    creature.put_stat("Skills", ", ".join(skills))
    conditions = system.child("traits.ci")
    creature.put_stat(
        "Condition Immunities", join_filled(", ", [*_listed(conditions), conditions.text("custom")])
    )
    senses = system.child("attributes.senses")
    path = "attributes.senses.ranges" if senses.get("ranges") else "attributes.senses"
    ranges = _distances(senses, ("blindsight", "darkvision", "tremorsense", "truesight"), actor, path)
    parts = [
        *map(" ".join, ranges.items()),
        senses.text("special"),
        f"passive Perception {actor.passive('prc')}",
    ]
    creature.put_stat("Senses", join_filled(", ", parts))
    languages = system.child("traits.languages")
    names = [LANGUAGES.get(key, key.title()) for key in _listed(languages)]
    others = [text.strip() for text in languages.text("custom").split(";")]
    # "Common plus two other languages" comes beside "common".
    names = [name for name in names if not any(text.startswith(f"{name} plus") for text in others)] + others
    if telepathy := languages.number("communication.telepathy.value"):
        names.append(f"telepathy {telepathy} {languages.text('communication.telepathy.units') or 'ft'}.")
    creature.put_stat("Languages", join_filled(", ", names))
    creature.put_stat("Environment", system.text("details.environment"))


def _put_biography(creature: ImportedCreature, actor: NpcActor) -> None:
    text = actor.system.text("details.biography.value")
    # The 2024 books keep their lore in a journal, and the NPC only points there.
    if "@Embed[" in text:
        creature.dropped.add("system.details.biography (embedded pages)")
    if has_words_of_its_own(text):
        lore = Enricher(actor, Fields({"name": "biography"})).expand(without_embeds(text))
        creature.put_prose("description", lore)


FORMAT = JsonDialect(
    name="Foundry dnd5e",
    description="Foundry VTT",
    place_in_messages=110,
    recognizes=is_fifth_npc,
    make_reader=read_each_with(read),
)
