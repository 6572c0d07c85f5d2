"""One 5etools creature."""

import math
from fractions import Fraction

from sheetgen.importers.contract import BookCredit
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import (
    ABILITIES,
    citation,
    hit_points,
    with_commas,
    with_note,
)
from sheetgen.importers.formats.fivetools import header
from sheetgen.importers.formats.fivetools.entries import entries_text, spellcasting_text
from sheetgen.importers.formats.fivetools.lairs import put_lair
from sheetgen.importers.formats.fivetools.tags import expand_tags
from sheetgen.importers.originals import Originals
from sheetgen.importers.record import Record, as_number, as_text
from sheetgen.source.fields import split_rating

# Our keys, by those of 5etools.
_SECTIONS = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary_action",
    "mythic": "mythic_action",
}
_DEFENSES = {"resist": "resistances", "immune": "immunities", "vulnerable": "vulnerabilities"}

_OTHER_RATINGS = {"lair": "in lair", "coven": "in a coven"}
_ROLL_MODES = {"adv": "advantage", "dis": "disadvantage"}
_SRD_FLAGS = {"srd": "5.1", "srd52": "5.2"}
_USUAL_LEGENDARY_ACTIONS = "3"


def read_monster(monster: Record, books: dict[str, BookCredit], originals: Originals) -> ImportedCreature:
    """Reads one whole creature, given the books of its file."""
    creature = ImportedCreature("5e", expand_tags(monster.text("name")))
    alignment = f"{monster.text('alignmentPrefix')} {header.alignment(monster.get('alignment'))}".strip()
    fifth.put_kind(creature, header.size(monster), header.creature_type(monster.get("type")), "", alignment)
    _put_challenge(creature, monster)
    creature.put("ac", header.armor_class(monster))
    for hp in monster.children("hp", bare="special"):
        special = expand_tags(hp.text("special"))
        creature.put("hp", special or hit_points(hp.text("average"), hp.text("formula")))
    _put_abilities_and_saves(creature, monster)
    _put_initiative(creature, monster)
    for field, key in _DEFENSES.items():
        creature.add_to_list(key, *header.defenses(monster.get(field), field))
    _put_stats(creature, monster)
    _put_features(creature, monster)
    put_lair(creature, monster, originals)
    lore = entries_text(monster.child("fluff").get("entries"))
    variants = entries_text(monster.get("variant"))
    creature.put_prose("description", f"{lore}\n{variants}")
    _credit(creature, monster, books)
    return creature


def _put_challenge(creature: ImportedCreature, monster: Record) -> None:
    for rating in monster.children("cr", bare="cr"):
        others = []
        for key, place in _OTHER_RATINGS.items():
            if other := rating.text(key):
                others.append(f"{other} {place}")
        creature.put("cr", with_note(rating.text("cr"), ", ".join(others)))
        creature.put_stat("XP", with_commas(rating.text("xp")))
        if in_lair := rating.text("xpLair"):
            creature.put_stat("XP", f"{with_commas(in_lair)} in lair")


def _put_abilities_and_saves(creature: ImportedCreature, monster: Record) -> None:
    saves = monster.child("save")
    for ability in ABILITIES:
        score = monster.get(ability)
        if isinstance(score, dict):
            score = Record(score).get("special")
        creature.put_in_table("abilities", ability, as_text(score))
        creature.put_in_table("saves", ability, expand_tags(saves.text(ability)))
    creature.put_stat("Saving Throws", expand_tags(saves.text("special")))


def _put_initiative(creature: ImportedCreature, monster: Record) -> None:
    """Puts the given bonus. The 2024 books instead add the proficiency bonus, once or twice, to Dexterity."""
    dexterity = as_number(monster.get("dex"))
    for initiative in monster.children("initiative", bare="initiative"):
        bonus = as_number(initiative.get("initiative"))
        rating, _ = split_rating(str(creature.keys.get("cr", "")))
        if bonus is None and dexterity is not None and rating is not None:
            modifier = (dexterity - 10) // 2
            times_proficient = as_number(initiative.get("proficiency")) or 0
            bonus = modifier + times_proficient * _proficiency_bonus(rating)
        mode = _ROLL_MODES.get(initiative.text("advantageMode"), "")
        if bonus is not None:
            creature.put("initiative", with_note(f"{bonus:+}", mode))


def _proficiency_bonus(rating: Fraction) -> int:
    """The bonus is +2 up to CR 4, and one more for every four after that."""
    return max(2, 1 + math.ceil(rating / 4))


def _put_stats(creature: ImportedCreature, monster: Record) -> None:
    creature.put_stat("Speed", header.speed(monster.get("speed")))
    conditions = header.defenses(monster.get("conditionImmune"), "conditionImmune")
    creature.put_stat("Condition Immunities", ", ".join(conditions))
    creature.put_stat("Senses", header.senses(monster))
    creature.put_stat("Skills", header.skills(monster))
    creature.put_stat("Tools", header.tools(monster))
    creature.put_stat("Languages", expand_tags(monster.text("languages")))
    creature.put_stat("Gear", header.gear(monster))
    creature.put_stat("Environment", monster.text("environment"))
    creature.put_stat("PB", monster.text("pbNote"))


def _put_features(creature: ImportedCreature, monster: Record) -> None:
    for key, section in _SECTIONS.items():
        preamble = entries_text([monster.get(f"{key}Note"), monster.get(f"{key}Header")])
        if key == "legendary" and monster.get(key) and not preamble:
            preamble = _legendary_preamble(monster)
        creature.add_feature(section, "", preamble)
        for feature in monster.children(key, bare="entries"):
            name = expand_tags(feature.text("name"))
            creature.add_feature(section, name, entries_text(feature.get("entries", "entry")))
    for casting in monster.children("spellcasting", bare="headerEntries"):
        section = _SECTIONS.get(casting.text("displayAs"), "trait")
        creature.add_feature(section, expand_tags(casting.text("name")), spellcasting_text(casting))


def _legendary_preamble(monster: Record) -> str:
    uses = monster.text("legendaryActions") or _USUAL_LEGENDARY_ACTIONS
    if in_lair := monster.text("legendaryActionsLair"):
        uses = with_note(uses, f"{in_lair} in Lair")
    return f"Legendary Action Uses: {uses}."


def _credit(creature: ImportedCreature, monster: Record, books: dict[str, BookCredit]) -> None:
    code = monster.text("source")
    book = books.get(code.lower(), BookCredit(code, ""))
    creature.put("source", citation(book.title or code, monster.text("page")))
    creature.put("license", book.notice)
    for flag, version in _SRD_FLAGS.items():
        if monster.get(flag):
            fifth.credit_srd(creature, version)
