"""The spell items of a pf2e NPC as printed lists."""

from collections import Counter, defaultdict

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.second.common import bonus_at, items_of, traits_of, value_of
from sheetgen.numbers import ordinal

_RANKED, _CANTRIPS, _CONSTANT = range(3)
_HIGHEST_RANK = 10

_Rows = dict[tuple[int, int], list[str]]
"""Spells as printed, by the kind of their row and its rank."""


def put_spell_lists(creature: ImportedCreature, actor: Fields) -> None:
    """Adds a trait for each spellcasting entry, and one for the spells that are in none, such as rituals."""
    by_entry: dict[str, list[Fields]] = defaultdict(list)
    for spell in items_of(actor, "spell"):
        by_entry[value_of(spell.system, "location")].append(spell)
        creature.dropped.add("the text of a creature's spells")
    for entry in items_of(actor, "spellcastingEntry"):
        spells = by_entry.pop(entry.text("_id"), [])
        creature.add_feature("trait", entry.text("name"), _list_text(creature, actor, entry.system, spells))

    others: dict[str, _Rows] = defaultdict(lambda: defaultdict(list))
    for spells in by_entry.values():
        for spell in spells:
            is_ritual = spell.system.get("ritual") or value_of(spell.system, "category") == "ritual"
            rows = others["Rituals" if is_ritual else "Other Spells"]
            rows[_RANKED, _rank(spell)].append(spell.text("name").lower())
    for name, rows in others.items():
        dc = actor.system.number("spellcasting.rituals.dc") if name == "Rituals" else 0
        creature.add_feature(
            "trait", name, join_filled("; ", [f"DC {dc}" if dc else "", *_printed(rows, {})])
        )


def _list_text(creature: ImportedCreature, actor: Fields, entry: Fields, spells: list[Fields]) -> str:
    method = value_of(entry, "prepared")
    half_level = (actor.system.number("details.level.value") + 1) // 2
    own_rank = entry.number("autoHeightenLevel.value") or min(max(half_level, 1), _HIGHEST_RANK)
    slots = {rank: entry.child(f"slots.slot{rank}") for rank in range(1, _HIGHEST_RANK + 1)}
    prepared: dict[str, Counter[int]] = defaultdict(Counter)
    for rank, slot in slots.items():
        for each in slot.children("prepared"):
            prepared[each.text("id")][rank] += 1

    rows: _Rows = defaultdict(list)
    for spell in spells:
        name, _, note = spell.text("name").lower().partition(" (")
        notes = [each.strip() for each in note.replace(") (", ",").removesuffix(")").split(",")]
        if "cantrip" in traits_of(spell.system) or spell.system.get("level.value") == 0:
            rows[_CANTRIPS, own_rank].append(_listed(name, 1, notes))
        elif "constant" in notes:
            notes.remove("constant")
            rows[_CONSTANT, _rank(spell)].append(_listed(name, 1, notes))
        elif method == "prepared" and prepared:
            for rank, count in prepared.get(spell.text("_id"), {}).items():
                rows[_RANKED, rank].append(_listed(name, count, notes))
            if spell.text("_id") not in prepared:
                creature.dropped.add("spells that are not prepared")
        elif method == "focus":
            rows[_RANKED, max(own_rank, _rank(spell))].append(_listed(name, 1, notes))
        else:
            uses = spell.system.number("location.uses.max") if "at will" not in notes else 1
            rows[_RANKED, _rank(spell)].append(_listed(name, uses, notes))

    counts = {rank: slot.number("max") for rank, slot in slots.items()} if method == "spontaneous" else {}
    return join_filled("; ", [_head(actor, entry, method), *_printed(rows, counts)])


def _head(actor: Fields, entry: Fields, method: str) -> str:
    """Such as "DC 22, attack +14, 2 Focus Points"."""
    parts = []
    if dc := entry.number("spelldc.dc"):
        parts.append(f"DC {dc}")
    if entry.number("spelldc.value"):
        parts.append(f"attack {bonus_at(entry, 'spelldc.value')}")
    points = actor.system.number("resources.focus.max") or entry.number("focus.pool")
    if method == "focus" and points:
        parts.append(f"{points} Focus Point{'s' if points > 1 else ''}")
    return ", ".join(parts)


def _rank(spell: Fields) -> int:
    system = spell.system
    heightened = system.number("location.heightenedLevel") or system.number("heightenedLevel.value")
    return heightened or system.number("level.value", 1)


def _listed(name: str, uses: int, notes: list[str]) -> str:
    return with_note(name, join_filled(", ", [f"x{uses}" if uses > 1 else "", *notes]))


def _printed(rows: _Rows, slots: dict[int, int]) -> list[str]:
    """Each row, from the highest rank down, and then the cantrips and the constant spells."""
    lines = []
    for kind, rank in sorted(rows, key=lambda row: (row[0], -row[1])):
        heading = ordinal(rank)
        if kind != _RANKED:
            heading = f"{'Cantrips' if kind == _CANTRIPS else 'Constant'} ({heading})"
        elif count := slots.get(rank):
            heading += f" ({count} slot{'s' if count > 1 else ''})"
        lines.append(f"{heading} {', '.join(sorted(rows[kind, rank]))}")
    return lines
