"""The simple templates, by the Bestiary's quick rules."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.tables import amend_attack, names_amended
from sheetgen.systems.d20.reading.vitals import read_stat
from sheetgen.systems.d20.variants import shared
from sheetgen.systems.d20.variants.pathfinder import bases
from sheetgen.systems.d20.variants.pathfinder.attacks import shift_attacks
from sheetgen.systems.d20.variants.pathfinder.checks import shift_checks, shift_cmb, shift_cmd
from sheetgen.systems.d20.variants.pathfinder.rating import step_rating
from sheetgen.systems.d20.variants.pathfinder.shift import Shift
from sheetgen.systems.d20.variants.rewriter import Rewriter

# "5 HD" or "5 Hit Dice"
_HIT_DICE = regex(r"\b([0-9]{1,3}) ?(?:HD|hit di(?:c)?e)\b", re.I)
# "Adult Red Dragon". A bare "young" may only be the variant's own name.
_AGED_DRAGON = regex(r"\b(?:wyrmling|very young|juvenile|adult|old|ancient|wyrm)\b.*\bdragon\b", re.I)
# The "AC 17" of "swallow whole (2d8 acid, AC 17, 14 hp)"
_OTHER_AC = regex(r"\b(?:AC|CMD)(?: of| is)? [0-9]")


@dataclass(frozen=True)
class SimpleTemplate:
    """One template's quick rules."""

    name: str
    rolls: Shift
    hp_per_die: int
    cr_steps: int
    dc: int = 0
    ac_and_cmd: int = 0
    refused_size: str = ""
    suits_growing_creatures: bool = True

    def apply(self, rewriter: Rewriter) -> None:
        """Rewrites a creature, or tells the rewriter why it cannot have the template."""
        monster = rewriter.monster
        if self.refused_size and re.search(rf"\b{self.refused_size}\b", monster.entry.kind, re.I):
            rewriter.refusal = f'a {self.refused_size} creature cannot have it. Use "adjust" instead'
            return
        if not self.suits_growing_creatures and _grows_by_age(monster):
            rewriter.caution = "the rules bar it for a dragon that grows by age. Use a younger one"
        rewriter.label = f"{self.name} (quick rules)"
        rewriter.changes_damage = bool(self.rolls.other)
        rewriter.spell_dc = self.dc
        rewriter.spell_hit = self.rolls.dex
        rewriter.spell_hit_by_strength = self.rolls.str_or_con - self.rolls.dex

        self._shift_defenses(rewriter)
        _shift_attack_tables(rewriter, self.rolls)
        shift_attacks(rewriter, self.rolls, self.rolls)
        shift_cmb(rewriter, self.rolls)
        shift_checks(rewriter, self.rolls)
        shared.shift_dcs(rewriter, self.dc)
        step_rating(rewriter, self.cr_steps)

    def _shift_defenses(self, rewriter: Rewriter) -> None:
        shared.shift_ac(rewriter, self.ac_and_cmd)
        shift_cmd(rewriter, self.ac_and_cmd)
        for name, key, text in shared.rules_texts(rewriter.entry):
            if self.ac_and_cmd and _OTHER_AC.search(text):
                rewriter.leave(f"AC in {name}", key)
        _shift_hit_points(rewriter, self.hp_per_die)
        shared.shift_saves(rewriter, self.rolls.to(bases.fortitude_basis(rewriter.monster)), ["fort"])
        shared.shift_saves(rewriter, self.rolls.dex, ["ref"])
        shared.shift_saves(rewriter, self.rolls.other, ["will"])


_SIMPLE_TEMPLATES = (
    SimpleTemplate("advanced", Shift.of_all(2), hp_per_die=2, cr_steps=1, dc=2, ac_and_cmd=4),
    SimpleTemplate(
        "giant", Shift(str_or_con=2, dex=-1, other=0), hp_per_die=2, cr_steps=1, refused_size="Colossal"
    ),
    SimpleTemplate(
        "young",
        Shift(str_or_con=-2, dex=2, other=-2),
        hp_per_die=-2,
        cr_steps=-1,
        refused_size="Fine",
        suits_growing_creatures=False,
    ),
)
TEMPLATES: Mapping[str, Callable[[Rewriter], None]] = {each.name: each.apply for each in _SIMPLE_TEMPLATES}
"""By name, in lower case."""


def _grows_by_age(monster: Monster) -> bool:
    senses = read_stat(monster.entry.stats, "senses").text.lower()
    is_dragon = "dragon" in monster.entry.kind.lower()
    return is_dragon and ("dragon senses" in senses or bool(_AGED_DRAGON.search(monster.name)))


def _shift_hit_points(rewriter: Rewriter, per_die: int) -> None:
    """They never fall below 1 for each Hit Die."""
    hit_points = rewriter.monster.hit_points.value
    count = _hit_dice(rewriter.monster)
    if hit_points is None or not count:
        rewriter.leave("hp (no Hit Dice)", ("hp",))
        return
    shared.shift_hit_points(rewriter, max(per_die * count, min(0, count - hit_points)))


def _hit_dice(monster: Monster) -> int | None:
    if monster.hit_points.dice:
        return monster.hit_points.dice.dice_count
    if found := _HIT_DICE.search(monster.entry.hp):
        return int(found[1])
    return read_stat(monster.entry.stats, "hd", "hitdice").value


def _shift_attack_tables(rewriter: Rewriter, rolls: Shift) -> None:
    monster = rewriter.monster
    by_name = {attack.name: attack for attack, _ in monster.attacks}
    for number, table in enumerate(monster.entry.attack):
        names = names_amended(table, list(by_name))
        attack = by_name[names[0]] if names else amend_attack(Attack(table.name, (), ()), table)
        hit = rolls.to(bases.hit_basis(monster, attack))
        shared.shift_attack_table(rewriter, number, hit, rolls.to(bases.damage_basis(monster, attack)))
