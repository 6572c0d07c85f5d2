"""A character's attacks, worded as a 5e book words a monster's."""

from dataclasses import dataclass

from sheetgen.importers.markup import one_line

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_CANTRIP_LEVELS = (1, 5, 11, 17)


@dataclass(frozen=True)
class Damage:
    """Dice and a bonus, of one type. A fixed amount has no dice."""

    count: int
    sides: int
    bonus: int
    type: str

    def __str__(self) -> str:
        mean = max(0, self.count * (self.sides + 1) // 2 + self.bonus)
        dice = f"{self.count}d{self.sides}"
        if self.bonus:
            dice += f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus)}"
        amount = f"{mean} ({dice})" if self.count else str(mean)
        return " ".join(filter(None, [amount, self.type.lower(), "damage"]))


@dataclass
class Attack:
    """A weapon or a cantrip, with all of its bonuses counted."""

    name: str
    to_hit: int
    damage: list[Damage]
    reach: int | None = None
    """None for an attack that is only ranged."""
    range: str = ""
    """In feet, such as "20/60"."""
    count: int = 1
    """How many times one action makes it."""
    is_spell: bool = False
    is_magical: bool = False

    def text(self) -> str:
        """Its line in a stat block."""
        ways, distances = [], []
        if self.reach:
            ways.append("Melee")
            distances.append(f"reach {self.reach} ft.")
        if self.range:
            ways.append("Ranged")
            distances.append(f"range {self.range} ft.")
        head = f"{' or '.join(ways) or 'Ranged'} {'Spell' if self.is_spell else 'Weapon'} Attack"
        terms = filter(None, [f"{self.to_hit:+} to hit", " or ".join(distances), "one target"])
        return f"{head}: {', '.join(terms)}. Hit: {' plus '.join(map(str, self.damage))}."


def cantrip_tier(level: int) -> int:
    """How many dice, or beams, a cantrip has at a character's level."""
    return sum(level >= start for start in _CANTRIP_LEVELS)


def range_text(normal: int | None, long: int | None) -> str:
    """A range such as "20/60" or "120"."""
    if not normal:
        return ""
    return f"{normal}/{long}" if long and long > normal else str(normal)


def as_actions(attacks: list[Attack]) -> list[dict[str, object]]:
    """An action for each attack, after a Multiattack if any is made more than once."""
    by_name: dict[str, Attack] = {}
    for attack in attacks:
        by_name.setdefault(_action_name(attack.name), attack)
    actions: list[dict[str, object]] = []
    choices = []
    for name, attack in by_name.items():
        actions.append({"name": name, "text": one_line(attack.text())})
        if attack.is_magical:
            actions[-1]["magical"] = True
        if attack.count > 1:
            choices.append(f"{_COUNTS.get(attack.count, attack.count)} {name} attacks")
    if choices:
        actions.insert(0, {"name": "Multiattack", "text": f"The character makes {' or '.join(choices)}."})
    return actions


def _action_name(name: str) -> str:
    """A name with no comma, which would split a Multiattack: "Crossbow, Light" is "Light Crossbow"."""
    first, *others = (part.strip() for part in one_line(name).split(","))
    pluses = [part for part in others if part.startswith("+")]
    words = [part for part in others if part not in pluses]
    return " ".join([*pluses, *words, first]).strip() or "Weapon"
