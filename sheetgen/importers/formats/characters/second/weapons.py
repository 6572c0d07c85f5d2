"""The facts of the common weapons, which Pathbuilder's exports leave out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weapon:
    """What a Strike needs of a weapon beside its die."""

    damage_type: str
    traits: tuple[str, ...] = ()
    """As slugs, such as "deadly-d10"."""
    range: int = 0
    """Its range increment in feet, or 0 for a melee weapon."""


RUNE_DAMAGE = {
    "astral": "1d6 spirit",
    "corrosive": "1d6 acid",
    "decaying": "1d4 void",
    "flaming": "1d6 fire",
    "frost": "1d6 cold",
    "impactful": "1d6 force",
    "shock": "1d6 electricity",
    "thundering": "1d6 sonic",
}
"""What a property rune adds to every hit, whatever its grade."""

# Only the traits that change a Strike's numbers or its reach. Weapons that are alike in those share a row.
_ROWS = {
    "club, staff, mace, morningstar, warhammer, maul": Weapon("bludgeoning"),
    "greatclub": Weapon("bludgeoning", ("backswing",)),
    "gauntlet, sap, light hammer": Weapon("bludgeoning", ("agile",)),
    "fist, light mace": Weapon("bludgeoning", ("agile", "finesse")),
    "flail, war flail": Weapon("bludgeoning", ("sweep",)),
    "bo staff": Weapon("bludgeoning", ("reach",)),
    "gnome flickmace": Weapon("bludgeoning", ("reach", "sweep")),
    "nunchaku": Weapon("bludgeoning", ("backswing", "finesse")),
    "spear, trident": Weapon("piercing"),
    "clan dagger, spiked gauntlet": Weapon("piercing", ("agile",)),
    "dagger, shortsword, main-gauche, sai": Weapon("piercing", ("agile", "finesse")),
    "longspear, halberd, ranseur": Weapon("piercing", ("reach",)),
    "lance": Weapon("piercing", ("deadly-d8", "reach")),
    "rapier": Weapon("piercing", ("deadly-d8", "finesse")),
    "katar": Weapon("piercing", ("agile", "deadly-d6")),
    "starknife": Weapon("piercing", ("agile", "deadly-d6", "finesse")),
    "filcher's fork": Weapon("piercing", ("agile", "backstabber", "deadly-d6", "finesse")),
    "light pick": Weapon("piercing", ("agile", "fatal-d8")),
    "pick": Weapon("piercing", ("fatal-d10",)),
    "greatpick": Weapon("piercing", ("fatal-d12",)),
    "longsword, greatsword, bastard sword": Weapon("slashing"),
    "battle axe, greataxe, dwarven waraxe": Weapon("slashing", ("sweep",)),
    "hatchet": Weapon("slashing", ("agile", "sweep")),
    "sickle, kukri": Weapon("slashing", ("agile", "finesse")),
    "dogslicer": Weapon("slashing", ("agile", "backstabber", "finesse")),
    "scimitar, falchion, orc necksplitter": Weapon("slashing", ("forceful", "sweep")),
    "elven curve blade": Weapon("slashing", ("finesse", "forceful")),
    "spiked chain": Weapon("slashing", ("finesse",)),
    "whip": Weapon("slashing", ("finesse", "reach")),
    "guisarme": Weapon("slashing", ("reach",)),
    "glaive": Weapon("slashing", ("deadly-d8", "forceful", "reach")),
    "katana": Weapon("slashing", ("deadly-d8",)),
    "scythe": Weapon("slashing", ("deadly-d10",)),
    "sling": Weapon("bludgeoning", ("propulsive", "reload-1"), 50),
    "halfling sling staff": Weapon("bludgeoning", ("propulsive", "reload-1"), 80),
    "dart, shuriken": Weapon("piercing", ("agile", "thrown"), 20),
    "javelin": Weapon("piercing", ("thrown",), 30),
    "hand crossbow": Weapon("piercing", ("reload-1",), 60),
    "crossbow": Weapon("piercing", ("reload-1",), 120),
    "heavy crossbow": Weapon("piercing", ("reload-2",), 120),
    "arbalest": Weapon("piercing", ("backstabber", "reload-1"), 110),
    "shortbow": Weapon("piercing", ("deadly-d10",), 60),
    "composite shortbow": Weapon("piercing", ("deadly-d10", "propulsive"), 60),
    "longbow": Weapon("piercing", ("deadly-d10", "volley-30"), 100),
    "composite longbow": Weapon("piercing", ("deadly-d10", "propulsive", "volley-30"), 100),
}
WEAPONS = {name: weapon for names, weapon in _ROWS.items() for name in names.split(", ")}
"""By name, in lower case."""
