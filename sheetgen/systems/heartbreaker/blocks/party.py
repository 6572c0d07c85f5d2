"""The table of the characters' saves, with their attacks."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Facts, Grid, Section
from sheetgen.numbers import signed
from sheetgen.systems.conventions import DASH
from sheetgen.systems.heartbreaker.model import Attack, HeartbreakerPc
from sheetgen.systems.heartbreaker.rolls import damage_dc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import threat_range, unusual_ranges


def party_blocks(party: Sequence[HeartbreakerPc], rules: HeartbreakerRules) -> list[Block]:
    """The characters' defenses and attacks."""
    rows = []
    attacks = []
    for pc in party:
        saves = map(bonus_text, (pc.fortitude, pc.reflex, pc.will))
        rows.append((pc.name, *saves, threat_range(pc.armor)))
        if pc.attack:
            attacks.append((pc.name, attacks_in_brief(pc, rules)))
    header = ("", "Fortitude", "Reflex", "Will", "Armor: threat")
    blocks: list[Block] = [Grid(Section("The party"), (header,), tuple(rows))]
    if attacks:
        blocks.append(Facts(tuple(attacks)))
    return blocks


def bonus_text(bonus: int | None) -> str:
    """A bonus with its sign, or a dash for none."""
    if bonus is None:
        return DASH
    return signed(bonus)


def attacks_in_brief(pc: HeartbreakerPc, rules: HeartbreakerRules) -> str:
    """All of a character's attacks, with their words."""
    return "; ".join(_attack_in_brief(attack, rules) for attack in pc.attack)


def _attack_in_brief(attack: Attack, rules: HeartbreakerRules) -> str:
    """'Axe +4, threat 19–20, DC 16'."""
    name = attack.name
    if attack.bonus is not None:
        name += f" {signed(attack.bonus)}"
    parts = [name, *unusual_ranges(attack.threat, attack.error)]
    dc = damage_dc(attack, rules)
    if dc is not None:
        parts.append(f"DC {dc}")
    if attack.text:
        return f"{', '.join(parts)} ({attack.text})"
    return ", ".join(parts)
