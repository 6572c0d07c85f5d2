"""A caster's lists of spells, as read from its stat block. The spells are only names here."""

from dataclasses import dataclass, field

from sheetgen.systems.spans import Span


@dataclass(frozen=True)
class ListedSpell:
    """One item of a list, such as "empowered fireball (2, DC 17)"."""

    name: str
    """As typed, without marks, emphasis, brackets or metamagic: "fireball"."""
    metamagic: tuple[str, ...] = ()
    """In lower case: "empowered". Words that only look like it, as in "silent image", are not."""
    dc: int | None = None
    times: int = 1
    """How many are prepared."""
    cast_at: int | None = None
    """The 3 of "(level 3 version)" or "(as a 3rd-level spell)"."""
    caster_level: int | None = None
    """Only where the item has its own."""
    attack_bonus: int | None = None
    """Only where the item has its own."""
    note: str = ""
    """Whatever else it says, such as "self only" or "already cast"."""


@dataclass(frozen=True)
class SpellGroup:
    """One line of a list: the spells of one level, or of one number of uses."""

    label: str
    """Short, for a page: "cantrips", "3rd", "at will", "constant", "3/day"."""
    spells: tuple[ListedSpell, ...]
    """Empty for a line that only gives slots."""
    level: int | None = None
    """None for innate spells."""
    shared_uses: int | None = None
    """Slots, or other uses that any of its spells may spend."""
    uses_each: int | None = None
    """The uses of each spell: 3 for "3/day each", and 1 for prepared spells, which `times` multiplies."""


@dataclass(frozen=True)
class SpellList:
    """One way in which a creature casts spells, such as its "Innate Spellcasting" or "Spells Prepared"."""

    title: str
    """Without its brackets: "Spell-Like Abilities"."""
    groups: tuple[SpellGroup, ...]
    dc: int | None = None
    attack_bonus: int | None = None
    caster_level: int | None = None
    ability: str = ""
    """A key of `abilities`, such as "int"."""
    concentration: int | None = None
    """Pathfinder's bonus on concentration checks."""
    remark: str = ""
    """Every sentence or phrase of its text that the fields above do not carry, as typed."""
    stands_for_text: bool = True
    """Whether a page may print it in place of its text. Not so for a spell that is cast in passing."""
    spans: tuple[Span, ...] = field(default=(), compare=False)
    """The text that it was read from."""
