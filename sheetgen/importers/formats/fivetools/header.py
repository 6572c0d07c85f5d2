"""The lines at the top of a 5etools stat block, each of which may be a code, a list or an object."""

from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import SIZE_BY_LETTER, join_filled, with_note
from sheetgen.importers.formats.fivetools.tags import expand_tags
from sheetgen.importers.record import Record, as_list, as_object, as_text

_ALIGNMENTS = {
    "L": "lawful",
    "C": "chaotic",
    "G": "good",
    "E": "evil",
    "U": "unaligned",
    "A": "any alignment",
    **dict.fromkeys(["N", "NX", "NY"], "neutral"),
}
# By their codes in alphabetical order.
_ALIGNMENT_RANGES = {
    "C E L NX NY": "any non-good alignment",
    "C G L NX NY": "any non-evil alignment",
    "C E G NX NY": "any non-lawful alignment",
    "E G L NX NY": "any non-chaotic alignment",
    "C E L NX": "any evil alignment",
    "C G L NX": "any good alignment",
    "C E G NY": "any chaotic alignment",
    "E G L NY": "any lawful alignment",
    "N NX NY": "any neutral alignment",
}
_TYPES_WITHOUT_PLURAL = ("undead", "fey")


def size(monster: Record) -> str:
    """The size in words, such as "Small or Medium"."""
    sizes = " or ".join(SIZE_BY_LETTER.get(code.upper(), code) for code in monster.texts("size"))
    return f"{sizes} {monster.text('sizeNote')}".strip()


def creature_type(value: object) -> str:
    """The type in words, such as "humanoid (wood elf)" or "swarm of Tiny beasts"."""
    if not isinstance(value, dict):
        return as_text(value)
    kind = Record(value)
    name = " or ".join(kind.child("type").texts("choose")) or kind.text("type")
    if member_size := kind.text("swarmSize"):
        if name not in _TYPES_WITHOUT_PLURAL:
            name += "s"
        name = f"swarm of {SIZE_BY_LETTER.get(member_size, member_size)} {name}"
    tags = [f"{tag.text('prefix')} {tag.text('tag')}".strip() for tag in kind.children("tags", bare="tag")]
    return f"{with_note(name, ', '.join(tags))} {kind.text('note')}".strip()


def alignment(value: object) -> str:
    """The alignment in words, from a list of codes or a list of choices."""
    items = as_list(value)
    if any(isinstance(item, dict) for item in items):
        return " or ".join(map(_alignment_choice, items))
    codes = list(map(as_text, items))
    if words := _ALIGNMENT_RANGES.get(" ".join(sorted(codes))):
        return words
    return " ".join(_ALIGNMENTS.get(code.upper(), code) for code in codes)


def _alignment_choice(value: object) -> str:
    """Such as "neutral good (50%)"."""
    choice = Record(value)
    words = choice.text("special") or alignment(choice.get("alignment"))
    if chance := choice.text("chance"):
        return with_note(words, f"{chance}%")
    return with_note(words, choice.text("note"))


def armor_class(monster: Record) -> str:
    """The AC line, such as "12 (15 with mage armor)"."""
    text = ""
    for way in monster.children("ac", bare="ac"):
        value = with_note(way.text("special", "ac"), expand_tags(way.text("from")))
        part = f"{value} {way.text('condition')}".strip()
        text = with_note(text, part) if way.get("braces") else join_filled(", ", [text, part])
    return expand_tags(text)


def speed(value: object) -> str:
    """The Speed line, with any alternative speeds and any choice of them at its end."""
    if not isinstance(value, dict):
        return fifth.feet(value)
    speeds = Record(value)
    hovers = speeds.get("canHover")
    alternatives = speeds.child("alternate")
    choice = speeds.child("choose")
    speeds.ignore("hidden")

    # Each field that is left is a way of moving.
    distances: dict[str, object] = {mode: _distance(way) for mode, way in speeds.rest()}
    distances["hover"] = hovers
    parts = [fifth.speed_text(distances)]
    for mode, ways in alternatives.rest():
        for way in as_list(ways):
            parts.append(f"{mode} {_distance(way)}")
    chosen_modes = " or ".join(choice.texts("from"))
    parts.append(f"{chosen_modes} {fifth.feet(choice.get('amount'))} {choice.text('note')}")
    return expand_tags(", ".join(part for part in parts if part.strip()))


def _distance(value: object) -> str:
    if value is True:
        return "equal to its walking speed"
    way = Record(as_object(value, "number"))
    return f"{fifth.feet(way.get('number'))} {way.text('condition')}".strip()


def defenses(value: object, key: str) -> list[str]:
    """An item for each plain type, and for each group of types (under `key`) with its qualifier."""
    items = []
    for item in as_list(value):
        if isinstance(item, dict):
            group = Record(item)
            types = _join_with_and(defenses(group.get(key), key))
            text = join_filled(" ", [group.text("special", "preNote"), types, group.text("note")])
        else:
            text = as_text(item)
        items.append(expand_tags(text))
    return items


def _join_with_and(words: list[str]) -> str:
    """Such as "cold and fire" or "acid, cold, and fire"."""
    if len(words) <= 2:
        return " and ".join(words)
    return f"{', '.join(words[:-1])}, and {words[-1]}"


def senses(monster: Record) -> str:
    """The Senses line, which ends with passive Perception."""
    parts = monster.texts("senses")
    if passive := monster.text("passive"):
        parts.append(f"passive Perception {passive}")
    return expand_tags(", ".join(parts))


def skills(monster: Record) -> str:
    """The Skills line, which ends with any choices among skills."""
    table = monster.child("skill")
    choices = [f"one of {fifth.skills_text(choice.get('oneOf'))}" for choice in table.children("other")]
    bonuses = {name: expand_tags(as_text(bonus)) for name, bonus in table.rest()}
    return join_filled(", ", [fifth.skills_text(bonuses), *choices])


def tools(monster: Record) -> str:
    """The Tools line, which has the form of the Skills line."""
    bonuses = {_without_source(name): bonus for name, bonus in monster.child("tool").rest()}
    return fifth.skills_text(bonuses)


def gear(monster: Record) -> str:
    """The Gear line, such as "dagger (3), leather armor"."""
    items = []
    for item in monster.children("gear", bare="item"):
        items.append(with_note(_without_source(item.text("item")), item.text("quantity")))
    return ", ".join(items)


def _without_source(reference: str) -> str:
    """The name in a reference such as "dagger|xphb"."""
    return reference.split("|")[0]
