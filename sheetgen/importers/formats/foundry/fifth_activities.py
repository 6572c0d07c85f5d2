"""What an item of Foundry's dnd5e system does: its attack, damage and saving throw, in the book's words."""

from dataclasses import dataclass

from sheetgen.importers.editions.phrases import ABILITIES, NAME_OF_ABILITY, join_filled
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.fifth_actor import NpcActor, has_its_magic
from sheetgen.importers.formats.foundry.fifth_names import UNITS
from sheetgen.importers.formats.foundry.formulas import DiceSum, FormulaError, read_number, read_roll
from sheetgen.importers.record import as_list, as_text

_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_NEXT_DIE = {4: 6, 6: 8, 8: 10, 10: 12}
_COUNTS = {"": "one", "1": "one", "2": "two", "3": "three"}
_HEALING = ("healing", "temphp")


@dataclass(frozen=True)
class Activity:
    """One use of an item. Its methods raise FormulaError where a number cannot be worked out."""

    actor: NpcActor
    item: Fields
    fields: Fields

    @property
    def kind(self) -> str:
        """Such as "attack", "save" or "utility"."""
        return self.fields.text("type")

    def _part(self, name: str) -> Fields:
        """Its range, target or duration. A spell's activities share the spell's."""
        if self.item.text("type") == "spell" and not self.fields.get(f"{name}.override"):
            return self.item.system.child(name)
        return self.fields.child(name)

    def value(self, path: str) -> object:
        """What "@path" stands for in one of its formulas, or None."""
        if path == "mod":
            return self.actor.modifier(self._ability()) if self.actor.exists else None
        if path.startswith("item."):
            return self.item.get("name") if path == "item.name" else self.item.system.get(path[5:])
        return self.actor.value(path)

    def look_up(self, path: str) -> object:
        """What "@path" stands for in a macro that names this activity, or None."""
        group, _, rest = path.partition(".")
        if path == "save.dc.value":
            return self.difficulty()
        if path == "target.affects.labels.statblock":
            return self._targets()
        if group in ("range", "target", "duration"):
            found = self._part(group).get(rest)
            return UNITS.get(as_text(found), found) if rest.endswith("units") else found
        found = self.fields.get(path)
        return self.value(path) if found is None else found

    @property
    def _weapon_type(self) -> str:
        return self.item.system.text("type.value") if self.item.text("type") == "weapon" else ""

    @property
    def _is_ranged(self) -> bool:
        way = self.fields.text("attack.type.value")
        return way == "ranged" if way else self._weapon_type.endswith("R")

    @property
    def _is_spell(self) -> bool:
        return self.fields.text("attack.type.classification") == "spell" or self.item.text("type") == "spell"

    def _ability(self) -> str:
        chosen = self.fields.text("attack.ability") or self.fields.text("save.dc.calculation")
        if chosen in ABILITIES or chosen == "none":
            return chosen
        is_free = "fin" in self.item.system.texts("properties") or self._weapon_type == "natural"
        if chosen == "spellcasting" or (self._is_spell and not self._weapon_type):
            return self.actor.spell_ability
        if self.kind != "attack":
            return ""
        if is_free or not self._weapon_type.endswith(("M", "R")):
            return max("str", "dex", key=self.actor.modifier)
        return "dex" if self._weapon_type.endswith("R") else "str"

    def _actor_bonus(self, name: str) -> str:
        """The formula that the creature adds to the "attack" or "damage" of all attacks of this kind."""
        kind = ("r" if self._is_ranged else "m") + ("sak" if self._is_spell else "wak")
        return self.actor.system.text(f"bonuses.{kind}.{name}")

    def _magic(self) -> str:
        return self.item.system.text("magicalBonus") if has_its_magic(self.item) else ""

    def to_hit(self) -> int:
        """The bonus of its attack roll."""
        parts = [self.fields.text("attack.bonus")]
        if not self.fields.get("attack.flat"):
            is_trained = self.item.system.get("proficient") not in (0, False)
            parts += ["@mod", "@prof" if is_trained else "", self._magic(), self._actor_bonus("attack")]
        return sum(read_number(part, self.value) for part in parts)

    def attack_line(self) -> str:
        """Such as "Melee Weapon Attack: +4 to hit, reach 5 ft., one target", in the creature's edition."""
        is_weapon = self.item.text("type") == "weapon" and not self.fields.get("range.override")
        distance = self.item.system.child("range") if is_weapon else self._part("range")
        unit = distance.text("units") if distance.text("units") in UNITS else "ft"
        near, far = distance.text("value"), distance.text("long")
        span = f"range {join_filled('/', [near, far if far not in ('0', near) else ''])} {unit}."
        properties = self.item.system.texts("properties")
        is_thrown = "thr" in properties and bool(near)
        reach = (
            distance.text("reach") or ("" if is_thrown else near) or ("10" if "rch" in properties else "5")
        )
        if self._is_ranged:
            way, where = "Ranged", span if near else ""
        elif is_thrown or (near and distance.text("reach") not in ("", near)):
            way, where = "Melee or Ranged", f"reach {reach} {unit}. or {span}"
        else:
            way, where = "Melee", f"reach {reach} {unit}."
        if self.actor.is_2024:
            return join_filled(", ", [f"*{way} Attack Roll:* {self.to_hit():+}", where.removesuffix(".")])
        head = f"*{way} {'Spell' if self._is_spell else 'Weapon'} Attack:* {self.to_hit():+} to hit"
        return join_filled(", ", [head, where, self._targets()])

    def _targets(self) -> str:
        affects = self._part("target").child("affects")
        count = _COUNTS.get(affects.text("count"), affects.text("count"))
        noun = affects.text("type") if affects.text("type") in ("creature", "object") else "target"
        return f"{count} {noun}" if count == "one" else f"{count} {noun}s"

    def damage(self, two_handed: bool = False) -> list[tuple[DiceSum, list[str]]]:
        """Each part of its damage or healing, with the types that it may have."""
        parts = self.fields.children("damage.parts")
        if self.kind == "heal":
            parts = parts or [self.fields.child("healing")]
        rolls = [
            (read_roll(_formula(part), self.value), part.texts("types")) for part in parts if _formula(part)
        ]
        if self.kind != "attack":
            return rolls
        base = self.item.system.child("damage.base")
        if self.fields.get("damage.includeBase") is not False and _formula(base):
            rolls.insert(0, (self._base_damage(base, two_handed), base.texts("types")))
        if rolls:
            extra = read_roll(self._actor_bonus("damage"), self.value) + read_roll(self._magic(), self.value)
            rolls[0] = (rolls[0][0] + extra, rolls[0][1])
        return rolls

    def _base_damage(self, base: Fields, two_handed: bool) -> DiceSum:
        formula = _formula(base)
        if two_handed:
            versatile = self.item.system.child("damage.versatile")
            sides = base.number("denomination")
            dice = {
                "number": versatile.number("number") or base.number("number"),
                "denomination": versatile.number("denomination") or _NEXT_DIE.get(sides, sides),
            }
            formula = _formula(Fields(versatile.value | dice))
        roll = read_roll(formula, self.value)
        # A weapon adds its ability unasked, unless its damage is a plain number or it is a natural spell.
        is_natural_spell = self._is_spell and self._weapon_type == "natural"
        if roll.dice and "@mod" not in formula and not is_natural_spell:
            roll += read_roll("@mod", self.value)
        return roll

    def difficulty(self) -> int:
        """The DC of its saving throw or check."""
        dc = self.fields.child("check.dc" if self.kind == "check" else "save.dc")
        calculation = dc.text("calculation")
        if calculation in ("", "flat"):
            if not dc.text("formula"):
                raise FormulaError("DC")
            return read_number(dc.text("formula"), self.value)
        if not self.actor.exists:
            raise FormulaError(calculation)
        return self.actor.difficulty(calculation if calculation in ABILITIES else self.actor.spell_ability)


def damage_words(
    parts: list[tuple[DiceSum, list[str]]], *, average: bool, capitals: bool, noun: str = ""
) -> str:
    """Such as "7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage", where the noun is "damage"."""
    phrases = []
    for roll, types in parts:
        amount = f"{roll.average} ({roll})" if average and roll.dice else str(roll)
        kind = " or ".join(name.title() if capitals else name for name in types if name not in _HEALING)
        phrases.append(join_filled(" ", [amount, kind]))
    return join_filled(" ", [" damage plus ".join(phrases), noun])


def ability_names(keys: list[str]) -> str:
    """Such as "Strength or Dexterity"."""
    return " or ".join(NAME_OF_ABILITY.get(key, key).title() for key in keys)


def activities_of(actor: NpcActor, item: Fields) -> list[Activity]:
    """An item's activities, in Foundry's order. An item from before version 4 is its own only activity."""
    if item.system.get("activities") is None:
        return [Activity(actor, item, _old_activity(item.system))]
    listed = sorted(item.system.children("activities"), key=lambda fields: fields.number("sort"))
    return [Activity(actor, item, fields) for fields in listed]


def base_dice(weapon: Fields) -> str:
    """A weapon's own damage, such as "1d8 slashing", without its wielder's. Empty if that takes a wielder."""
    old_parts = _old_activity(weapon).children("damage.parts")
    base = old_parts[0] if old_parts else weapon.child("damage.base")
    try:
        roll = read_roll(_formula(base), {"mod": 0}.get)
    except FormulaError:
        return ""
    return (
        damage_words([(roll, base.texts("types"))], average=False, capitals=False) if _formula(base) else ""
    )


def _formula(part: Fields) -> str:
    if part.get("custom.enabled"):
        return part.text("custom.formula")
    has_dice = part.number("number") and part.number("denomination")
    dice = f"{part.text('number')}d{part.text('denomination')}" if has_dice else ""
    return join_filled(" + ", [dice, part.text("bonus")])


def _old_activity(system: Fields) -> Fields:
    action = system.text("actionType")
    parts = []
    for part in as_list(system.get("damage.parts")):
        formula, *types = as_list(part) or [""]
        parts.append({"custom": {"enabled": True, "formula": formula}, "types": types})
    scaling = system.text("save.scaling")
    attack = {
        "ability": system.get("ability"),
        "bonus": system.get("attack.bonus") or system.get("attackBonus"),
        "flat": system.get("attack.flat"),
        "type": {
            "value": "ranged" if action.startswith("r") else "melee",
            "classification": "spell" if action.endswith("sak") else "weapon",
        },
    }
    return Fields(
        {
            "type": "attack" if action in _OLD_ATTACKS else action,
            "activation": {"type": system.get("activation.type"), "value": system.get("activation.cost")},
            "attack": attack,
            "damage": {"parts": parts},
            "range": system.get("range"),
            "save": {
                "ability": system.get("save.ability"),
                "dc": {"calculation": scaling, "formula": system.get("save.dc")},
            },
            "consumption": {"targets": [system.get("consume")]},
        }
    )
