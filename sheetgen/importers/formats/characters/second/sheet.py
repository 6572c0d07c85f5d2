"""A second edition character's ranks and bonuses, from whichever tool, and the `pc` entry that they make."""

from collections import defaultdict
from dataclasses import dataclass, field

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, join_filled, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.characters.second.weapons import Weapon
from sheetgen.importers.formats.foundry.second.common import SAVES, SYSTEM
from sheetgen.importers.formats.foundry.second.strikes import trait_words

MASTER = 3
"""Ranks go from 0, untrained, to 4, legendary."""

_HIGHEST_LEVEL = 30
_ABILITY_OF = {"fortitude": "con", "reflex": "dex", "will": "wis", "perception": "wis"}
_BETTER_SAVE_FEATURES = {
    "fortitude": ("juggernaut", "battle hardened", "rogue resilience"),
    "reflex": ("evasion", "evasive reflexes", "tempered reflexes"),
    "will": ("resolve", "resolute faith", "indomitable will"),
}
_DAMAGE_FEATURES = (
    *("Sneak Attack", "Rage", "Precise Strike", "Precision", "Strategic Strike", "Spellstrike"),
    *("Flurry", "Flurry of Blows", "Overdrive", "Exploit Vulnerability"),
)


@dataclass
class CharacterSheet:
    """What is known of a character. Statistics have Foundry's names, such as "fortitude"."""

    name: str
    level: int
    ancestry: str
    class_name: str
    modifiers: dict[str, int]
    features: set[str]
    """The names of its features and feats, in lower case."""
    ranks: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str, list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))
    """By statistic, each bonus or penalty after its type, such as "item"."""
    entry: ImportedCreature = field(init=False)

    def __post_init__(self) -> None:
        if not 1 <= self.level <= _HIGHEST_LEVEL:
            raise UnreadableError(f"its level must be from 1 to {_HIGHEST_LEVEL}. Mend it.")
        self.entry = ImportedCreature(SYSTEM, self.name, kind="pc")

    def proficiency(self, rank: int) -> int:
        """The bonus of a rank, which has the level in it unless it is untrained."""
        return self.level + 2 * rank if rank else 0

    def bonus(self, statistic: str) -> int:
        """The sum of its bonuses, with only the best bonus and the worst penalty of each type."""
        by_type: dict[str, list[int]] = defaultdict(list)
        for kind, amount in self.bonuses[statistic]:
            by_type[kind].append(amount)
        untyped = sum(by_type.pop("untyped", []))
        return untyped + sum(max(0, *amounts) + min(0, *amounts) for amounts in by_type.values())

    def dc(self, rank: int, ability: str) -> int:
        """A spell DC or class DC, or 0 if it is untrained or its ability is not known."""
        if not rank or ability not in self.modifiers:
            return 0
        return 10 + self.proficiency(rank) + self.modifiers[ability]

    def doubt(self, number: str, cause: str) -> None:
        """Warns that a number, such as "AC", leaves out something that might change it."""
        self.entry.warnings.append(
            f"its {number} does not count {cause}. Check it against the character's sheet."
        )

    def attack_bonus(self, weapon: Weapon, rank: int) -> int:
        """What its proficiency and its ability add to an attack with the weapon."""
        strength, dexterity = self.modifiers["str"], self.modifiers["dex"]
        in_melee = max(strength, dexterity) if "finesse" in weapon.traits else strength
        return self.proficiency(rank) + (dexterity if weapon.range else in_melee)

    def damage_bonus(self, weapon: Weapon, rank: int) -> int:
        """What its ability and any weapon specialization add to the weapon's damage."""
        bonus = self.modifiers["str"]
        if "propulsive" in weapon.traits:
            bonus = min(bonus, bonus // 2)
        elif weapon.range and ("thrown" not in weapon.traits or "splash" in weapon.traits):
            bonus = 0
        elif not weapon.range and "finesse" in weapon.traits and self.features & {"thief", "thief racket"}:
            bonus = max(bonus, self.modifiers["dex"])
        specializations = [name for name in self.features if "weapon specialization" in name]
        if specializations and rank > 1:
            bonus += rank * (2 if any("greater" in name for name in specializations) else 1)
        return bonus

    def add_strike(
        self, name: str, weapon: Weapon, attack: int, dice: tuple[int, str, int], extras: list[str]
    ) -> None:
        """Adds a line. `dice` are their count, the die and the bonus, as in (2, "d8", 4)."""
        count, die, bonus = dice
        slugs = list(weapon.traits)
        if count > 2:
            # Greater striking makes two deadly dice, and major striking three.
            slugs = [slug.replace("deadly-d", f"deadly-{count - 1}d") for slug in slugs]
        if weapon.range:
            slugs.append(f"range-increment-{weapon.range}")
        head = with_note(f"{name.lower()} {attack:+}", ", ".join(sorted(map(trait_words, slugs))))
        damage = join_filled(" ", [f"{count}{die}{bonus:+}".removesuffix("+0"), weapon.damage_type])
        line = f"{head}, Damage {' plus '.join([damage, *extras])}"
        self.entry.add_to_list("ranged" if weapon.range else "melee", line)

    def to_entry(self, ac: int, shield: int, hit_points: int, dc: int) -> ImportedCreature:
        """The character as a `pc`. `shield` is what raising one adds, and `dc` is 0 if it has none."""
        entry = self.entry
        entry.put("kind", join_filled(" ", [self.ancestry, self.class_name.lower()]))
        entry.keys.update(level=self.level, ac=ac, hp=hit_points, perception=self._total("perception"))
        for ability in ABILITIES:
            entry.put_in_table("abilities", ability, str(self.modifiers[ability]))
        for save, key in SAVES.items():
            entry.put_in_table("saves", key, str(self._total(save)))
            if self._has_better_save(save):
                entry.add_to_list("better_saves", key)
        if dc:
            entry.keys["spell_dc"] = dc
        if shield:
            entry.keys["state"] = [{"name": "shield raised", "ac": ac + shield}]
        if features := [name for name in _DAMAGE_FEATURES if name.lower() in self.features]:
            entry.warnings.append(
                f"its Strikes leave out {', '.join(features)}. "
                "For a truer forecast, give it damage_per_round."
            )
        entry.warnings = list(dict.fromkeys(entry.warnings))
        return entry

    def _total(self, statistic: str) -> int:
        proficiency = self.proficiency(self.ranks.get(statistic, 0))
        return proficiency + self.modifiers[_ABILITY_OF[statistic]] + self.bonus(statistic)

    def _has_better_save(self, save: str) -> bool:
        """Each class has its own name for the feature that does this, but it comes with a master's rank."""
        if self.features.intersection(_BETTER_SAVE_FEATURES[save]):
            return True
        if self.ranks.get(save, 0) < MASTER:
            return False
        if self.level >= 17 and any(name.startswith("canny acumen") for name in self.features):
            self.doubt("better_saves", f"{save.title()}, as its rank may be from Canny Acumen")
            return False
        return True
