"""The app's grid of characters, in each d20 game."""

from sheetgen.systems.party_columns import Column

_SAVE_HELP = "Its whole bonus to this saving throw, such as +5."
_LEVEL = Column("Level", ("level",), needed_as="a level")
_HIT_POINTS = Column("Hit points", ("hp",), needed_as="hit points")
_INITIATIVE = Column("Init.", ("initiative",))
_SPELL_DC = Column("Spell DC", ("spell_dc",), help="The DC of a save against its spells, if it casts any.")
_DAMAGE = Column(
    "Damage a round",
    ("damage_per_round",),
    example="with misses",
    width=10,
    help="Its average damage in a round, with misses counted: 20 damage that hits 3 times in 5 is 12.",
    needed_as="damage a round",
    unless=("melee", "ranged", "attack", "routine", "action"),
)


def _saves(*keys: str) -> list[Column]:
    return [Column(key.capitalize(), ("saves", key), group="Save bonuses", help=_SAVE_HELP) for key in keys]


FIFTH_COLUMNS = (
    _LEVEL,
    Column("AC", ("ac",), needed_as="an AC"),
    _HIT_POINTS,
    _DAMAGE,
    _SPELL_DC,
    _INITIATIVE,
    Column("Passive Perc.", ("perception",)),
    *_saves("str", "dex", "con", "int", "wis", "cha"),
)
PATHFINDER_COLUMNS = (
    _LEVEL,
    Column("AC", ("ac",), width=26, example="as 18, touch 12, flat-footed 16", needed_as="an AC"),
    _HIT_POINTS,
    _DAMAGE,
    _SPELL_DC,
    _INITIATIVE,
    Column("Perc.", ("perception",)),
    Column("CMD", ("cmd",)),
    *_saves("fort", "ref", "will"),
)
