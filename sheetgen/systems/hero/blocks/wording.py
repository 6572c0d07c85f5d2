"""The game's terms and notation, as cards, sheets and the rules page all print them."""

from sheetgen.blocks import Cell
from sheetgen.numbers import plain, signed
from sheetgen.systems.conventions import Fact
from sheetgen.systems.hero.combat import HIGHEST_ROLL, LOWEST_ROLL, PHASES, SEGMENTS
from sheetgen.systems.hero.model import Defense, HeroRules, Reduction
from sheetgen.systems.hero.power import Power

DEFENSE_NAMES = {"physical": "PD", "energy": "ED", "mental": "MD", "none": "no defense"}


def group_name(name: str, count: int) -> str:
    """A creature's name, with its number if there are several: "Thug ×4"."""
    if count > 1:
        return f"{name} ×{count}"
    return name


def ocv_name(power: Power) -> str:
    """OCV, or OMCV for an attack on the mind."""
    return "OMCV" if power.attacks_the_mind else "OCV"


def dcv_name(power: Power) -> str:
    """DCV, or DMCV for an attack on the mind."""
    return "DMCV" if power.attacks_the_mind else "DCV"


def against_text(power: Power) -> str:
    """The defense that the power meets, such as "vs ED"."""
    return f"vs\N{NO-BREAK SPACE}{DEFENSE_NAMES[power.against]}"


def dice_text(power: Power, *, is_short: bool = False) -> str:
    """Such as "**2½d6** killing, armor piercing". A short one does not say that dice are normal."""
    phrases = [f"**{power.dice}**"]
    if power.type != "normal" or not is_short:
        phrases[0] += f" {power.type}"
    if power.armor_piercing:
        phrases.append("armor piercing")
    if power.stun_multiplier_bonus:
        phrases.append(f"{signed(power.stun_multiplier_bonus)} STUN multiplier")
    return ", ".join(phrases)


def rider_text(power: Power) -> str:
    """All that was typed of a power besides its numbers."""
    if not power.plus:
        return power.text
    return f"Plus {', '.join(power.plus)}. {power.text}".strip()


def multiplier_text(rules: HeroRules) -> str:
    """The die that multiplies a killing attack's BODY into STUN."""
    return "d6−1 (at least 1)" if rules.edition == 5 else "d3"


def known_figures(**values: int | None) -> tuple[Fact, ...]:
    """Each of the characteristics that was typed, by its label."""
    return tuple((label, plain(value)) for label, value in values.items() if value is not None)


def roll_text(roll: int) -> str:
    """The 3d6 to hit, as the game writes it: 12− is twelve or less."""
    if roll < LOWEST_ROLL:
        return "never"
    if roll >= HIGHEST_ROLL:
        return "any"
    return f"{roll}−"


def phase_cells(speed: int) -> list[Cell]:
    """A cell for each segment, numbered where that SPD acts."""
    cells = []
    for segment in SEGMENTS:
        if segment in PHASES[speed]:
            cells.append(Cell(str(segment), strong=True, shade=2))
        else:
            cells.append(Cell(""))
    return cells


def defense_facts(defense: Defense, reduction: Reduction) -> list[Fact]:
    """Every defense that is given: PD and ED, and then the rarer ones."""
    facts = []
    for label, total, resistant in (("PD", defense.pd, defense.rpd), ("ED", defense.ed, defense.red)):
        if total is None:
            continue
        if resistant:
            facts.append((label, f"{total} ({resistant} resistant)"))
        else:
            facts.append((label, str(total)))
    return facts + rare_defense_facts(defense, reduction)


def rare_defense_facts(defense: Defense, reduction: Reduction) -> list[Fact]:
    """Any mental defense, hardening and damage reduction."""
    mental = [("Mental defense", str(defense.md))] if defense.md else []
    return mental + toughness_facts(defense, reduction)


def toughness_facts(defense: Defense, reduction: Reduction) -> list[Fact]:
    """Any hardening and damage reduction, which have no column in a tracker."""
    facts = []
    if defense.hardened:
        facts.append(("Hardened", "defenses"))
    percentages = {"physical": reduction.physical, "energy": reduction.energy, "mental": reduction.mental}
    phrases = [f"{percentage}% {kind}" for kind, percentage in percentages.items() if percentage]
    if phrases:
        if not reduction.resistant:
            phrases.append("not resistant")
        facts.append(("Damage reduction", ", ".join(phrases)))
    return facts
