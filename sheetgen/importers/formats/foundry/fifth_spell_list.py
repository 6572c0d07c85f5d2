"""The spell items of a dnd5e NPC as a printed list."""

from collections import defaultdict

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.fifth_activities import ability_names
from sheetgen.importers.formats.foundry.fifth_actor import NpcActor
from sheetgen.importers.markup import one_line
from sheetgen.numbers import ordinal

# For each level of spell, the caster levels at which a full caster gains a slot.
_SLOT_GAINS = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}


def put_spell_list(creature: ImportedCreature, actor: NpcActor) -> None:
    """Lists the spells that no feature names. Call it once the features are in place."""
    features = [feature for section in creature.features.values() for feature in section]
    printed = _comparable(" ".join(one_line(" ".join(feature.values())) for feature in features))
    lines: dict[tuple[int, str], list[str]] = defaultdict(list)
    for spell in actor.items:
        if spell.text("type") != "spell":
            continue
        creature.dropped.add("items.description (of spells)")
        if _comparable(spell.text("name")) not in printed:
            lines[_heading(actor, spell.system)].append(spell.text("name").lower())
    if not lines:
        return
    lead = "It can cast the following spells:"
    if actor.spell_ability:
        lead = (
            f"Its spellcasting ability is {ability_names([actor.spell_ability])} "
            f"(spell save DC {actor.value('attributes.spell.dc')}, "
            f"+{actor.value('attributes.spell.attack')} to hit with spell attacks). {lead}"
        ).replace("+-", "-")
    items = [f"- {heading}: {', '.join(names)}" for (_, heading), names in sorted(lines.items())]
    has_list = any(feature.get("name") == "Spellcasting" for feature in features)
    creature.add_feature(
        "trait", "Further Spellcasting" if has_list else "Spellcasting", "\n".join([lead, *items])
    )


def _comparable(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _heading(actor: NpcActor, spell: Fields) -> tuple[int, str]:
    """The place and the heading of a spell's line."""
    method = spell.text("method") or spell.text("preparation.mode")
    level = spell.number("level")
    uses = spell.text("uses.max")
    if uses not in ("", "0"):
        is_short = spell.text("uses.per") == "sr" or any(
            recovery.text("period") == "sr" for recovery in spell.children("uses.recovery")
        )
        return -1, f"{uses}/{'rest' if is_short else 'day'} each"
    if method in ("atwill", "innate"):
        return -2, "At will"
    if level == 0:
        return 0, "Cantrips (at will)"
    slots = _slots(actor, level, "pact" if method == "pact" else f"spell{level}")
    return level, f"{ordinal(level)} level" + (f" ({slots} slot{'s' * (slots > 1)})" if slots else "")


def _slots(actor: NpcActor, level: int, pool: str) -> int:
    if actor.system.text(f"spells.{pool}.override"):
        return actor.system.number(f"spells.{pool}.override")
    caster = actor.system.number("attributes.spell.level") or actor.system.number("details.spellLevel")
    if caster and pool != "pact":
        return sum(gain <= caster for gain in _SLOT_GAINS.get(level, ()))
    return actor.system.number(f"spells.{pool}.value")
