"""A character's totals, whichever tool they were worked out from, and the `pc` entry that they make."""

from dataclasses import dataclass, field

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, join_filled
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.characters.attacks import Attack, as_actions
from sheetgen.importers.record import check_bounds

LARGEST = 5_000_000
"""In characters of text. An export holds the full text of every feature, spell and item."""
MOST_ITEMS = 2_000
"""Of a character's items, or of its modifiers."""

Working = list[tuple[str, int]]
"""The terms of an AC, each with its source. The first is the base."""

_HIGHEST_LEVEL = 40
_RAGE_RESISTANCES = ("bludgeoning", "piercing", "slashing")
_SHIELD_SPELL_BONUS = 5
_DAMAGE_FEATURES = (
    *("Rage", "Sneak Attack", "Divine Smite", "Paladin's Smite", "Improved Divine Smite", "Radiant Strikes"),
    *("Divine Strike", "Blessed Strikes", "Martial Arts", "Improved Critical", "Superior Critical"),
    *("Brutal Critical", "Great Weapon Fighting", "Two-Weapon Fighting", "Savage Attacker", "Action Surge"),
    *("Great Weapon Master", "Sharpshooter", "Polearm Master", "Crossbow Expert", "Colossus Slayer"),
)


@dataclass
class Character:
    """What is worked out of a character. A reader fills in its classes and scores first."""

    name: str
    race: str
    classes: list[tuple[str, int]]
    """Each class, with its level."""
    scores: dict[str, int] = field(default_factory=dict)
    features: set[str] = field(default_factory=set)
    """The names of its features and feats, in lower case."""
    spells: set[str] = field(default_factory=set)
    """The names of the spells that it has ready, in lower case."""
    spell_dcs: list[int] = field(default_factory=list)
    ac: Working = field(default_factory=list)
    armor: str = ""
    """What it wears: "light", "medium", "heavy" or nothing."""
    has_shield: bool = False
    hp: int | None = None
    saves: dict[str, int] = field(default_factory=dict)
    initiative: int = 0
    perception: int = 0
    wards: dict[str, list[str]] = field(default_factory=dict)
    """By key: its resistances, immunities and vulnerabilities."""
    rage_resistances: list[str] = field(default_factory=list)
    """Those that a rage gives beyond the usual three."""
    attacks: list[Attack] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.classes or any(level < 1 for _, level in self.classes):
            raise UnreadableError("it has no class with a level. Finish the character, and export it again.")
        if self.level > _HIGHEST_LEVEL:
            raise UnreadableError(f"its level is over the limit of {_HIGHEST_LEVEL}. Mend its classes.")

    @property
    def level(self) -> int:
        """The sum of its classes' levels."""
        return sum(level for _, level in self.classes)

    @property
    def proficiency(self) -> int:
        """Its proficiency bonus."""
        return 2 + (self.level - 1) // 4

    def modifier(self, ability: str) -> int:
        """The modifier of an ability such as "dex", or 0 for any other word."""
        return (self.scores.get(ability, 10) - 10) // 2

    def work_out_spell_dcs(self, abilities: set[str], bonus: int) -> None:
        """Gives it a DC for each ability, such as "int", by which it casts. Other words are passed over."""
        dcs = {8 + self.proficiency + self.modifier(each) + bonus for each in abilities & self.scores.keys()}
        self.spell_dcs = sorted(dcs)

    def doubt(self, number: str, cause: str) -> None:
        """Warns that a number, such as "AC", leaves out something that might change it."""
        self.warnings.append(f"its {number} does not count {cause}. Check it against the character's sheet.")


def check_size(export: object) -> None:
    """Raises UnreadableError for an export that is too deep or too large."""
    too_large = f"it is over the limit of {LARGEST:,} characters. Remove some of its items or notes."
    check_bounds(export, LARGEST, too_large)


def check_count(things: int, what: str) -> None:
    """Raises UnreadableError if a character has too many of something, such as "items"."""
    if things > MOST_ITEMS:
        raise UnreadableError(f"it is over the limit of {MOST_ITEMS:,} {what}. Remove some.")


def mark_partial(dropped: set[str], partly_read: tuple[str, ...]) -> set[str]:
    """The names of dropped fields, with a mark on those of which some is carried over."""
    return {f"{name} (in part)" if name in partly_read else name for name in dropped}


def missing_score(ability: str) -> UnreadableError:
    """The error for a character that lacks an ability score."""
    return UnreadableError(f"it has no {ability.title()} score. Finish the character, and export it again.")


def total(working: Working) -> int:
    """The AC that the terms add up to."""
    return sum(amount for _, amount in working)


def to_entry(character: Character) -> ImportedCreature:
    """The character as a `pc`."""
    entry = ImportedCreature("5e", character.name, kind="pc")
    classes = " / ".join(f"{name.lower()} {level}" for name, level in character.classes)
    kind = join_filled(" ", [character.race, classes])
    entry.put("kind", kind[0].upper() + kind[1:])
    entry.keys.update(level=character.level, initiative=character.initiative, perception=character.perception)
    entry.put("ac", _ac_text(character.ac))
    if character.hp is not None:
        entry.keys["hp"] = character.hp
    for ability in ABILITIES:
        entry.put_in_table("abilities", ability, str(character.scores[ability]))
        entry.put_in_table("saves", ability, str(character.saves[ability]))
    for key, types in character.wards.items():
        entry.add_to_list(key, *dict.fromkeys(types))
    if "evasion" in character.features:
        entry.keys["evasion"] = True
    if dcs := character.spell_dcs:
        entry.keys["spell_dc"] = dcs if len(dcs) > 1 else dcs[0]
    if states := _states(character):
        entry.keys["state"] = states
    if character.attacks:
        entry.keys["action"] = as_actions(character.attacks)
    entry.warnings = list(dict.fromkeys(character.warnings + _what_is_left_out(character)))
    return entry


def _ac_text(working: Working) -> str:
    """Such as "17 (chain shirt 13, Dex +2, shield +2)"."""
    (base_name, base), *others = working
    terms = [f"{base_name} {base}", *(f"{name} {amount:+}" for name, amount in others if amount)]
    return f"{total(working)} ({', '.join(terms)})"


def _states(character: Character) -> list[dict[str, object]]:
    states: list[dict[str, object]] = []
    if "rage" in character.features and character.armor != "heavy":
        types = [*character.wards.get("resistances", []), *_RAGE_RESISTANCES, *character.rage_resistances]
        states.append({"name": "raging", "resistances": list(dict.fromkeys(types))})
    if "shield" in character.spells:
        states.append({"name": "shield", "ac": total(character.ac) + _SHIELD_SPELL_BONUS})
    return states


def _what_is_left_out(character: Character) -> list[str]:
    warnings = []
    if "mage armor" in character.spells and not character.armor and character.ac[0][0] != "mage armor":
        warnings.append("its AC does not count Mage Armor. If that is always cast, change ac.")
    remedy = "For a truer forecast, give it damage_per_round."
    if not character.attacks:
        warnings.append(f"it has no weapon or attack cantrip that I can read. {remedy}")
    elif features := [name for name in _DAMAGE_FEATURES if name.lower() in character.features]:
        warnings.append(f"its attacks leave out the extra damage of {', '.join(features)}. {remedy}")
    return warnings
