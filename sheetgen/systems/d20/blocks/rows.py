"""A creature's abilities as rows, with no party: for cards, and for a panel to add its columns to."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Prose, RollRow
from sheetgen.systems.conventions import capitalized, named_prose, ticks
from sheetgen.systems.d20.analysis.printed_damage import attack_figures
from sheetgen.systems.d20.attacks import AreaEffect, Attack, Damage
from sheetgen.systems.d20.blocks.wording import bonus_text, comma_list, damage_text, dice_text
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.short_forms import ShortForm, ShortRow
from sheetgen.systems.d20.spells.casting import UNTYPED
from sheetgen.systems.d20.vocabulary import PROSE_KINDS, ActionKind

_COSTS = {
    ActionKind.BONUS_ACTION: "bonus action",
    ActionKind.REACTION: "reaction",
    ActionKind.LEGENDARY: "legendary",
    ActionKind.MYTHIC: "mythic",
    ActionKind.LAIR: "lair action",
}


def uses_text(form: ShortForm, count: int = 1, *, with_kind: bool = True) -> str:
    """Such as "reaction, 1/day ○". Without the kind, it is for under a heading that gives that."""
    kind = _COSTS.get(form.place.kind, "") if with_kind else ""
    cost = f"costs {form.cost}" if form.cost > 1 else ""
    return f"{comma_list([kind, cost, *form.limits])} {ticks(form.uses, count)}".strip()


def ability_rows(
    form: ShortForm, monster: Monster, count: int = 1, *, with_kind: bool = True, on_sheet: bool = False
) -> list[RollRow]:
    """A row for each of `form.rows`, with ticks for `count` creatures. Its `rest` is in `ability_prose`."""
    rows = []
    uses = uses_text(form, count, with_kind=with_kind)
    has_parts = bool(form.rest) and form.place.kind in (*PROSE_KINDS, ActionKind.TRAIT)
    for number, row in enumerate(form.rows):
        own_uses = "" if number else uses
        if number and has_parts and uses and row.name != form.rows[number - 1].name:
            own_uses = "same use"
        printed = roll_row(row, monster, on_sheet=on_sheet)
        rows.append(replace(printed, uses=comma_list([own_uses, _when(row, count)])))
    return rows


def ability_prose(form: ShortForm, count: int = 1, *, with_kind: bool = True) -> Prose | None:
    """The ability's words that are under none of its rows, after its name, and its uses if it has no row."""
    if not form.rest and (form.rows or (form.carried and not form.uses)):
        return None
    if not form.rows and (uses := uses_text(form, count, with_kind=with_kind)):
        return Prose(f"({uses}) {form.rest}".strip(), form.name)
    return named_prose(form.name, form.rest)


def roll_row(row: ShortRow, monster: Monster, *, on_sheet: bool = False) -> RollRow:
    """One row, but for its uses and the d20s. A sheet has room for the mean of a critical."""
    name = capitalized(row.name)
    times = max(row.times, _times_in_multiattack(row, monster))
    if times > 1:
        name += f" ×{times}"
    if isinstance(row.roll, Attack):
        critical = critical_text(row.roll, monster) if on_sheet else ""
        threat = "" if critical else _critical(row.roll, monster)
        damage = mean_and_dice(row.roll.damage, threat, monster.ruleset.least_damage)
        grips = [note for note in row.notes if note.startswith("two hands")]
        notes = [note for note in row.notes if note not in grips]
        clauses = [damage + row.outcome, *grips, critical, *notes, _on_a_miss(row, row.roll)]
        roll = bonus_text(row.roll)
    else:
        on_a_save = _on_a_save(row, row.roll)
        if on_sheet and not on_a_save and _is_negated_by_a_save(row.roll, monster):
            on_a_save = "none on a save"
        clauses = [mean_and_dice(row.roll.damage) + row.outcome, on_a_save, *row.notes]
        roll = save_text(row.roll)
    effect = "; ".join(clause for clause in clauses if clause)
    reach = row.usual_reach if on_sheet and row.usual_reach else row.reach
    return RollRow(name, reach=reach, effect=capitalized(effect), roll=roll, more=row.rest)


def mean_and_dice(parts: Sequence[Damage], critical: str = "", least: int = 0) -> str:
    """Such as "**28** (8d6) fire", or "**26**: 19 (2d10+8, 19–20) piercing + 7 (2d6) fire"."""
    means = [max(0 if number else least, part.dice.printed_average) for number, part in enumerate(parts)]
    texts: list[str] = []
    for part, mean in zip(parts, means, strict=True):
        words = [f"**{mean}**" if len(parts) == 1 else str(mean)]
        dice = dice_text(part.dice) if part.dice.dice_count else ""
        if inside := comma_list([dice, "" if texts else critical]):
            words.append(f"({inside})")
        if part.type not in ("", UNTYPED):
            words.append(part.type)
        texts.append(" ".join(words))
    if len(parts) > 1:
        return f"**{sum(means)}**: {' + '.join(texts)}"
    return "".join(texts)


def critical_text(attack: Attack, monster: Monster) -> str:
    """Such as "crit 19" or "crit 19–20/×3: 43". Empty if a critical adds nothing."""
    means = attack_figures(attack, monster.ruleset).critical
    if not means:
        return ""
    threat = _critical(attack, monster)
    if monster.ruleset.confirms_criticals and not threat:
        threat = "20"  # In a game with threat ranges, a bare "crit 19" reads as one.
    return f"crit {threat}: {either(means)}" if threat else f"crit\u00a0{either(means)}"


def either(figures: Sequence[int]) -> str:
    """Such as "12", or "12 or 14" for one hand and two."""
    return "\u00a0or\u00a0".join(map(str, dict.fromkeys(figures)))


def save_text(effect: AreaEffect) -> str:
    """Such as "Dex 14", or "no roll"."""
    if effect.dc is None:
        return f"{effect.save.title()} ?" if effect.save else "no roll"
    return f"{effect.save.title() or 'DC'} {effect.dc}"


def half_text(effect: AreaEffect) -> str:
    """Such as "half on a save (14)", so that nobody has to divide."""
    return f"half on a save ({effect.printed_average // 2})"


def sentence(text: str) -> str:
    """With a capital and a stop."""
    return capitalized(text) + ("" if not text or text.rstrip("*").endswith((".", "!", "?", ":")) else ".")


def _when(row: ShortRow, count: int) -> str:
    return f"{row.when} {ticks(row.uses, count)}".strip()


def _times_in_multiattack(row: ShortRow, monster: Monster) -> int:
    main = monster.main_routine
    if main and main.place.kind is ActionKind.ACTION and main.name.startswith("Multiattack"):
        return sum(times for attack, times in main.routine.attacks if attack == row.roll)
    return 1


def _critical(attack: Attack, monster: Monster) -> str:
    """Such as "19–20/×3"."""
    texts = []
    if attack.threat < 20:
        texts.append(f"{attack.threat}–20")
    if attack.multiplier != 2 and monster.ruleset.has_critical_multipliers:
        texts.append(f"×{attack.multiplier}")
    return "/".join(texts)


def _on_a_miss(row: ShortRow, attack: Attack) -> str:
    if "miss" in row.outcome or "miss" in row.rest.lower():
        return ""
    if attack.half_on_miss:
        return "half on a miss"
    return f"{damage_text(attack.miss_damage)} on a miss" if attack.miss_damage else ""


def _is_negated_by_a_save(effect: AreaEffect, monster: Monster) -> bool:
    """Only the reading of a charted effect is sure of that."""
    is_charted = any(effect == charted for charted, _ in monster.effects)
    return is_charted and bool(effect.damage and effect.dc) and not effect.half_on_save


def _on_a_save(row: ShortRow, effect: AreaEffect) -> str:
    if effect.half_on_save and effect.damage:
        return half_text(effect) + row.on_save
    return row.on_save.lstrip("; ")
