"""The attacks of a pf1 NPC as the book's Melee and Ranged lines."""

from fractions import Fraction

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import pathfinder
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.formulas import DiceSum, FormulaError, read_number, read_roll
from sheetgen.importers.formats.foundry.pathfinder_numbers import NpcTotals
from sheetgen.importers.markup import one_line
from sheetgen.importers.record import as_list, as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import PATHFINDER_DAMAGE_TYPES, PHYSICAL_TYPES

ATTACK_TYPES = ("mwak", "rwak", "msak", "rsak")
_PRINTED = regex(r"[^()]{1,80} [+-]\d{1,2}[^()]{0,80}\(.*\)")  # "2 claws +8 (1d6+4 plus grab)"
_SIZE_ROLL = regex(r"sizeRoll\((\d{1,2}), ?(\d{1,2}), ?@size\)")  # "sizeRoll(1, 6, @size)"
_STEP = regex(r"([+-]\d{1,2})/(?=([+-]\d{1,2}))")  # "+14/+9"
_SECONDARY_PENALTY = -5
_MOST_EXTRA_ATTACKS = 20


def put_attacks(creature: ImportedCreature, numbers: NpcTotals, attacks: list[Fields]) -> None:
    """Natural attacks are made together. Foundry does not say which weapons are, so each is a choice."""
    for label, letter in (("Melee", "m"), ("Ranged", "r")):
        weapons: list[str] = []
        natural: list[str] = []
        for item in attacks:
            if item.system.text("actionType").startswith(letter):
                line = _line(numbers, item)
                # The compendium has some pairs, such as "2 hooves", down as weapons.
                (natural if _is_natural(item.system) or line[:1].isdigit() else weapons).append(line)
        choices = list(filter(None, [*weapons, ", ".join(natural)]))
        if label == "Melee" and len(choices) > 1:
            numbers.warnings.append(
                'Foundry does not say which melee attacks are made together, so I joined them with "or". '
                "Put a comma between those that are."
            )
        pathfinder.put(creature, label, " or ".join(choices))


def _is_natural(attack: Fields) -> bool:
    return attack.text("attackType") == "natural"


def _line(numbers: NpcTotals, item: Fields) -> str:
    """The book's line, which the compendium keeps in an attack's notes, or else one that is worked out."""
    for note in "\n".join(item.system.texts("attackNotes")).split("\n"):
        if _PRINTED.fullmatch(line := one_line(note)):
            _check_steps(numbers, line)
            return line.replace(" )", ")")
    name = item.text("name").lower()
    try:
        bonuses = _bonuses(numbers, item.system)
        damage = _damage(numbers, item.system)
    except FormulaError as error:
        numbers.warnings.append(
            f"I cannot work out {quoted(str(error))}, so the attack {quoted(name)} has only its name. "
            "Type in its bonus and damage."
        )
        return name
    if len(bonuses) > 1 and len(set(bonuses)) == 1:
        name, bonuses = f"{len(bonuses)} {name.removesuffix('s')}s", bonuses[:1]
    touch = "touch" if item.system.text("actionType").endswith("sak") and "touch" not in name else ""
    return join_filled(
        " ", [name, "/".join(f"{bonus:+}" for bonus in bonuses), touch, damage and f"({damage})"]
    )


def _check_steps(numbers: NpcTotals, line: str) -> None:
    """The compendium's converter garbled some later attacks, which by the rules fall in steps of 5."""
    for first, second in _STEP.findall(line):
        if (int(first) - int(second)) % 5:
            numbers.warnings.append(f"the bonuses of {quoted(line)} do not fall in steps of 5. Check them.")


def _is_secondary(attack: Fields) -> bool:
    return _is_natural(attack) and attack.get("primaryAttack") is False


def _bonuses(numbers: NpcTotals, attack: Fields) -> list[int]:
    """The bonus of each attack of a full attack."""
    first = numbers.base_attack() + numbers.size_bonus + numbers.modifier(attack.text("ability.attack"))
    first += numbers.bonus("attack", f"{attack.text('actionType')[0]}attack")
    first += attack.number("enh") or int(bool(attack.get("masterwork")))
    first += read_number(attack.text("attackBonus"), numbers.value)
    if _is_secondary(attack):
        first += _SECONDARY_PENALTY
    steps = [
        read_number(as_text(as_list(part)[:1]), numbers.value) for part in as_list(attack.get("attackParts"))
    ]
    count = read_number(attack.text("formulaicAttacks.count.formula"), numbers.value)
    for index in range(1, min(count, _MOST_EXTRA_ATTACKS) + 1):
        formula = attack.text("formulaicAttacks.bonus.formula").replace("@formulaicAttack", str(index))
        steps.append(read_number(formula, numbers.value))
    return [first, *(first + step for step in steps)]


def _damage(numbers: NpcTotals, attack: Fields) -> str:
    """Such as "1d8+4/19-20 plus 1d6 fire plus grab"."""
    phrases: list[str] = []
    for part in as_list(attack.get("damage.parts")):
        formula, kind = as_text(as_list(part)[:1]), as_text(as_list(part)[1:]).lower()
        # At any other size the dice change by a table of Foundry's, and the formula stays unread.
        roll = read_roll(
            _SIZE_ROLL.sub(r"\1d\2", formula) if numbers.size == "Medium" else formula, numbers.value
        )
        critical = ""
        if not phrases:
            roll += DiceSum(constant=Fraction(_damage_bonus(numbers, attack)))
            threat, multiplier = attack.number("ability.critRange", 20), attack.number("ability.critMult", 2)
            critical = f"/{threat}-20" * (threat < 20) + f"/x{multiplier}" * (multiplier > 2)
        is_energy = kind in PATHFINDER_DAMAGE_TYPES and kind not in PHYSICAL_TYPES
        phrases.append(join_filled(" ", [str(roll).replace(" ", "") + critical, kind if is_energy else ""]))
    return join_filled(" plus ", [*phrases, *map(one_line, attack.texts("effectNotes"))])


def _damage_bonus(numbers: NpcTotals, attack: Fields) -> int:
    bonus = numbers.modifier(attack.text("ability.damage"))
    if bonus > 0:
        share = "0.5" if _is_secondary(attack) else attack.text("ability.damageMult") or "1"
        bonus = read_number(f"{bonus} * {share}", numbers.value)
    kind = "wdamage" if attack.text("actionType").endswith("wak") else "sdamage"
    return bonus + attack.number("enh") + numbers.bonus("damage", kind)
