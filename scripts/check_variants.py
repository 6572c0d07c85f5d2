"""Check that each template and a sample `adjust` give text that reads back to the right numbers.

    python scripts/check_variants.py [--only NAME] [--list] FOLDER...

Each FOLDER is one book, as for check_books.py. Every creature is rewritten, read again, and compared with the
numbers that it had, plus what the rules add. A number that differs is a fault unless the variant names it as
unchanged. So is a new warning, a lost attack, or a changed word. The exit status is 1 if there is a fault.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

from check_books import book, texts_of

from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules, VariantLayer
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.built_in_files import BUILT_IN_FILES
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.ruleset import PATHFINDER, Ruleset
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.variants.steps import vary
from sheetgen.systems.spell_book import SpellBook

# "claws", of "2 claws +9 (1d6+4)"
WORD = re.compile(r"[^\W\d_]{2,}")
SIZES = {"fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"}
SAVES = ("fort", "ref", "will", "str", "dex", "con", "int", "wis", "cha")


@dataclass(frozen=True)
class Trial:
    """The keys of a variant, and by kind of number, each amount that the rules may add to one."""

    name: str
    keys: dict[str, object]
    adds: dict[str, tuple[int, ...]]
    """A kind that is not here is not checked."""


@dataclass(frozen=True)
class Number:
    """One number of a creature, as it was read."""

    kind: str
    owner: str
    value: int | Fraction
    least: int | None = None


def adjust_trial(name: str, **amounts: int) -> Trial:
    """A trial of `adjust`, which adds just what it says."""
    adds = {kind: (amounts.get(kind, 0),) for kind in ("hit", "damage", "ac", "dc", "saves", "hp")}
    adds |= {"spell hit": adds["hit"], "spell dc": adds["dc"], "extra damage": (0,), "hit dice": (0,)}
    return Trial(name, {"adjust": amounts}, adds)


ADJUSTS = (
    adjust_trial("up", hit=2, damage=3, ac=1, dc=4, saves=5, hp=7),
    adjust_trial("down", hit=-3, damage=-2, ac=-1, dc=-2, saves=-4, hp=-6),
)
_ADVANCED = {"hit": (2,), "damage": (2,), "ac": (4,), "dc": (2,), "saves": (2,), "hp a die": (2,)}
# A roll goes by Strength or Constitution, by Dexterity, or by neither.
_GIANT = {"hit": (2, -1), "damage": (2, 0), "ac": (0,), "saves": (2, -1, 0), "hp a die": (2,)}
_YOUNG = {"hit": (2, -2), "damage": (-2,), "ac": (0,), "saves": (2, -2), "hp a die": (-2,)}
TEMPLATES = tuple(
    Trial(name, {"template": name}, {**adds, "hit dice": (0,), "extra damage": (0,)})
    for name, adds in (("advanced", _ADVANCED), ("giant", _GIANT), ("young", _YOUNG))
)


def read(entry: D20Creature, ruleset: Ruleset) -> Monster:
    """A creature, with the built-in spells."""
    digest = partial(built_in_entries, BUILT_IN_FILES[ruleset.name], "spell", Spell, HouseRules())
    return read_creature(entry, ruleset, SpellBook([], digest))


def damage_numbers(owner: str, parts: tuple[Damage, ...], least: int, kind: str) -> Iterator[Number]:
    """The mean of each part. Only the first may change."""
    for position, part in enumerate(parts):
        floor = None if part.dice.dice_count else least
        yield Number("extra damage" if position else kind, owner, part.dice.mean, floor)


def numbers(monster: Monster) -> Iterator[Number]:
    """Every number that a variant may change, in an order that no variant changes."""
    yield from defense_numbers(monster)
    yield from action_numbers(monster)
    for casting in monster.castings:
        if casting.dc:
            yield Number("spell dc", "spell", casting.dc, 1)
        if casting.attack and casting.attack_bonus is not None:
            yield Number("spell hit", "spell", casting.attack_bonus)


def defense_numbers(monster: Monster) -> Iterator[Number]:
    """Its AC, its hit points and its saves."""
    for ac in (monster.armor.ac, monster.armor.touch, monster.armor.flat_footed):
        if ac is not None:
            yield Number("ac", "AC", ac, 0)
    if monster.hit_points.value is not None:
        yield Number("hp", "hp", monster.hit_points.value, 1)
    if monster.hit_points.dice:
        yield Number("hit dice", "hp", monster.hit_points.dice.dice_count)
    for save in SAVES[:3] if monster.ruleset is PATHFINDER else SAVES[3:]:
        if (bonus := monster.save_bonus(save)) is not None:
            yield Number("saves", "save", bonus)


def action_numbers(monster: Monster) -> Iterator[Number]:
    """The numbers of its attacks and of the saves that it calls for."""
    least = monster.ruleset.least_damage
    hits = set()
    for action in monster.actions:
        for attack in action.attacks:
            yield from (Number("hit", attack.name, bonus) for bonus in attack.bonuses)
            yield from damage_numbers(attack.name, attack.damage, least, "damage")
            if attack.two_handed:
                yield from damage_numbers(attack.name, (attack.two_handed,), least, "damage")
            if attack.damage:
                hits.add(action.place.key[:2])
        for effect in action.effects:
            yield from damage_numbers(effect.name, effect.damage, least, "damage")
            if effect.dc:
                yield Number("dc", effect.name, effect.dc, 1)
    for effect in monster.other_saves:
        follows_a_hit = effect.dc_span and effect.dc_span.key[:2] in hits
        if not follows_a_hit and monster.ruleset is not PATHFINDER:
            yield from damage_numbers(effect.name, effect.damage, least, "damage")
        if effect.dc:
            yield Number("dc", effect.name, effect.dc, 1)


def is_named(number: Number, unchanged: tuple[str, ...]) -> bool:
    """Whether the variant owns up to a number, by a name that shares a word with the number's owner."""
    named = {word.removesuffix("s") for word in WORD.findall(" ".join(unchanged).lower())}
    return any(word.removesuffix("s") in named for word in WORD.findall(number.owner.lower()))


def allowed_values(old: Number, trial: Trial, hit_dice: int) -> list[int | Fraction] | None:
    """What the rules may make of a number, or None if the trial does not say."""
    amounts = trial.adds.get(old.kind)
    if old.kind == "hp" and "hp a die" in trial.adds:
        least = min(old.value, hit_dice)
        return [max(least, old.value + amount * hit_dice) for amount in trial.adds["hp a die"]]
    if amounts is None:
        return None
    values = [old.value + amount for amount in amounts]
    return values if old.least is None else [max(old.least, value) for value in values]


def words_of(entry: D20Creature) -> list[str]:
    """All the words of its rules, but for sizes."""
    text = " ".join(text for _, text in texts_of(entry)).lower()
    return [word for word in WORD.findall(text) if word not in SIZES]


def routine_names(monster: Monster) -> list[list[str]]:
    """The words of each name. The numbers that tell two of one name apart may change."""
    return sorted(WORD.findall(each.name) for each in monster.routines)


def faults(before: Monster, after: Monster, trial: Trial) -> Iterator[str]:
    """Each way in which a variant, read back, is not what the rules give."""
    if len(after.warnings) > len(before.warnings):
        yield f"new warning: {[each.message for each in after.warnings if each not in before.warnings]}"
    # A variant may print a CMB or a Perception that was only worked out.
    old_rows = {label: text for label, text in after.entry.stats.items() if label in before.entry.stats}
    if words_of(before.entry) != words_of(after.entry.model_copy(update={"stats": old_rows})):
        yield "its words have changed"
    # Only names, as a change of damage can make another of a Multiattack's choices the strongest.
    if routine_names(before) != routine_names(after):
        yield "its routines have changed"
    old_numbers, new_numbers = list(numbers(before)), list(numbers(after))
    if [old.kind for old in old_numbers] != [new.kind for new in new_numbers]:
        yield "it has lost or gained a number"
        return
    hit_dice = before.hit_points.dice.dice_count if before.hit_points.dice else 0
    for old, new in zip(old_numbers, new_numbers, strict=True):
        allowed = allowed_values(old, trial, hit_dice)
        is_owned_up_to = new.value == old.value and is_named(old, after.variation.unchanged)
        if allowed is not None and new.value not in allowed and not is_owned_up_to:
            yield f"{old.owner}: {old.kind} went from {float(old.value):g} to {float(new.value):g}"


def variant_of(monster: Monster, trial: Trial) -> Monster:
    """The creature rewritten and read again. If a template does not suit it, nothing is `applied`."""
    keys = D20Creature.model_validate({"name": monster.name, **trial.keys})
    entry = monster.entry.model_copy(update={"system": monster.ruleset.name})
    return read(vary(entry, [VariantLayer(keys)])[0], monster.ruleset)


def report(folder: Path, only: str | None, list_names: bool) -> int:
    """Prints what became of one book, and gives the number of its faults."""
    counts: Counter[str] = Counter()
    lines = []
    for unread in book(folder):
        before = read(unread.entry, unread.ruleset)
        for trial in ADJUSTS + (TEMPLATES if before.ruleset is PATHFINDER else ()):
            if only not in (None, trial.name):
                continue
            after = variant_of(before, trial)
            if not after.variation.applied:
                counts["refused"] += 1
                continue
            found = list(dict.fromkeys(faults(before, after, trial)))
            counts.update(variants=1, naming=bool(after.variation.unchanged), faults=len(found))
            lines += [f"  {before.name}, {trial.name}: {fault}" for fault in found]
            if list_names and after.variation.unchanged:
                lines.append(f"  {before.name}, {trial.name} names: {', '.join(after.variation.unchanged)}")
    print(
        f"{folder}: {counts['variants']} variants, {counts['naming']} name something as unchanged, "
        f"{counts['refused']} refused, {counts['faults']} faults",
        *lines,
        sep="\n",
        flush=True,
    )
    return counts["faults"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--only", choices=[trial.name for trial in ADJUSTS + TEMPLATES], help="one trial")
    parser.add_argument("--list", action="store_true", help="list what each variant leaves unchanged")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        if not folder.exists():
            parser.error(f"{folder} does not exist")
    found = [report(folder, arguments.only, arguments.list) for folder in arguments.folders]
    return int(any(found))


if __name__ == "__main__":
    sys.exit(main())
