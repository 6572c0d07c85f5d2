"""The rules at the foot of an encounter sheet: those that can come up in its fight."""

from collections.abc import Sequence

from sheetgen.blocks import Prose
from sheetgen.systems.hero.analysis.foe import FoeAnalysis
from sheetgen.systems.hero.blocks.wording import multiplier_text
from sheetgen.systems.hero.model import HeroRules

STUNNED = Prose("More STUN than CON from one hit. Half DCV, and loses the next phase.", "Stunned.")
_TURN = Prose("Start in segment 12. Abort your next phase to block, or to dodge (+3 DCV).", "Phases.")
_RECOVERY = Prose("REC in STUN and END after segment 12, or for a full phase at half DCV.", "Recovery.")
_KNOCKED_OUT = Prose(
    "At 0 STUN: DCV 0. Recovers each phase down to −10, after segment 12 to −20, and once a minute to −30.",
    "Knocked out.",
)
_DYING = Prose(
    "At 0 BODY: loses 1 after each segment 12, until a Paramedics roll. Dead at minus full BODY.", "Dying."
)
_NO_END = Prose("Each 2 END spent deals 1d6 STUN to the spender.", "Out of END.")


def fight_rules(foes: Sequence[FoeAnalysis], rules: HeroRules) -> tuple[Prose, ...]:
    """The characters' attacks may not be typed, so what any hit may cause is always there."""
    entries = [_TURN, _range(rules), _damage(rules), STUNNED, _knockback(rules)]
    entries += [_RECOVERY, _KNOCKED_OUT, _DYING]
    if any(foe.creature.endurance is not None and power.endurance for foe in foes for power in foe.powers):
        entries.append(_NO_END)
    return tuple(Prose(entry.text, entry.lead, is_term=True) for entry in entries)


def _range(rules: HeroRules) -> Prose:
    free = "4 inches" if rules.edition == 5 else "8 m"
    return Prose(f"−2 OCV for each doubling past {free}.", "Range.")


def _damage(rules: HeroRules) -> Prose:
    text = (
        "Normal BODY is 1 a die, 0 on a 1, 2 on a 6. "
        f"Killing STUN is BODY × {multiplier_text(rules)}, and its BODY meets only resistant (r) defense"
    )
    if rules.needs_resistant_against_killing_stun:
        text += "; with none, its STUN meets nothing"
    return Prose(f"{text}. Armor piercing halves defense, unless hardened.", "Damage.")


def _knockback(rules: HeroRules) -> Prose:
    step = "1 inch" if rules.edition == 5 else "2 m"
    return Prose(
        f"BODY rolled − 2d6 (3d6 if killing, 1d6 in the air). At 0, prone: half DCV, and a half phase to "
        f"stand. Each point more is {step}, and 1d6 against a wall.",
        "Knockback.",
    )
