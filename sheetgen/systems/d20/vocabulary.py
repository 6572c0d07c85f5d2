"""The d20 games' damage types, conditions and kinds of action. Cheap to import, for the importers."""

from enum import StrEnum

PHYSICAL_TYPES = ("bludgeoning", "piercing", "slashing")
"""The damage types of weapons, in both games."""

FIFTH_ENERGY_TYPES = (
    "acid",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "poison",
    "psychic",
    "radiant",
    "thunder",
)
PATHFINDER_ENERGY_TYPES = ("acid", "cold", "electricity", "fire", "force", "sonic")

FIFTH_DAMAGE_TYPES = (*PHYSICAL_TYPES, *FIFTH_ENERGY_TYPES)
PATHFINDER_DAMAGE_TYPES = (*PHYSICAL_TYPES, *PATHFINDER_ENERGY_TYPES)

ENERGY_TYPES = tuple(sorted({*FIFTH_ENERGY_TYPES, *PATHFINDER_ENERGY_TYPES}))
"""Those of either game, as a stat block of one game is often used in the other."""

DAMAGE_TYPES = (
    *PHYSICAL_TYPES,
    *ENERGY_TYPES,
    "negative energy",
    "positive energy",
    "energy",
    "holy",
    "unholy",
    "divine",
    "sacred",
    "profane",
    "hellfire",
    "untyped",
)
"""Every damage type that an attack may name, the rare ones included."""

DAMAGE_TYPE_WORDS = (*(name.split()[0] for name in DAMAGE_TYPES), "electric", "electrical")
"""The single words by which a damage type is known."""

CONDITIONS = (
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
)
"""The conditions of fifth edition."""

PATHFINDER_CONDITIONS = (
    *("blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted"),
    *("fascinated", "fatigued", "flat-footed", "frightened", "grappled", "helpless", "invisible"),
    *("nauseated", "panicked", "paralyzed", "petrified", "pinned", "prone", "shaken", "sickened"),
    *("staggered", "stunned", "unconscious"),
)
"""Those of Pathfinder's conditions whose names, in a creature's text, can mean nothing else."""

HELPLESS = "helpless"
"""The state of a target that is paralyzed, asleep or the like. Any character may be in it."""


class ActionKind(StrEnum):
    """What a creature spends to do something, or where it is typed. Each value is the TOML key."""

    ACTION = "action"
    BONUS_ACTION = "bonus_action"
    REACTION = "reaction"
    LEGENDARY = "legendary_action"
    MYTHIC = "mythic_action"
    LAIR = "lair_action"
    MELEE = "melee"
    RANGED = "ranged"
    SPECIAL_ATTACK = "special_attacks"
    TRAIT = "trait"
    ATTACK_TABLE = "attack"
    ROUTINE_TABLE = "routine"


PROSE_KINDS = (
    ActionKind.ACTION,
    ActionKind.BONUS_ACTION,
    ActionKind.REACTION,
    ActionKind.LEGENDARY,
    ActionKind.MYTHIC,
    ActionKind.LAIR,
)
"""The kinds that are typed as a name and a text, in the order in which a stat block prints them."""

LINE_KINDS = (ActionKind.MELEE, ActionKind.RANGED)
"""The kinds that are typed as a line, such as "bite +9 (1d8+4)"."""

ACTION_KEYS = tuple(kind.value for kind in PROSE_KINDS)
"""The TOML keys of `PROSE_KINDS`, as plain strings: "action", "bonus_action" and so on."""
