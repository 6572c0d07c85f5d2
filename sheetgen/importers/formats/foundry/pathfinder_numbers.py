"""The numbers that Foundry's pf1 system works out for an NPC, from its classes, gear and changes."""

from collections import defaultdict
from dataclasses import dataclass

from sheetgen.importers.editions.phrases import ABILITIES
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number
from sheetgen.problems import quoted

SIZES = {
    "fine": ("Fine", 8),
    "dim": ("Diminutive", 4),
    "tiny": ("Tiny", 2),
    "sm": ("Small", 1),
    "med": ("Medium", 0),
    "lg": ("Large", -1),
    "huge": ("Huge", -2),
    "grg": ("Gargantuan", -4),
    "col": ("Colossal", -8),
}
"""Each size's name, and its modifier to AC and attacks."""
_SAVE_ABILITIES = {"fort": "con", "ref": "dex", "will": "wis"}
_QUARTERS_OF_BAB = {"high": 4, "med": 3, "low": 2}
_STACKING = ("", "untyped", "untypedPerm", "dodge", "racial", "circumstance", "penalty")
_TINY = 2


@dataclass(frozen=True)
class _Change:
    item: str
    formula: str
    bonus_type: str
    operator: str


class NpcTotals:
    """An NPC's totals. What cannot be worked out is left out, and named in `warnings`."""

    def __init__(self, document: Fields) -> None:
        self.system = document.system
        self.items = document.children("items")
        self.classes = [item.system for item in self.items if item.text("type") == "class"]
        self.hit_dice = sum(_levels(entry) for entry in self.classes)
        self.size, self.size_bonus = SIZES.get(self.system.text("traits.size"), SIZES["med"])
        self.warnings: list[str] = []
        self._changes: dict[str, list[_Change]] = defaultdict(list)
        for item in filter(_is_active, self.items):
            for change in item.system.children("changes"):
                self._changes[change.text("subTarget")].append(
                    _Change(item.text("name"), *map(change.text, ("formula", "modifier", "operator")))
                )
        self.scores: dict[str, int | None] = {}
        for ability in ABILITIES:
            self.scores[ability] = self._score(ability)

    def _score(self, ability: str) -> int | None:
        stored = self.system.child(f"abilities.{ability}")
        if "value" in stored.value and stored.text("value") in ("", "-"):
            return None
        return stored.number("value", 10) + self.bonus(ability)

    def modifier(self, ability: str) -> int:
        """An ability's modifier, which is 0 if it has no score."""
        score = self.scores.get(ability)
        return 0 if score is None else score // 2 - 5

    def value(self, path: str) -> object:
        """What "@path" stands for in a formula, or None."""
        match path.split("."):
            case ["attributes", "hd", "total"]:
                return self.hit_dice
            case ["attributes", "bab", "total"]:
                return sum(_base_attack(entry) for entry in self.classes)
            case ["abilities", ability, "mod"] if ability in self.scores:
                return self.modifier(ability)
        return self.system.get(path)

    def _by_type(self, *targets: str) -> dict[str, int]:
        """The changes to the targets. Of the bonuses of one type, only the best counts, unless it stacks."""
        best: dict[str, int] = defaultdict(int)
        added: dict[str, int] = defaultdict(int)
        for change in (change for target in targets for change in self._changes[target]):
            try:
                if change.operator not in ("", "add", "+"):
                    raise FormulaError(change.formula)
                amount = read_number(change.formula, self.value)
            except FormulaError:
                self.warnings.append(
                    f"I left out the change {quoted(change.formula)} that {quoted(change.item)} makes to "
                    f"{targets[0]}. Compare that number with Foundry's."
                )
                continue
            if amount < 0 or change.bonus_type in _STACKING:
                added[change.bonus_type] += amount
            else:
                best[change.bonus_type] = max(best[change.bonus_type], amount)
        return {name: best[name] + added[name] for name in {*best, *added}}

    def bonus(self, *targets: str) -> int:
        """The total of the changes to one number, which may go by several targets."""
        return sum(self._by_type(*targets).values())

    def base_attack(self) -> int:
        """Its base attack bonus."""
        return sum(_base_attack(entry) for entry in self.classes) + self.bonus("bab")

    def hit_points(self) -> str:
        """Such as "47 (5d10+20)". The dice are left out unless they agree with the total."""
        ability = self.system.text("attributes.hpAbility") or "con"
        extra = self.modifier(ability) * self.hit_dice + sum(
            entry.number("fc.hp.value") for entry in self.classes
        )
        total = (
            sum(entry.number("hp") for entry in self.classes if _levels(entry)) + extra + self.bonus("mhp")
        )
        # A converter's buff undoes surplus points that it gave the class, and is no part of the dice.
        extra += self.bonus("mhp") - self._by_type("mhp").get("untypedPerm", 0)
        dice = [(_levels(entry), entry.number("hd", 8)) for entry in self.classes if _levels(entry)]
        if not dice:
            return str(total) if total > 0 else self.system.text("attributes.hp.max")
        if not self.hit_dice <= total - extra <= sum(count * sides for count, sides in dice):
            return str(total)
        terms = "+".join(f"{count}d{sides}" for count, sides in dice)
        return f"{total} ({terms}{extra:+})" if extra else f"{total} ({terms})"

    def save(self, name: str) -> int:
        """The bonus of "fort", "ref" or "will"."""
        base = 0
        for entry in self.classes:
            level = _levels(entry)
            is_good = entry.text(f"savingThrows.{name}.value") == "high"
            if entry.text("classType") == "prestige":
                base += (level + 1) // (2 if is_good else 3)
            elif level:
                base += 2 + level // 2 if is_good else level // 3
        ability = self.system.text(f"attributes.savingThrows.{name}.ability") or _SAVE_ABILITIES[name]
        return base + self.modifier(ability) + self.bonus(name, "allSavingThrows")

    def _worn(self) -> list[Fields]:
        return [item.system for item in self.items if item.text("type") == "equipment" and _is_active(item)]

    def _dexterity_to_ac(self) -> int:
        limits = [piece.number("armor.dex") for piece in self._worn() if piece.text("armor.dex")]
        return min([self.modifier("dex"), *limits])

    def armor_class(self) -> str:
        """Such as "17, touch 11, flat-footed 15"."""
        covering = self.system.number("attributes.naturalAC") + sum(map(self.bonus, ("aac", "sac", "nac")))
        for is_shield in (True, False):
            pieces = [
                piece for piece in self._worn() if (piece.text("equipmentType") == "shield") == is_shield
            ]
            covering += max(
                (piece.number("armor.value") + piece.number("armor.enh") for piece in pieces), default=0
            )
        general = self._by_type("ac")
        dexterity = self._dexterity_to_ac()
        touch = 10 + self.size_bonus + dexterity + sum(general.values())
        flat_footed = touch + covering - max(dexterity, 0) - general.get("dodge", 0)
        flat_footed += self.bonus("ffac")
        return f"{touch + covering}, touch {touch + self.bonus('tac')}, flat-footed {flat_footed}"

    def initiative(self) -> int:
        """Its bonus to initiative."""
        return self.modifier("dex") + self.system.number("attributes.init.value") + self.bonus("init")

    def maneuver_bonus(self) -> int:
        """Its CMB."""
        ability = "dex" if self.size_bonus >= _TINY else "str"
        return self.base_attack() + self.modifier(ability) - self.size_bonus + self.bonus("cmb")

    def maneuver_defense(self) -> int:
        """Its CMD."""
        base = 10 + self.base_attack() + self.modifier("str") + self.modifier("dex") - self.size_bonus
        return base + self.bonus("cmd") + self.bonus("ac")


def _levels(entry: Fields) -> int:
    return 0 if entry.text("classType") == "mythic" else entry.number("level", 1)


def _base_attack(entry: Fields) -> int:
    return _levels(entry) * _QUARTERS_OF_BAB.get(entry.text("bab"), 2) // 4


def _is_active(item: Fields) -> bool:
    if item.text("type") == "buff":
        return bool(item.system.get("active"))
    return item.system.get("equipped") is not False and not item.system.get("disabled")
